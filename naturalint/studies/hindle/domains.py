"""Do projects of one application domain share regularities that others lack?"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from naturalint.arrays import Floats, Ints
from naturalint.ngram.counting import count
from naturalint.ngram.sentences import Sentences
from naturalint.studies.hindle.projects import ORDER, one_vocabulary
from naturalint.studies.hindle.validation import UNSEEN_NOTE
from naturalint.studies.inputs import corpus
from naturalint.studies.render.cells import show
from naturalint.studies.results import Cell, Claim, Column, Figure, Panel, Result, Series, Table
from naturalint.studies.setup import Setup, notify, track
from naturalint.studies.statistics import mean
from naturalint.studies.thesis.models import cross_entropy, smoothed
from naturalint.training.selection import Selection
from naturalint.training.workspace import digest

_TITLE = "Within and between application domains, after Hindle et al. (2012)"
_STATEMENT = "Cross-entropy is lower within a domain than between domains."
_PROJECT_TOKENS = 100_000


def run(setup: Setup) -> Result:
    domains = _domains(setup)
    if len(domains) < 2:
        reason = (
            "This needs two domains of two projects or more. A project's domain is in the"
            " manifest, or is the name of the folder that holds its PATH."
        )
        return Result(_TITLE, [Claim(_STATEMENT, None, reason)])
    names = list(domains)
    selections = [each for members in domains.values() for each in members]
    owners = np.repeat(range(len(names)), [len(members) for members in domains.values()])
    entropies, budget = _entropies(selections, owners)
    within = entropies[np.arange(len(owners)), owners]
    between = (entropies.sum(axis=1) - within) / (len(names) - 1)
    gaps = between - within

    rows: list[list[Cell]] = []
    for number, name in enumerate(names):
        own = owners == number
        gap = mean(gaps[own], setup.seed)
        rows.append([name, int(own.sum()), within[own].mean(), between[own].mean(), gap])
    places = np.arange(len(names))
    matrix = np.array([entropies[owners == number].mean(axis=0) for number in places])
    others = matrix[~np.eye(len(names), dtype=bool)]
    series = [
        Series("by its own domain", places, matrix.diagonal(), "points"),
        Series("by each other domain", places.repeat(len(names) - 1), others, "points"),
    ]
    is_lower = np.bincount(owners, gaps) > 0
    return Result(
        _TITLE,
        [
            f"Trigrams of lexemes in method bodies, about {_PROJECT_TOKENS:,} tokens from each"
            " project. Each domain's projects are split into two halves, and each half gives a"
            f" model of {budget:,} tokens. No project is scored by the half that holds it."
            f" {UNSEEN_NOTE}",
            Table(
                "entropy",
                "Cross-entropy in bits per token, by the scored projects' domain",
                [
                    *(Column("domain"), Column("projects")),
                    *(Column(title, ".2f") for title in ("within", "between", "difference")),
                ],
                rows,
                "Published: lower within a domain, over ten of Ubuntu's categories.",
            ),
            Figure(
                "entropy",
                "Trigram cross-entropy of each domain's projects",
                [
                    Panel(
                        "scored domain", "cross-entropy (bits per token)", series, categories=names
                    )
                ],
            ),
            Claim(
                _STATEMENT,
                bool(is_lower.all()),
                f"It is for {is_lower.sum()} of {len(names)} domains and {(gaps > 0).sum()} of"
                f" {len(gaps)} projects, by {show(mean(gaps, setup.seed))} bits on average.",
            ),
            Table(
                "projects",
                "Each project under each domain's models",
                [*map(Column, ("project", "its domain", *names))],
                [
                    [each.project.name, names[owner], *row]
                    for each, owner, row in zip(selections, owners, entropies, strict=True)
                ],
                bulk=True,
            ),
        ],
    )


def _domains(setup: Setup) -> dict[str, list[Selection]]:
    """The domains that have several projects, each with them in a random order."""
    found = defaultdict(list)
    for each, domain in sorted(corpus(setup), key=lambda p: digest(setup.seed, p[0].project.name)):
        found[domain].append(each.first(_PROJECT_TOKENS))
    kept = {name: found[name] for name in sorted(found) if name and len(found[name]) > 1}
    for name in sorted(found.keys() - kept.keys()):
        listed = ", ".join(each.project.name for each in found[name])
        notify(f"left out {listed}: no other project has that domain")
    return kept


def _entropies(selections: Sequence[Selection], owners: Ints) -> tuple[Floats, int]:
    """Bits per token in shape (projects, domains), and the tokens that each model is given."""
    spelled = [[shard.spelled("lexemes") for shard in each.shards] for each in selections]
    shards, size = one_vocabulary([shard for some in spelled for shard in some])
    remaining = iter(shards)
    projects = [Sentences.joined(list(islice(remaining, len(some)))) for some in spelled]
    domains = int(owners.max()) + 1
    halves = [np.flatnonzero(owners == d)[start::2] for d in range(domains) for start in (0, 1)]
    # More text predicts better whatever its domain, so every model gets the same amount.
    budget = min(sum(len(projects[member].symbols) for member in half) for half in halves)
    entropies = np.full((len(projects), len(halves)), np.nan)
    for column, half in enumerate(track(halves, "Scoring domains", len(halves))):
        share = budget / sum(len(projects[member].symbols) for member in half)
        training = Sentences.joined([_start_of(projects[member], share) for member in half])
        table = smoothed(count(training, size, ORDER), None)
        for row in np.setdiff1d(range(len(projects)), half):
            entropies[row, column] = cross_entropy(table, projects[row])
    return np.nanmean(entropies.reshape(len(projects), domains, 2), axis=2), budget


def _start_of(sentences: Sentences, share: float) -> Sentences:
    stop = round(len(sentences.symbols) * share)
    return Sentences(sentences.symbols[:stop], np.unique(np.minimum(sentences.bounds, stop)))
