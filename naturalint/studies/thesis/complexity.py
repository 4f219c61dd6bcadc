"""Naturalness against cyclomatic complexity, lines and tokens."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from naturalint.java.kinds import KINDS
from naturalint.java.parsing import parse
from naturalint.java.source import SourceFile
from naturalint.model.container import Part as Stored
from naturalint.model.view_table import ViewTable
from naturalint.studies import correlations as shared
from naturalint.studies.inputs import has_manifest, subjects
from naturalint.studies.methods import Methods, measure, measure_projects
from naturalint.studies.results import Cell, Column, Result, Table
from naturalint.studies.setup import Setup
from naturalint.studies.statistics import pearson
from naturalint.studies.thesis import models, published, trends
from naturalint.studies.thesis.complexity_claims import correlation_claims, entropy_claim
from naturalint.studies.thesis.published import BASELINE
from naturalint.studies.thesis.samples import samples
from naturalint.training.workspace import Workspace

#: By the name of the smoothing and then of the project. The first smoothing is the main one.
Scored = Mapping[str, Mapping[str, Methods]]


def run(setup: Setup) -> Result:
    tables = models.scorers(setup, "kinds")
    measured = _measured(setup)
    scored = {
        smoothing: {
            name: methods.scored(models.naturalness(table, methods.sentences, KINDS))
            for name, methods in measured.items()
        }
        for smoothing, table in tables.items()
    }
    projects = next(iter(scored.values()))
    tests = _test_entropies(setup, tables) if has_manifest(setup) else {}
    shown = BASELINE if tests else ", ".join(projects)
    plotted = projects[BASELINE] if tests else Methods.joined(list(projects.values()))
    compared = not setup.paths
    return Result(
        "Naturalness and complexity, after Randák (2019)",
        [
            models.describe(setup) + " Complexity is lizard's, and lines are those of the body"
            " that hold a token; the thesis took both from JArchitect.",
            _project_table(scored, tests, compared),
            *([entropy_claim(projects, next(iter(tests.values())))] if compared else []),
            _correlation_table(scored, "naturalness", "Naturalness (Table 5.3.2)", compared),
            _correlation_table(
                scored, "per token", "Naturalness per token (Table 6.1.1)", compared
            ),
            *correlation_claims(projects),
            shared.scatter(plotted, f"Naturalness in {shown} (Figure 5.3.1)"),
            trends.trend_figure(projects, plotted if tests else None),
            trends.size_class_figure(plotted, shown, setup.seed),
            shared.method_table(projects, {}),
        ],
    )


def _measured(setup: Setup) -> dict[str, Methods]:
    task = partial(_measure_files, setup.workspace)
    projects = measure_projects(setup, subjects(setup, "thesis"), task)
    if not has_manifest(setup):
        return projects
    sources = {
        each.project.name: replace(each.source, files=tuple(each.files()))
        for each in samples(setup)["baseline"]
    }
    parts = [
        replace(methods, places=[(f"{name}/{path}", m, line) for path, m, line in methods.places])
        for name, methods in measure_projects(setup, sources, task).items()
    ]
    return {BASELINE: Methods.joined(parts)} | projects


def _measure_files(workspace: Workspace, files: list[SourceFile]) -> Methods:
    def compute() -> dict[str, Stored]:
        batch = parse(files)
        return {"methods": measure(batch, np.arange(len(batch.methods))).to_part()}

    return Methods.from_part(workspace.result("methods", files, compute)["methods"])


def _test_entropies(setup: Setup, tables: Mapping[str, ViewTable]) -> dict[str, list[float]]:
    projects = [models.bodies([each]) for each in samples(setup)["test"]]
    return {
        smoothing: [models.cross_entropy(table.ngrams, bodies) for bodies in projects]
        for smoothing, table in tables.items()
    }


def _project_table(scored: Scored, tests: Mapping[str, list[float]], compared: bool) -> Table:
    rows: list[list[Cell]] = []
    for name, methods in next(iter(scored.values())).items():
        files, count, bits = published.PROJECTS[name] if compared else (None, None, None)
        ours = [projects[name].cross_entropy for projects in scored.values()]
        rows.append([name, methods.files, files, len(methods), count, bits, *ours])
    if tests:
        mean, deviation = published.TEST_ENTROPY
        blanks, entropies = [None] * 4, list(tests.values())
        rows.append(["test sample, mean", *blanks, mean, *np.mean(entropies, axis=1)])
        rows.append(["test sample, deviation", *blanks, deviation, *np.std(entropies, axis=1)])
    titles = ("project", "files", "published files", "methods", "published methods")
    return Table(
        "projects",
        "Projects and their cross-entropy in bits per token (Tables 5.3.1, 5.3.2 and 6.2.1)",
        [*map(Column, titles), *(Column(f"{name} bits", ".4f") for name in ("published", *scored))],
        rows,
    )


def _correlation_table(scored: Scored, score: str, title: str, compared: bool) -> Table:
    main, *others = scored
    rows: list[list[Cell]] = []
    for name, methods in scored[main].items():
        kept = shared.cropped(methods["tokens"])
        for against in shared.MEASURES:
            variants = [pearson(methods[against][kept], methods[score][kept])]
            variants += (pearson(methods[against], scored[each][name][score]) for each in others)
            rows.append(
                [
                    *(name, against),
                    (published.pearson(score, against, name))
                    if compared
                    else published.span(score, against),
                    *shared.correlations(methods, score, against),
                    *(getattr(variant, "value", variant) for variant in variants),
                ]
            )
    columns = [Column("project"), Column("against"), Column("published Pearson", ".3f")]
    columns += (Column(title, ".3f") for title in shared.CORRELATIONS)
    columns += (Column(f"Pearson, {name}", ".3f") for name in ("smallest 98%", *others))
    return Table(score.replace(" ", "-"), title, columns, rows)
