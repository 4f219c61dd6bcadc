"""Fetches the commits that a shallow checkout lacks, and no more of them than it takes."""

from naturalint.errors import NaturalintError
from naturalint.git.process import Git

_DEEPER = ("--deepen=32", "--deepen=1024", "--unshallow")


class History:
    def __init__(self, git: Git) -> None:
        self._git = git

    def checked_out(self) -> str:
        return self._git.text("rev-parse", "HEAD")

    def parents(self, commit: str) -> list[str]:
        # Only the object itself still names the parents of a shallow clone's last commit.
        header = self._git.run("cat-file", "commit", commit).partition(b"\n\n")[0]
        return [line[7:].decode() for line in header.split(b"\n") if line.startswith(b"parent ")]

    def tip_of(self, branch: str) -> str:
        tracking = branch.replace("refs/heads/", "refs/remotes/origin/", 1)
        # A full checkout has just fetched every branch; a reused shallow one may be stale.
        if not self._is_shallow() and (known := self._lookup(tracking)):
            return known
        self._fetch(self._shallowly(), [branch])
        return self._lookup("FETCH_HEAD")

    def fetch(self, *commits: str) -> None:
        if missing := [commit for commit in commits if not self._lookup(commit)]:
            self._fetch(self._shallowly(), missing)

    def merge_base(self, first: str, second: str) -> str | None:
        self.fetch(first, second)
        for deeper in _DEEPER:
            if self._shared(first, second) or not self._is_shallow():
                break
            self._fetch([deeper], [first, second])
        return self._shared(first, second) or None

    def _shared(self, first: str, second: str) -> str:
        """The best common ancestor, unless a better one could lie beyond the clone's edge."""
        base = self._git.text("merge-base", first, second, accept=(0, 1))
        if base and self._is_shallow():
            cut_off = self._git.text("rev-list", "--max-parents=0", second, f"^{base}").split()
            if any(map(self.parents, cut_off)):
                return ""
        return base

    def _lookup(self, name: str) -> str:
        return self._git.text("rev-parse", "-q", "--verify", f"{name}^{{commit}}", accept=(0, 1))

    def _is_shallow(self) -> bool:
        return self._git.text("rev-parse", "--is-shallow-repository") == "true"

    def _shallowly(self) -> list[str]:
        # A depth would turn a full clone into a shallow one for the job's later steps.
        return ["--depth=1"] if self._is_shallow() else []

    def _fetch(self, options: list[str], wanted: list[str]) -> None:
        quietly = ("--quiet", "--no-tags", "--no-recurse-submodules")
        try:
            self._git.run("fetch", *quietly, *options, "origin", *wanted)
        except NaturalintError as error:
            advice = "give actions/checkout `fetch-depth: 0`, or let it keep its credentials"
            raise NaturalintError(f"{error}; {advice}") from None
