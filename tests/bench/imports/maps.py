"""Each map with each roster: all stand where they can walk to one another, and a workbook equals its CSV."""

from pathlib import Path

from engine.content import cautions
from engine.content.importing import combine
from engine.grid.regions import region


def measure(folder: Path, fights: bool = True) -> tuple[dict[str, tuple[int, int]], list[str]]:
    rosters, met, equal = sorted(folder.glob("rosters/*.csv")), dict[str, bool](), dict[str, bool]()
    for roster in rosters:
        for path in sorted([*folder.glob("uvtt/*vtt"), *folder.glob("watabou/*.json")]):
            fight = combine([path, roster]).fight
            cells = {figure.at for figure in fight.figures.values()}
            together = cells <= region(fight.board, min(cells)) and not list(cautions.likely_mistakes(fight))
            met[f"{path.name} with {roster.name}"] = together
        for path in filter(Path.exists, map(roster.with_suffix, (".xlsx", ".ods"))):
            equal[path.name] = combine([path]).fight == combine([roster]).fight
    results = {"maps on which all can meet": met, "workbooks equal to their CSV": equal}
    faults = [f"{name}: not among the {what}" for what, each in results.items() for name in each if not each[name]]
    return {what: (sum(each.values()), len(each)) for what, each in results.items()}, faults
