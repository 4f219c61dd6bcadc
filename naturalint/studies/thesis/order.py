"""What each order costs to build and store, and what it gains."""

from collections.abc import Sequence
from functools import partial
from time import process_time

from naturalint.model.container import Part
from naturalint.ngram.counting import MAX_ORDER, count
from naturalint.studies.results import Cell, Claim, Column, Figure, Panel, Result, Series, Table
from naturalint.studies.setup import Setup
from naturalint.studies.thesis import models, published
from naturalint.studies.thesis.samples import samples
from naturalint.training.selection import Selection
from naturalint.training.tables import closed_vocabulary
from naturalint.training.workspace import Workspace

_TRAIN_PROJECT_TOKENS = 600_000
_DEV_PROJECT_TOKENS = 50_000


def run(setup: Setup) -> Result:
    split = samples(setup)
    train = [each.first(_TRAIN_PROJECT_TOKENS) for each in split["baseline"]]
    dev = [each.first(_DEV_PROJECT_TOKENS) for each in split["dev"]]
    orders = list(range(1, MAX_ORDER + 1))
    task = partial(_build, setup.workspace, train, dev)
    found = dict(zip(orders, setup.runner.map("Orders", task, orders), strict=True))
    rows: list[list[Cell]] = [
        [
            *(n, one["seconds"], published.BUILD_SECONDS.get(n), one["n-grams"]),
            *(one["MB"], published.MODEL_MEGABYTES.get(n), one["add-k"], one["Kneser-Ney"]),
        ]
        for n, one in found.items()
    ]
    columns = [
        *(Column("n"), Column("CPU seconds", ".2f"), Column("published seconds")),
        *(Column("n-grams"), Column("MB", ".2f"), Column("published MB")),
        *(Column(f"{name} bits", ".3f") for name in models.SMOOTHERS),
    ]

    def panel(label: str, *measures: str) -> Panel:
        lines = [Series(name, orders, [one[name] for one in found.values()]) for name in measures]
        return Panel("order n", label, lines)

    best = {name: min(orders, key=lambda n: found[n][name]) for name in models.SMOOTHERS}
    chosen, highest = found[models.ORDER], found[MAX_ORDER]
    return Result(
        "The order of the model, after Randák (2019)",
        [
            f"Each model is built from {sum(each.method_tokens for each in train):,} tokens of the"
            f" baseline sample and scores {sum(each.method_tokens for each in dev):,} of the dev"
            f" sample. Time and size are those of add-k with k = {models.K}, unpruned. The thesis"
            " built from 100 projects, and did not measure cross-entropy by order.",
            Table("orders", "Cost and cross-entropy by order", columns, rows),
            Figure(
                "orders",
                "Cost and cross-entropy by order (Figure 5.2.1.1)",
                [
                    panel("build time (CPU seconds)", "seconds"),
                    panel("size (MB)", "MB"),
                    panel("cross-entropy (bits per token)", *models.SMOOTHERS),
                ],
            ),
            Claim(
                "Time and size grow with the order, size steeply.",
                highest["seconds"] > chosen["seconds"] and highest["MB"] > 2 * chosen["MB"],
                f"From n = {models.ORDER} to {MAX_ORDER}, size grows"
                f" {highest['MB'] / chosen['MB']:.1f} times (published: 14), and time goes from"
                f" {chosen['seconds']:.2f} to {highest['seconds']:.2f} s.",
            ),
            Claim(
                f"With add-k, a higher order is more precise, at least up to n = {models.ORDER}.",
                best["add-k"] >= models.ORDER,
                " ".join(
                    f"{name} is best at n = {n} with {found[n][name]:.3f} bits, against"
                    f" {chosen[name]:.3f} at n = {models.ORDER}."
                    for name, n in best.items()
                ),
                published=False,
            ),
        ],
    )


def _build(
    workspace: Workspace, train: Sequence[Selection], dev: Sequence[Selection], order: int
) -> dict[str, float]:
    def measure() -> dict[str, Part]:
        seen, unseen = models.bodies(train), models.bodies(dev)
        size = len(closed_vocabulary("kinds"))
        start = process_time()
        counts = count(seen, size, order)
        table = models.smoothed(counts, models.K)
        measures = {
            "seconds": process_time() - start,
            "n-grams": counts.size,
            "MB": table.nbytes / 1e6,
            "add-k": models.cross_entropy(table, unseen),
            "Kneser-Ney": models.cross_entropy(models.smoothed(counts, None), unseen),
        }
        return {"measures": Part({}, measures)}

    inputs = (order, models.K, models.key(train), models.key(dev))
    return dict(workspace.result("orders", inputs, measure)["measures"].data)
