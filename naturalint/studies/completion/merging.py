"""Eclipse alone against Eclipse merged with a trigram, as in Hindle et al., and against ours."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from naturalint.arrays import Flags, Floats, Ints
from naturalint.studies.completion.trials import FILES, MIN_LENGTH, TEST_SHARE, Trial, run_trials
from naturalint.studies.render.cells import show
from naturalint.studies.results import (
    Cell,
    Claim,
    Column,
    Estimate,
    Figure,
    Panel,
    Part,
    Series,
    Table,
    Undefined,
)
from naturalint.studies.setup import Setup
from naturalint.studies.statistics import ratio
from naturalint.training.sources import Source

BREAK_EVEN = 7
_LONGEST = 15
#: By the length of the list: how many more keystrokes the paper's merged engine saved.
_PUBLISHED = {2: 0.61, 6: 0.33, 10: 0.27}
_SAVES = "Merging a trigram's suggestions into Eclipse's saves more keystrokes."
_SHORT = "The trigram's gain is greater on tokens of up to 6 characters than on those of 7 to 15."
_MERGED = "Eclipse + trigram"


def merged(eclipse: Sequence[str], ngram: Sequence[str], top: int) -> Sequence[str]:
    """The MSE algorithm: trust Eclipse when it offers a long token, else take half from each."""
    if any(len(token) >= BREAK_EVEN for token in eclipse[:top]):
        return eclipse[:top]
    return [*eclipse[: top - top // 2], *ngram[: top // 2]]


_ENGINES: dict[str, Callable[[Trial, int], Sequence[str]]] = {
    "Eclipse": lambda trial, top: trial.eclipse[:top],
    _MERGED: lambda trial, top: merged(trial.eclipse, trial.trigram, top),
    "trigram": lambda trial, top: trial.trigram[:top],
    "naturalint": lambda trial, top: trial.ours[:top],
}


class Tally:
    def __init__(self, trials: Sequence[Trial], seed: int) -> None:
        self.trials, self._seed = trials, seed
        self.lengths = np.array([len(trial.written) for trial in trials])
        self._files = np.unique([trial.file for trial in trials], return_inverse=True)[1]
        self.is_short = self.lengths < BREAK_EVEN
        self.is_long = ~self.is_short & (self.lengths <= _LONGEST)

    def hits(self, engine: str, top: int) -> Flags:
        return np.array([trial.written in _ENGINES[engine](trial, top) for trial in self.trials])

    def gain(self, engine: str, top: int, worth: Ints | Flags) -> Estimate | Undefined:
        """How much more than Eclipse the engine gets, when each right token has its `worth`."""
        ours, theirs = (self._by_file(self.hits(each, top) * worth) for each in (engine, "Eclipse"))
        return ratio(ours - theirs, theirs, self._seed)

    def _by_file(self, values: Ints | Flags) -> Floats:
        return np.bincount(self._files, values).astype(float)


def report(setup: Setup, sources: Mapping[str, Source]) -> Iterator[Part]:
    if not (jdtls := setup.options.jdtls):
        missing = "needs Eclipse's language server: install jdtls and pass --jdtls FILE"
        yield from (Claim(statement, None, missing) for statement in (_SAVES, _SHORT))
        return
    trials = [trial for source in sources.values() for trial in run_trials(setup, source, jdtls)]
    yield from compare(Tally(trials, setup.seed))


def compare(tally: Tally) -> Iterator[Part]:
    yield Table(
        "eclipse",
        f"Against Eclipse, at {len(tally.trials):,} tokens",
        [
            *(Column("Top"), Column("Engine"), Column("Right", ".1%")),
            *(Column("Gain, 3-6 characters", "+.0%"), Column("Gain, 7-15", "+.0%")),
            *(Column("Keystrokes saved"), Column("Gain", "+.0%"), Column("Published", "+.0%")),
        ],
        [_row(tally, engine, top) for top in _PUBLISHED for engine in _ENGINES],
        f"Names and keywords of {MIN_LENGTH} characters or more, with nothing typed and the file"
        f" cut at the cursor. Of {FILES} files drawn from each project, {TEST_SHARE:.0%} are tested"
        " and the trigram and naturalint learn from the rest; Eclipse sees the whole project,"
        " without its libraries. Gains are over Eclipse; intervals resample whole files.",
    )
    lengths = np.arange(MIN_LENGTH, _LONGEST + 1)
    yield Figure(
        "by-length",
        "Right suggestions by the length of the token",
        [
            Panel(
                "characters",
                "right suggestions",
                [Series(engine, lengths, _by_length(tally, engine, top)) for engine in _ENGINES],
                f"Top {top}",
            )
            for top in _PUBLISHED
        ],
    )
    saved, short, long = (
        [tally.gain(_MERGED, top, worth) for top in _PUBLISHED]
        for worth in (tally.lengths, tally.is_short, tally.is_long)
    )
    sure = [gain.low > 0 for gain in saved if isinstance(gain, Estimate)]
    yield Claim(_SAVES, all(sure) if sure else None, f"at top 2, 6 and 10: {_listed(saved)}")
    ahead = [
        a.value > b.value
        for a, b in zip(short, long, strict=True)
        if isinstance(a, Estimate) and isinstance(b, Estimate)
    ]
    evidence = f"{_listed(short)} against {_listed(long)}; published: 33 to 67% against 3 to 16%"
    yield Claim(_SHORT, all(ahead) if ahead else None, evidence)


def _row(tally: Tally, engine: str, top: int) -> list[Cell]:
    hits = tally.hits(engine, top)
    short, long, saved = (
        None if engine == "Eclipse" else tally.gain(engine, top, worth)
        for worth in (tally.is_short, tally.is_long, tally.lengths)
    )
    published = _PUBLISHED[top] if engine == _MERGED else None
    return [
        top,
        engine,
        float(hits.mean()),
        short,
        long,
        int(hits @ tally.lengths),
        saved,
        published,
    ]


def _by_length(tally: Tally, engine: str, top: int) -> Ints:
    right = np.bincount(tally.lengths[tally.hits(engine, top)], minlength=_LONGEST + 1)
    return right[MIN_LENGTH : _LONGEST + 1]


def _listed(gains: Sequence[Cell]) -> str:
    return ", ".join(show(gain, "+.0%") for gain in gains)
