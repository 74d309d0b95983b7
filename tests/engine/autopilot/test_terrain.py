"""The autopilot on heights and stairs, in the air, in the dark and at locked doors."""

import pytest

from engine.autopilot.pilot import propose
from engine.content import encounter
from engine.model.seats import Seat
from engine.narration.sentences import narrate
from engine.rules.commands.attack import Strike
from engine.tools.simulation import play_out
from tests.support import table_of

OPEN = "..........\n" * 5
ROOF = 'heights = """\n' + "0000033333\n" * 5 + '"""'
SWORD = 'weapons = [{ name = "sword", skill = 9, damage = 9 }]\n'
BOW = 'weapons = [{ name = "bow", skill = 4, damage = 4, range = 20 }]\n'


def text(keys, hero, *foes, grid=OPEN, rules='preset = "tempo"\npenalty_tokens = false', walk=5):
    """Each figure is its cell, and then any more keys."""
    found = f'[rules]\n{rules}\n[map]\ngrid = """\n{grid}"""\n{keys}\n'
    for name, each in zip(("Jack", "Thug", "Lout"), (hero, *foes), strict=False):
        at, _, more = each.partition(" ")
        side, first = ("heroes", 30) if name == "Jack" else ("foes", 1)
        found += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{at}"\n{more}\n'
        found += f"stats = {{ initiative = {first}, walk = {walk} }}\n"
    return found


def turn(*given, **more):
    """The table after Jack's first turn on autopilot, and the commands that he gave."""
    table = table_of(text(*given, **more), "Thug: always defence none", "start", "auto Jack")
    table.pilot.fly_on()
    return table, [entry.line.command.removeprefix("Jack: ") for entry in table.history.done[1:]]


def wins(*given, **more):
    return play_out(encounter.parse(text(*given, **more), "fight.toml"), "1").winner == "heroes"


ORDERS = pytest.mark.parametrize("order", ["turns", "cards", "points", "sides"])


@ORDERS
@pytest.mark.parametrize("fog", ["false", "true"])
def test_it_takes_stairs_to_another_floor(order, fog):
    keys = f'stairs = ["D5-G1"]\nfog = {fog}'
    assert wins(keys, f"A1 {SWORD}", "J5", grid="....#.....\n" * 5, rules=f'order = "{order}"')


@ORDERS
@pytest.mark.parametrize("climbs", ["false", "true"])
def test_it_climbs(order, climbs):
    assert wins(ROOF, f"A1 climbs = {climbs}\n{SWORD}", "H3", rules=f'order = "{order}"', walk=7)


@pytest.mark.parametrize("keys", ["", "fog = true", 'fog = true\nlight = "dark"\nlamps = { F1 = 1 }'])
def test_it_goes_round_to_the_steps_when_a_climb_is_more_than_its_walk(keys):
    steps = ROOF.replace('0000033333\n"""', '0001233333\n"""')
    assert wins(f"{steps}\n{keys}", f"E1 {SWORD}", "F1", walk=3)


def test_it_runs_at_a_climb_that_is_more_than_its_walk():
    assert wins(ROOF, f"A1 {SWORD}", "H3", rules='order = "cards"')


def test_a_shooter_takes_the_high_ground_and_keeps_it():
    mound = 'heights = """\n0000\n0122\n"""'
    table, commands = turn(mound, f"A2 {BOW}", "J5")
    assert table.fight.figures["Jack"].height(table.fight.board) == 2 and commands[1].startswith("attack Thug")
    table, _ = turn(ROOF, f"J3 {BOW}", "D3", walk=3)
    assert table.fight.figures["Jack"].height(table.fight.board) == 3


@pytest.mark.parametrize(
    "means",
    [
        'abilities = [{ name = "Shove", hit = "push 1" }]',
        'abilities = [{ name = "Throw", hit = "slide 1" }]',
        'weapons = [{ name = "maul", skill = 30, damage = 0, stun = true, hit = "push 1" }]',
    ],
)
def test_it_gets_behind_a_foe_and_shoves_it_off_the_roof(means):
    table, _ = turn(ROOF, f"F1 {means}", "F3 armour = { protection = 30 }" if "maul" in means else "F3")
    thug = table.fight.figures["Thug"]
    assert thug.height(table.fight.board) == 0 and thug.has("prone")


