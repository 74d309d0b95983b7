"""No two actions of one mode share a key by accident, since the key would reach only one of them."""

from functools import partial
from itertools import combinations

import pytest
from msgspec.structs import replace

from engine.base import library
from engine.model import GM_SEAT, Fight, Seat
from engine.registry import PRESETS
from engine.table import Replay, Table
from engine.tools import simulation
from tests.support.screen import Screen, sample
from tui.board_controller import BoardController
from tui.editor.tools import TOOLS
from tui.input.keys import Action

ON_PURPOSE = {
    ("l", "stand", "prone"),
    ("o", "open", "close"),
    ("enter", "end the fight", "play on"),
    ("tab", "next cell", "select"),
    ("shift+tab", "previous cell", "select previous"),
}
"""A key, and the names or labels of two actions that have it. It runs the first of them that is ready."""
ROUTES = ("", *"123456789aBmrjMLF?:gEQ", "H enter", "Q tab enter")
SAMPLES = [name for name, path in library.samples().items() if path.suffix == ".toml"]


def clashes(actions: list[Action]) -> set[tuple[str, str, str]]:
    named = [(action.name or action.label, set(action.keys)) for action in actions]
    return {(key, one, other) for (one, keys), (other, more) in combinations(named, 2) for key in keys & more}


class Tour:
    """Gathers the clashes of the modes that it visits. It is their frame, with the keys of the real one."""

    def __init__(self, screen_keys: list[Action]) -> None:
        self.own_actions, self.ring, self.replay, self.leave_table = screen_keys.copy, *[lambda: None] * 3
        self.clashes: set[tuple[str, str, str]] = set()
        self.modes: set[str] = set()

    def follow(self, table: Table, seat: Seat, route: str) -> None:
        ui = BoardController(table, seat, self)
        for key in route.split():
            ui.attempt(partial(ui.mode.press, key))
        self.clashes |= clashes(ui.mode.actions())
        self.modes.add(type(ui.mode).__name__)

    def look_around(self, fight: Fight, routes: tuple[str, ...] = ROUTES) -> None:
        """As the GM and as a player, who is the one awaited if that is a hero."""
        awaited = Table(fight).view().awaited
        heroes = sorted((each.id for each in fight.figures.values() if each.hero), key=lambda who: who not in awaited)
        for seat in (GM_SEAT, Seat(heroes[0])):
            for route in routes:
                table = Table(fight, seed=1)
                table.sit(seat)
                table.waits.screens[seat.name] += 1
                self.follow(table, seat, route)

    def play(self, table: Table, moves: int) -> None:
        """Look around at each figure's first turn, and at each kind of question."""
        seen: set[object] = set()
        while moves and (proposal := simulation.autopilot(table.fight, False)):
            prompt = table.fight.prompt
            if (moment := prompt.kind if prompt else proposal.who) not in seen:
                self.look_around(table.fight, ("",) if prompt else ROUTES)
            seen.add(moment)
            table.submit(proposal.command)
            moves -= 1


@pytest.fixture(scope="module")
def screen_keys() -> list[Action]:
    with Screen(sample()) as screen:
        return screen.ui.frame.own_actions()


@pytest.fixture
def tour(screen_keys: list[Action]) -> Tour:
    return Tour(screen_keys)


def test_a_clash_is_noticed() -> None:
    actions = [Action(keys, label, print) for keys, label in ((("J",), "party"), (("k",), "take"), (("x", "J"), "all"))]
    assert clashes(actions) == {("J", "party", "all")}


@pytest.mark.parametrize("preset", PRESETS)
def test_under_each_preset(preset: str, tour: Tour) -> None:
    table = sample("docks", f"rule preset {preset}")
    tour.look_around(table.fight, ("", "E"))
    table.send("start")
    tour.play(table, 8)
    assert not tour.clashes - ON_PURPOSE and tour.modes >= {"Browsing", "Aiming", "Moving", "Editing"}


@pytest.mark.parametrize("name", SAMPLES)
def test_with_each_samples_abilities(name: str, tour: Tour) -> None:
    tour.play(sample(name, "start"), 12)
    assert not tour.clashes - ON_PURPOSE and tour.modes & {"Aiming", "Using"}


def test_in_the_editor_with_each_tool(tour: Tour) -> None:
    for keys in ("H", "a", "i", "m", *(tool.key for tool in TOOLS.values())):
        tour.follow(sample(), GM_SEAT, f"E {keys}")
    assert not tour.clashes - ON_PURPOSE and tour.modes >= {"Editing", "Bestiary", "FigureForm", "PickCell"}


def test_in_the_rarer_modes(tour: Tour) -> None:
    fight = sample("docks", "start").fight
    tour.look_around(replace(fight, figures={who: replace(each, flies=True) for who, each in fight.figures.items()}))
    table = sample("docks", "rule dice table", "start")
    tour.look_around(table.fight, ("",))
    cells = replace(table.fight.prompt, kind="cell", choices=("B2", "B3"), dice=None, suggested="")
    tour.look_around(replace(table.fight, prompt=cells), ("",))
    tour.follow(sample("docks", "start", "remove foes"), GM_SEAT, "F")
    tour.follow(Replay(library.sample("finished")), GM_SEAT, "")
    wanted = {"Flying", "EnteringDice", "ChoosingCell", "Ending", "Replaying", "LiningUp", "Ruler", "WholeLog"}
    assert tour.clashes == ON_PURPOSE and tour.modes >= wanted
