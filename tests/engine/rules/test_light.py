"""Locks (V9) and light (L1 to L4), and what players may know of both."""

from random import Random

import pytest

from engine import Refusal
from engine.grid.board import OPAQUE, UNSEEN
from engine.grid.cells import cell_name, distance, parse_cell
from engine.grid.field import holds
from engine.grid.sight import sees
from engine.model.seats import Seat
from engine.rules.commands.attack import Strike
from engine.rules.commands.movement import Move, Open
from engine.table.table import Table
from tests.support import encounter_file, log_of, refusal, send, table_of

JACK = Seat("Jack")
HALL = """
............
............
######+#####
............
"""


def text(keys="", jack="", thug="", rules='preset = "tempo"', grid=HALL):
    bow = 'weapons = [{ name = "bow", skill = 4, damage = 3, range = 20 }]'
    return (
        f'[rules]\n{rules}\n[map]\ngrid = """{grid}"""\ndoors = ["A1-A2"]\n{keys}\n'
        f'[[figure]]\nname = "Jack"\nside = "heroes"\nat = "B1"\n{bow}\n{jack}\n'
        f'[[figure]]\nname = "Thug"\nside = "foes"\nat = "J1"\n{bow}\n{thug}\n'
    )


def night(*lines, keys="", **more):
    return table_of(text(f'light = "dark"\n{keys}', **more), *lines)


def row(table, seat=Seat("GM"), y=0):  # noqa: B008
    """`*` is bright, `-` dim and a space dark."""
    light = table.view(seat).light
    return "".join({"bright": "*", "dim": "-", "dark": " "}[light.level((x, y))] for x in range(12))


def planned(table, seat=JACK):
    return table.view(seat).preview(Strike("Jack", "Thug")).roll


def begin(table):
    send(table, "stat Jack initiative 99", "start")
    return table


def test_V9_a_locked_door_refuses_open_until_it_is_unlocked():
    table = table_of(text('locked = ["G3", "A1-A2"]'), "place Jack G2")
    assert "The door at G3 is locked" in refusal(table, "Jack: open G3")
    send(table, "unlock G3", "Jack: open G3")
    assert "no closed door at G3" in refusal(table, "lock G3")
    send(table, "Jack: close G3", "lock g3", "place Jack A1")
    assert "locked already" in refusal(table, "lock G3")
    assert "is locked" in refusal(table, "Jack: open A2")
    send(table, "unlock A2-A1", "lock A2", "unlock A1")
    assert "not locked" in refusal(table, "unlock A1")
    assert table.view().locks == (((6, 2),),)
    send(table, "undo")
    assert table.fight.board.locked == ("A1-A2", "G3")


@pytest.mark.parametrize("keys", ["", "fog = true"])
def test_V9_only_the_refusal_tells_a_player_of_a_lock(keys):
    free, locked = (begin(table_of(text(keys), "place Jack G2")) for _ in range(2))
    assert log_of(locked, "lock G3", "Jack") == []
    one, other = free.view(JACK), locked.view(JACK)
    assert one.fight == other.fight and other.locks == ()
    assert one.preview(Open("Jack", (6, 2))) == other.preview(Open("Jack", (6, 2)))
    assert one.reach(Move, "Jack") == other.reach(Move, "Jack") and one.complete("open ") == other.complete("open ")
    before = locked.fight
    with pytest.raises(Refusal, match="The door at G3 is locked"):
        locked.send("open G3", JACK)
    with pytest.raises(Refusal, match="Only the GM"):
        locked.send("unlock G3", JACK)
    assert locked.fight is before and log_of(locked, "undo", "Jack") == []


def test_L1_a_lamp_is_bright_within_its_radius_and_dim_within_twice_that():
    table = night("lamp E1 2")
    assert row(table) == "--*****--   " and row(table, y=3) == " " * 12
    send(table, "light dim")
    assert row(table) == "--*****-----"
    send(table, "light dark", "lamp E1 0", "lamp G2 2")
    assert row(table, y=3) == " " * 12
    send(table, "place Jack G2", "Jack: open G3")
    assert row(table, y=3) == "      *     "
    send(table, "light bright")
    assert table.view().light is None