@ORDERS
@pytest.mark.parametrize(("start", "foe"), [("A1", "J5"), ("J5", "A1")])
def test_a_flier_goes_up_or_down_a_cliff(order, start, foe):
    assert wins(ROOF.replace("3", "9"), f"{start} flies = true\n{SWORD}", foe, rules=f'order = "{order}"')


def test_a_flier_shoots_from_above_and_crosses_what_bars_a_walker():
    assert turn("", f"A1 flies = true\n{BOW}", f"J5 {SWORD}")[1][0] == "fly 2"
    assert wins("", f"A1 flies = true\n{SWORD}", "J5", grid="....O.....\n" * 5)


def test_it_shoots_at_who_is_lit_and_from_the_shadow():
    table = table_of(text('light = "dark"\nlamps = { J5 = 1 }', f"A3 {BOW}", "H1", "J5"), "start")
    command = propose(table.fight, ["Jack"]).command
    assert isinstance(command, Strike) and command.target == "Lout"
    table, _ = turn('light = "dark"\nlamps = { A1 = 1, J5 = 1 }', f"A1 {BOW}", "J5")
    assert table.view().light.level(table.fight.figures["Jack"].at) == "dark"


def test_it_lights_up_a_foe_only_for_those_who_need_it():
    flare = 'abilities = [{ name = "Flare", cost = "free", range = 20, area = { size = 1 }, hit = "light 1" }]\n'
    assert turn('light = "dark"', f"A1 {BOW}{flare}", "J5")[1][0].startswith("use Flare")
    assert not turn('light = "dark"', f'A1 vision = "dark"\n{BOW}{flare}', "J5")[0].fight.board.lamps


def test_it_finds_a_foe_in_the_dark_and_foes_see_no_better():
    assert wins('light = "dark"\nfog = true', f"A1 {SWORD}", "J5")
    for vision, shoots in (("normal", False), ("dark", True)):
        table = table_of(text('light = "dark"\nfog = true', "A1", f'J5 vision = "{vision}"\n{BOW}'), "start", "pass")
        assert isinstance(propose(table.fight, ["Thug"]).command, Strike) == shoots


DOORS = "....+.....\n" + "....#.....\n" * 3 + "....+.....\n"


@pytest.mark.parametrize("fog", ["false", "true"])
def test_a_hero_learns_of_a_lock_only_by_trying_and_then_goes_round(fog):
    free, locked = (text(f"locked = {doors}\nfog = {fog}", f"A1 {SWORD}", "H1", grid=DOORS) for doors in ([], ["E1"]))
    assert len({propose(table_of(each, "start").fight, ["Jack"]).command for each in (free, locked)}) == 1
    table = table_of(locked, "start", "auto heroes", "auto foes")
    table.pilot.fly_on()
    log = [narrate(event).text for entry in table.history.entries for event in table.events_for(Seat("Jack"), entry)]
    assert log.count("Jack tries the door at E1, and finds it locked.") == 1
    assert table.fight.standing_sides == {"heroes"} and table.fight.board.terrain((4, 0)) == "+"


def test_foes_know_their_own_locks():
    table = table_of(text('locked = ["E1"]', "A1", f"F1 {SWORD}", grid=DOORS), "start", "auto heroes", "auto foes")
    table.pilot.fly_on()
    assert table.fight.standing_sides == {"foes"}
    assert "auto.locked" not in {event.kind for entry in table.history.entries for event in entry.events}


SHOVER = 'abilities = [{ name = "Shove", affects = "enemies", hit = "push 2" }]'


@pytest.mark.parametrize("order", ["turns", "cards", "sides"])
def test_where_steps_are_free_it_backs_from_a_drop(order):
    table, _ = turn(ROOF, f"F3 {BOW}", f"J3 {SHOVER}", rules=f'order = "{order}"')
    assert table.fight.figures["Jack"].at[0] > 5


def test_it_stays_at_the_edge_while_nobody_can_get_at_it():
    table, _ = turn(ROOF, f"F3 {BOW}", f"A3 {SHOVER}")
    assert table.fight.figures["Jack"].at[0] == 5


def test_it_strikes_from_the_side_where_there_is_no_drop():
    table, commands = turn(ROOF, f"F1 {SWORD}", f"G4 {SHOVER}")
    assert table.fight.figures["Jack"].at[0] > 5 and any(each.startswith("attack") for each in commands)
