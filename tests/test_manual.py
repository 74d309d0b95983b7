"""The README and docs/ agree with the program: links lead somewhere, and no page, command, flag or key is left out."""

import re
from contextlib import closing
from pathlib import Path

import click
import pytest

from engine.base import library
from engine.kernel.parser import verbs
from engine.model.seats import Seat
from engine.registry import all_options, preset_of
from engine.table.table import Table
from tests.support import ROOT
from tests.support.manual import DOCS, PAGES, README
from tests.support.screen import Bench, Screen, sample
from tui.cli import battleboard
from tui.modes.figure_keys import FIGURE_KEYS

MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in (README, *DOCS))
YOURS_TO_ADD = {
    "engine/last_stand.py",
    "engine/locales/de",
    "engine/saves/migrations/to_3.py",
    "tests/fixtures/format-3",
}
SPELT = {"Space": " ", "Esc": "escape", "PgUp": "pageup", "PgDn": "pagedown"}
"""The keys whose names in the program are not their own in small letters."""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page: Path) -> None:
    for target, heading in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], heading


def test_the_readme_links_every_page_once() -> None:
    linked = re.findall(r"\(docs/([\w-]+\.md)", README.read_text(encoding="utf-8"))
    assert sorted(linked) == [page.name for page in DOCS]


def test_every_picture_is_used() -> None:
    assert [path.name for path in (ROOT / "docs/screenshots").iterdir() if f"/{path.name})" not in MANUAL] == []


def test_every_command_option_and_flag_is_documented() -> None:
    assert [verb for verb in verbs() if not re.search(rf"`{verb}[ `]", MANUAL)] == []
    assert [name for name in all_options() if f"`{name}`" not in MANUAL] == []
    for command in battleboard.every_command():
        assert f"`battleboard {command.name}" in (ROOT / "docs/commands.md").read_text(encoding="utf-8")
        flags = [option.opts for option in command.params if isinstance(option, click.Option)]
        assert [names for names in flags if not any(flag in MANUAL for flag in names)] == []


def test_the_rules_and_source_files_named_exist() -> None:
    rules = set(re.findall(r"^- \*\*([A-Z]\d+)\*\*", MANUAL, re.MULTILINE))
    cited = re.findall(r"\(([A-Z]\d+(?:(?:, | to )[A-Z]\d+)*)\)", MANUAL)
    assert {rule for some in cited for rule in re.findall(r"[A-Z]\d+", some)} - rules == set()
    paths = set(re.findall(r"`((?:engine|tui|tests)/[\w/.-]+)`", MANUAL))
    assert {path for path in paths if not (ROOT / path).exists()} == YOURS_TO_ADD


def test_the_samples_are_listed_with_their_presets() -> None:
    page = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    shipped = {}
    for name, path in library.samples().items():
        if path.suffix == ".toml":
            with closing(Table.open(path)) as table:
                shipped[name] = preset_of(table.fight.rules)
    assert dict(re.findall(r"^\| \[?`(\w+)`\S* \| `(\w+)` \|", page, re.MULTILINE)) == shipped


def keys_in_the_table() -> set[str]:
    table = (ROOT / "docs/keys.md").read_text(encoding="utf-8").split("\n## ")[1]
    cells = " ".join(row.split("|")[2] for row in table.splitlines()[4:]).replace("`1` to `9`", "")
    found = re.findall(r"`(.)`|([\w+]+)", cells)
    return {letter or SPELT.get(name, name.lower()) for letter, name in found} | set("123456789")


def keys_on_the_board() -> set[str]:
    """Those that the footer and the help draw on, in each state that has some of its own."""
    with Screen(sample("docks", "start")) as screen:
        actions = screen.ui.resting.actions()
        bound = {key for each in screen.app.BINDINGS for key in each.key.split(",")}
    stairs = sample("rooftop", "place Brannock L7")
    squads = sample("ratking", "start foes")
    shared = sample("docks", "stat Jack initiative 99", "rule order turns", "start", "away Jack")
    benches = Bench(stairs), (gm := Bench(squads)), (player := Bench(shared, Seat("Mira")))
    gm.ui.select(next(figure.id for figure in squads.fight.figures.values() if figure.minion))
    actions += [action for bench in benches for action in bench.ui.resting.actions()]
    player.press("Q", "down", "enter")
    actions += player.ui.resting.actions()
    return {key for action in actions for key in action.keys} | {key for key, _ in FIGURE_KEYS.values()} | bound


def test_the_table_of_keys_is_the_boards() -> None:
    assert keys_in_the_table() == keys_on_the_board() | set("123456789") | {"arrows"}
