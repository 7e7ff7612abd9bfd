"""`blockwell bench`: measuring the game's speed."""

import argparse
import json
import os

from msgspec import structs

from blockwell.bench.figure import PART, STARTED_AT, Figure
from blockwell.cli.collecting import collector_paused
from blockwell.cli.status import FINE

HELP = "measure the game's speed against baselines in the same run"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(arguments: argparse.Namespace) -> int:
    if STARTED_AT in os.environ:
        with collector_paused():
            from blockwell.bench import live

            started_at = float(os.environ[STARTED_AT])
            print(json.dumps(live.measure_this_process(os.environ[PART], arguments.folder, started_at)))
        return FINE
    from blockwell.bench import everything  # loads Panda3D

    figures = everything.measure()
    if arguments.json:
        print(
            json.dumps(
                {each.key: {**structs.asdict(each), "ratio": each.ratio} for each in figures}, indent=2
            )
        )
    else:
        print(f"{'figure':56}{'measured':>20}   {'baseline':30}{'ratio':>6}")
        print("\n".join(map(_row, figures)))
    return FINE


def _row(figure: Figure) -> str:
    def amount(number: float | None) -> str:
        if number is None:
            return "-"
        return f"{number:,.0f}" if number >= 100 or number == int(number) else f"{number:.2f}"

    baseline = f"{figure.baseline_name} {amount(figure.baseline)}" if figure.baseline_name else ""
    ratio = "" if figure.ratio is None else f"{figure.ratio:.{1 if figure.ratio >= 2 else 2}f}x"
    measured = f"{amount(figure.value):>11} {figure.unit:8}"
    return f"{figure.name:56}{measured}   {baseline:30}{ratio:>6}  {figure.note}".rstrip()
