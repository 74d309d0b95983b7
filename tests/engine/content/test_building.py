"""Editing heights and stairs, keeping them right as the map changes, and removing an include."""

from pathlib import Path

import pytest

from engine import Refusal
from engine.content import encounter, writer
from engine.table.table import Table
from tests.support import table_of

TOWER = '''
[map]
grid = """
......
..+...
......
"""
heights = """
000022
000022
"""
doors = ["E3-F3"]
stairs = ["A1-F1", "A2-B3"]
locked = ["C2", "E3-F3"]
light = "dark"
lamps = { A3 = 2, F2 = 1 }

[[figure]]
name = "Ada"
side = "heroes"
at = "B1"
'''


def edited(*lines: str, text: str = TOWER) -> Table:
    table = table_of(text, *lines)
    again = encounter.parse(writer.dumps(table.fight), "again")
    assert (again.board, again.book, again.shared) == (table.fight.board, table.fight.book, table.fight.shared)
    return table


def test_heights_are_painted_in_shapes_and_a_fill_keeps_to_one_level() -> None:
    assert edited("height 3 fill F2", "height 1 line A3 C3").fight.board.heights == ("000033", "000033", "111000")
    assert edited("paint difficult fill F2").fight.board.rows == ("....~~", "..+.~~", "......")
    assert edited("height 0 rectangle E1 F2").fight.board.heights == ()


def test_cropping_takes_what_is_cut_off_and_growing_adds_low_ground() -> None:
    table = edited("resize 5 3", "resize 6 4")
    board = table.fight.board
    assert board.heights == ("000020", "000020", "000000", "000000") and board.light == "dark"
    assert (board.stairs, board.locked, board.lamps) == ((((0, 1), (1, 2)),), ("C2",), {"A3": 2})
    assert edited("resize 4 3").fight.board.heights == ()
    assert edited("resize 5 3", "undo").fight.board == edited().fight.board


def test_stairs_and_locks_go_with_their_floor_and_their_door() -> None:
    board = edited("paint wall brush F1", "paint floor brush C2", "edge open east E3").fight.board
    assert (board.stairs, board.locked) == ((((0, 1), (1, 2)),), ())


def test_stairs_are_added_and_taken_away_by_either_end() -> None:
    assert edited("stairs F1", "stairs A2", "stairs D3 A1").fight.board.stairs == (((3, 2), (0, 0)),)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("height 10 brush A1", "0 to 9"),
        ("stairs A1 D1", "D1, which is wall"),
        ("stairs A1 A1", "two cells"),
        ("stairs F1 A1", "already"),
        ("stairs C3", "no stairs at C3"),
        ("exclude d20", "d20"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(line: str, why: str) -> None:
    with pytest.raises(Refusal, match=why):
        edited("paint wall brush D1", line)


@pytest.mark.parametrize("name", ["d20", "malice", "sorcery", "firearms", "power", "conditions", "grit", "first-aid"])
def test_removing_an_include_undoes_it(name: str) -> None:
    assert edited(f"include {name}", f"exclude {name}").fight == edited().fight
    both = edited("include conditions", "include d20", f"include {name}", f"exclude {name}").fight.book
    rest = edited(*(f"include {each}" for each in ("conditions", "d20") if each != name)).fight.book
    assert both.traits.keys() == rest.traits.keys() and both.includes == rest.includes


def test_what_is_left_of_a_shared_resource_goes_with_its_include() -> None:
    assert edited("include malice", "set foes malice 3").fight.shared_left
    assert edited("include malice", "set foes malice 3", "exclude malice").fight == edited().fight


def test_what_is_used_or_changed_outlasts_its_include() -> None:
    book = edited("include d20", "grant Ada ability Dodge", "define trait blessed attack 9", "exclude d20").fight.book
    assert (list(book.abilities), set(book.traits), book.includes) == (["Dodge"], {"dodging", "blessed"}, ())


def test_an_include_whose_file_is_gone_can_be_removed(tmp_path: Path) -> None:
    (path := tmp_path / "mine.toml").write_text('[[trait]]\nname = "brave"\nattack = 1\n')
    table = table_of(TOWER, f'include "{path}"')
    path.unlink()
    table.send(f'exclude "{path}"')
    assert not table.fight.book.includes and "brave" in table.fight.book.traits
