"""Which two commits hold an event's change."""

from typing import Any, NamedTuple

from naturalint.commands.action.history import History
from naturalint.errors import NaturalintError
from naturalint.git.process import Git

Payload = dict[str, Any]


class Comparison(NamedTuple):
    base: str
    checked: str
    #: The author's commit. It differs from `checked` when that is a pull request's trial merge.
    head: str

    @property
    def name(self) -> str:
        return f"{self.base[:10]}..{self.checked[:10]}"


def comparison_for(git: Git, name: str, event: Payload, commit: str) -> Comparison | None:
    """Fetches what it needs. None means that all the code is new, or the event has no change."""
    history = History(git)
    if "pull_request" in event:
        return _pull_request(history, event["pull_request"])
    if name == "merge_group":
        base, commit = event["merge_group"]["base_sha"], event["merge_group"]["head_sha"]
    elif name == "push":
        base = _before_push(history, event, commit)
    else:
        return None
    if base is None:
        return None
    history.fetch(base, commit)
    return Comparison(base, commit, commit)


def _pull_request(history: History, pull_request: Payload) -> Comparison | None:
    head = pull_request["head"]["sha"]
    # The payload's base can be stale, while the trial merge's first parent never is.
    match history.parents("HEAD"):
        case [base, merged] if merged == head:
            history.fetch(base, head)
            return Comparison(base, history.checked_out(), head)
    fork_point = history.merge_base(pull_request["base"]["sha"], head)
    return Comparison(fork_point, head, head) if fork_point else None


def _before_push(history: History, event: Payload, commit: str) -> str | None:
    before: str = event["before"]
    is_new = not before.strip("0")
    if event.get("deleted"):
        return commit
    is_onward = not is_new and not event.get("forced")
    default_branch = f"refs/heads/{event['repository']['default_branch']}"
    is_default = event["ref"] == default_branch
    if is_onward and (is_default or all(pushed["distinct"] for pushed in event["commits"])):
        return before
    if not is_default:
        # After a rebase on the default branch or a merge of it, the old tip lacks others' work.
        fork_point = history.merge_base(history.tip_of(default_branch), commit)
        if is_onward and (not fork_point or history.merge_base(fork_point, before) == fork_point):
            return before
        return fork_point
    if is_new:
        return None
    try:
        history.fetch(before)
    except NaturalintError:  # What a force push replaced may be gone.
        oldest = event["commits"][0]["id"] if event["commits"] else commit
        history.fetch(oldest)
        return next(iter(history.parents(oldest)), None)
    return history.merge_base(before, commit)
