"""`simulate`."""

import json
import secrets
import sys
from pathlib import Path
from typing import Any

import click

from engine import Refusal
from engine.base import library
from engine.base.language import naming, shown
from engine.base.messages import decimal, tr, trs
from engine.table import Table, fight_in
from tui.cli.options import party_option
from tui.cli.translated import argument, command, option

MOST_FIGHTS = 1_000_000
BAR = 20


def _cells(report: dict[str, Any], rounds: list[tuple[int, int]]) -> dict[str, str]:
    fights, (low, high), wins = report["fights"], report["heroes_win_interval"], report["wins"]
    won = tr(
        "{share} (95%: {low} to {high})",
        share=decimal(report["heroes_win"], ".1%"),
        low=decimal(low, ".1%"),
        high=decimal(high, ".1%"),
    )
    cells = {
        tr("Heroes win"): won,
        tr("Foes win"): decimal(wins["foes"] / fights, ".1%"),
        tr("Undecided"): decimal(wins["undecided"] / fights, ".1%"),
        tr("Mean rounds"): decimal(report["mean_rounds"], ".2f"),
        "\n" + tr("Rounds"): "",
    }
    for first, last in rounds:
        share = sum(report["rounds"].get(str(each), 0) for each in range(first, last + 1)) / fights
        cells[f"  {first}" if first == last else f"  {first}-{last}"] = f"{share:4.0%} {'#' * round(BAR * share)}"
    cells["\n" + tr("Figure")] = tr("down  dealt  taken")
    for name, figure in sorted(report["figures"].items(), key=lambda each: each[1]["side"] != "heroes"):
        dealt, taken = (decimal(figure[key], "5.1f") for key in ("damage_dealt", "damage_taken"))
        cells[f"  {shown(name)} "] = f"{figure['down']:4.0%}  {dealt}  {taken}"
    return cells


def _width(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _table(title: str, reports: dict[str, dict[str, Any]]) -> str:
    """The reports side by side."""
    seen = [int(rounds) for report in reports.values() for rounds in report["rounds"]]
    run = (max(seen) - min(seen)) // 12 + 1
    rounds = [(first, first + run - 1) for first in range(min(seen), max(seen) + 1, run)]
    columns = [{"": heading} | _cells(report, rounds) for heading, report in reports.items()]
    labels = list(dict.fromkeys(label for column in columns for label in column))[len(columns) == 1 :]
    width = max(map(_width, labels)) + 2
    rows = [
        (_padded(label, width) + "".join(_padded(each.get(label, ""), 32) for each in columns)).rstrip()
        for label in labels
    ]
    return "\n".join([title, "", *rows])


@command()
@argument("file")
@option("-n", "fights", type=click.IntRange(1, MOST_FIGHTS), default=200, show_default=True, help="How many fights.")
@option("--seed", type=int, help="The same seed gives the same report, on any number of cores.")
@option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Also run with this option or stat: visibility=murky, Jack.body=5, foes.dodge=2.",
)
@option("--jobs", type=click.IntRange(1, 256), help="How many cores to use.  [default: all]")
@option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@party_option
def simulate(
    file: str,
    party: Path | None,
    fights: int,
    seed: int | None,
    settings: tuple[str, ...],
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play a fight many times by autopilot, and report."""
    from functools import reduce

    from engine.tools import simulation
    from engine.tools.files import parties

    path = library.locate(file)
    fight = parties.joined(path, party) if party else fight_in(path)
    if not simulation.has_both_sides(fight.cast):
        raise Refusal("{path}: a simulation needs both heroes and foes. Add the side that is missing.", path=str(path))
    versions = {tr("as in the file"): fight} | (
        {", ".join(settings): reduce(simulation.varied, settings, fight)} if settings else {}
    )
    seed, reports = secrets.randbelow(10**6) if seed is None else seed, {}
    for heading, version in versions.items():
        results = simulation.simulate(version, fights, str(seed), jobs or simulation.cores())
        with click.progressbar(results, fights, heading, hidden=not sys.stderr.isatty(), file=sys.stderr) as counted:
            reports[heading] = simulation.summary(version, counted)
    first, *others = reports.values()
    if as_json:
        variant = {"variant": {"set": list(settings), **others[0]}} if others else {}
        click.echo(json.dumps(first | {"seed": seed} | variant, ensure_ascii=False))
    else:
        naming(Table(fight).shipped)
        title = trs(
            "{title}: {count} fight, seed {seed}",
            "{title}: {count} fights, seed {seed}",
            fights,
            title=fight.title,
            seed=seed,
        )
        click.echo(_table(title, reports))
