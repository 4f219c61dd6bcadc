"""Add-k for the thesis's eleven values of k, beside Kneser-Ney."""

from functools import cache, partial

from naturalint.model.container import Part
from naturalint.studies.results import Cell, Claim, Column, Figure, Panel, Result, Series, Table
from naturalint.studies.setup import Setup, track
from naturalint.studies.thesis import bigrams, models, published
from naturalint.studies.thesis.samples import samples


def run(setup: Setup) -> Result:
    *entropies, kneser_ney = _entropies(setup, [*published.ADD_K, None])
    by_k = dict(zip(published.ADD_K, entropies, strict=True))
    best = min(by_k, key=by_k.__getitem__)
    rows: list[list[Cell]] = [["add-k", k, bits, published.ADD_K[k]] for k, bits in by_k.items()]
    rows.append(["Kneser-Ney", None, kneser_ney, None])
    columns = [Column("smoothing"), Column("k", "g")]
    columns += [Column("bits per token", ".4f"), Column("published", ".4f")]
    lines = [
        Series("add-k", list(by_k), entropies),
        Series("add-k, published", list(by_k), list(published.ADD_K.values())),
        Series("Kneser-Ney", [min(by_k), max(by_k)], [kneser_ney] * 2),
    ]
    panel = Panel("k", "cross-entropy (bits per token)", lines, log_x=True)
    return Result(
        "Smoothing, after Randák (2019)",
        [
            f"An unpruned {models.ORDER}-gram from the train sample scores the dev sample.",
            Table("entropy", "Cross-entropy by smoothing (Table 5.2.2.1)", columns, rows),
            Figure("entropy", "Cross-entropy by smoothing", [panel]),
            Claim(
                f"The best k is {models.K}.",
                best == models.K,
                f"Here it is {best:g}, with {by_k[best]:.4f} bits; k = {models.K} gives"
                f" {by_k[models.K]:.4f} (published: {published.ADD_K[models.K]}).",
            ),
            Claim(
                "Kneser-Ney, which the thesis left out, does better than add-k.",
                kneser_ney < by_k[best],
                f"It gives {kneser_ney:.4f} bits against {by_k[best]:.4f}.",
                published=False,
            ),
            *([] if setup.paths else bigrams.check(setup)),
        ],
    )


def _entropies(setup: Setup, ks: list[float | None]) -> list[float]:
    split = samples(setup)
    counts = cache(partial(models.counts_of, setup, split["train"]))
    dev = models.bodies(split["dev"])
    inputs = (models.ORDER, models.key(split["train"]), models.key(split["dev"]))

    def measure(k: float | None) -> dict[str, Part]:
        return {"bits": Part({}, models.cross_entropy(models.smoothed(counts(), k), dev))}

    counts()  # Before the next progress bar starts.
    return [
        setup.workspace.result("smoothing", (inputs, k), partial(measure, k))["bits"].data
        for k in track(ks, "Smoothing, after Randák (2019)", len(ks))
    ]