@pytest.mark.parametrize("diagonals", ["equal", "alternate", "euclid"])
def test_L1_light_agrees_with_the_rule_on_random_ground(diagonals):
    for seed in range(15):
        random = Random(seed)
        grid = "\n" + "." * 12 + "\n" + "".join("".join(random.choices("....#o+", k=12)) + "\n" for _ in range(7))
        lamps = {(random.randrange(12), random.randrange(8)): random.randint(1, 4) for _ in range(3)}
        lines = [f"lamp {cell_name(at)} {far}" for at, far in lamps.items()]
        table = night(*lines, grid=grid, rules=f'diagonals = "{diagonals}"')
        board = table.fight.board
        for cell in ((x, y) for x in range(12) for y in range(8) if board.terrain((x, y)) not in OPAQUE):
            near = [distance(at, cell, diagonals) / far for at, far in lamps.items() if sees(board, at, cell)]
            level = "bright" if min(near, default=3) <= 1 else "dim" if min(near, default=3) <= 2 else "dark"
            assert table.view().light.level(cell) == level


def test_L1_a_figure_carries_its_lamp_but_not_while_it_hides():
    table = night(thug="stats = { light = 1 }")
    assert row(table) == row(table, JACK) == "       -***-"
    send(table, "place Thug F1", "damage Thug 99")
    assert row(table, JACK) == "   -***-    "
    send(table, "hide Thug")
    assert row(table) == row(table, JACK) == " " * 12


def test_L1_the_gm_is_told_what_is_wrong_with_a_lamp():
    table = night()
    assert "at most 30" in refusal(table, "lamp A1 31")
    assert "no lamp at A1" in refusal(table, "lamp A1 0")
    assert "off the map" in refusal(table, "lamp Z1 2")
    assert "bright, dim or dark" in refusal(table, "light dusk")


def test_L1_the_effect_lights_a_figure_or_the_cell_aimed_at():
    flare = '{ name = "Flare", range = 20, area = { shape = "burst", size = 1 }, hit = "light 1" }'
    table = night(jack=f'abilities = [{{ name = "Glow", range = 9, hit = "light 1 + 1" }}, {flare}]')
    assert log_of(table, "Jack: use Glow on Thug")[-1] == "Thug sheds bright light for 2 cells."
    assert row(table) == "     --*****"
    assert log_of(table, 'apply "light 0" to Thug')[-1] == "Thug no longer sheds light."
    assert log_of(table, "Jack: use Flare at E1")[-1] == "Jack makes a light at E1, bright for 1 cell."
    assert len([line for line in log_of(table, "Jack: use Flare at J2") if "a light" in line]) == 1
    assert table.fight.board.lamps == {"E1": 1, "J2": 1} and not table.fight.figures["Thug"].stats["light"]


@pytest.mark.parametrize("combat", ["hits", "grit", "power", "target"])
def test_L2_dim_light_is_a_bane_and_darkness_two(combat):
    table = begin(table_of(text(rules=f'order = "turns"\ncombat = "{combat}"')))
    rolls = [planned(table)]
    for level in ("dim", "dark"):
        send(table, f"light {level}")
        rolls.append(planned(table))
    bright, dim, dark = rolls
    if combat in ("hits", "grit"):
        assert (dim.bonus, dark.bonus) == (bright.bonus - 2, bright.bonus - 4)
    else:
        assert [*map(str, dim.banes)] == ["dim light"] and [*map(str, dark.banes)] == ["darkness"] * 2
    assert "darkness" in " ".join(table.send("preview attack Thug", JACK).reply)
    assert "darkness" in " ".join(log_of(table, "Jack: attack Thug", "Jack"))


