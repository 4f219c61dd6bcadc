"""The accuracy benchmark: real one-token fixes caught, against findings on ordinary code."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from naturalint.model.model import load_model
from naturalint.settings import Settings
from naturalint.settings.keys import Origin
from naturalint.settings.reading import read_settings, with_flags
from naturalint.studies.results import Result
from naturalint.studies.setup import Setup, track
from naturalint.studies.slips import lists, summary, trials
from naturalint.workers import ordered_map


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Without PATH or lists, this runs the built-in benchmark. Each PATH is a repository to mine"
        " lists from; --out saves them, as slips-slips.csv and slips-ordinary.csv."
    )
    add = parser.add_argument
    add("--slips", type=Path, metavar="CSV", help="a list of fixes")
    add("--ordinary", type=Path, metavar="CSV", help="a list of ordinary files")
    add("--config", type=Path, metavar="FILE", help="lint with these settings, not the defaults")


def run(setup: Setup) -> Result:
    config = setup.options.config
    settings = read_settings(config.resolve(), config.resolve().parent) if config else Settings()
    settings = with_flags(settings, {**setup.flags, "jobs": 1}, Origin("--", Path.cwd(), ""))
    model = load_model(setup.model or settings.model)
    linter = trials.Linter(model, settings)
    slips, ordinary = lists.gather(setup)
    slip_groups = trials.groups(slips, setup.clones)
    ordinary_groups = trials.groups(ordinary, setup.clones)
    tried = ordered_map(partial(trials.try_slips, linter), slip_groups, setup.jobs)
    outcomes = [one for some in track(tried, "Slips", len(slip_groups)) for one in some]
    heard = ordered_map(partial(trials.try_ordinary, linter), ordinary_groups, setup.jobs)
    noise = list(track(heard, "Ordinary files", len(ordinary_groups)))
    return Result(
        "Slips caught against noise", summary.parts(outcomes, noise, model.id, setup.seed)
    )