@pytest.mark.parametrize(
    ("vision", "lost", "seen"),
    [("normal", (2, 4), "-***-       "), ("low-light", (0, 4), "*****       "), ("dark", (0, 0), None)],
)
def test_L3_vision_makes_more_of_the_light(vision, lost, seen):
    table = begin(table_of(text("lamps = { C1 = 1 }", jack=f'vision = "{vision}"')))
    full = planned(table).bonus
    for level, dice in zip(("dim", "dark"), lost, strict=True):
        send(table, f"light {level}")
        assert planned(table).bonus == full - dice
    assert (table.view(JACK).light and row(table, JACK)) == seen and row(table) == "-***-       "


def test_L4_a_hero_sees_a_dark_cell_only_next_to_it():
    table = night(keys="fog = true")
    assert table.view(JACK).fight.board.rows[0] == "..." + UNSEEN * 9 and "Thug" not in table.view(JACK).fight.figures
    assert "Thug comes into view at J1." in log_of(table, "lamp L1 1", "Jack")
    assert table.view(JACK).fight.board.rows[0] == "...??????..." and table.view(JACK).lamps == {(11, 0): 1}
    assert log_of(table, "lamp L1 0", "Jack") == ["The lamp at L1 goes out.", "Thug is out of sight."]
    assert table.view(JACK).lamps == {}
    assert "Thug comes into view at J1." in log_of(table, "stat Thug light 1", "Jack")
    assert table.view(JACK).fight.board.rows[0] == "...????....."
    send(table, "stat Thug light 0", "place Thug C2")
    assert "Thug" in table.view(JACK).fight.figures
    send(table, "place Thug J1", "edit Jack vision low-light")
    assert "Thug" not in table.view(JACK).fight.figures
    assert "Thug comes into view at J1." in log_of(table, "edit Jack vision dark", "Jack")
    assert table.view(JACK).fight.board.rows[0] == "." * 12


def test_a_lamp_out_of_sight_shows_only_by_what_it_lights():
    plain, lit = night(keys="fog = true"), night(keys="fog = true")
    assert log_of(lit, "lamp F4 3", "Jack") == []
    send(lit, "place Thug J4", "stat Thug light 2")
    assert lit.view(JACK).fight == plain.view(JACK).fight and lit.view(JACK).lit == plain.view(JACK).lit

    table = begin(night("paint floor brush J3", "lamp J4 2", keys="fog = true"))
    view = table.view(JACK)
    assert view.lamps == {} and not holds(view.lit, parse_cell("J4")) and view.light.level(parse_cell("J4")) == "dark"
    assert planned(table) == planned(table, Seat("GM")) and [str(each.reason) for each in planned(table).modifiers] == [
        "dim light"
    ]


def test_look_names_light_and_only_to_the_gm_a_lock():
    table = night(keys='lamps = { E1 = 1 }\nlocked = ["G3", "A1-A2"]', thug="stats = { light = 2 }")

    def look(line, seat=JACK):
        return " ".join(table.send(f"look {line}", seat).reply)

    assert "a lamp of radius 1" in look("E1") and "dim light" in look("C1") and "darkness" in look("A4")
    assert "locked" in look("G3", Seat("GM")) and "locked" in look("A2", Seat("GM"))
    assert "locked" not in look("G3") + look("A2")
    assert "It is dark" in look("") and "E1" in look("") and "a lamp of radius 2" in look("Thug")


def test_locks_and_light_are_saved(tmp_path):
    table = Table.open(encounter_file(tmp_path, text("fog = true")), 1, tmp_path / "save.jsonl")
    send(table, "lock G3", "light dark", "lamp J2 2", "lamp C2 1", "undo")
    table.close()
    again = Table.open(tmp_path / "save.jsonl")
    assert again.fight == table.fight and again.fight.board.lamps == again.view(JACK).fight.board.lamps == {"J2": 2}
    again.close()
