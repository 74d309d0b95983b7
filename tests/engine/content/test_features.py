"""Heights, stairs, locks and light in an encounter file."""

import pytest

from engine import Refusal
from engine.content import comments, encounter, writer
from tests.support import refusal, send, table_of

JACK = '[[figure]]\nname = "Jack"\nside = "heroes"\nat = "A1"\n'
EVERYTHING = '''# The tower.
heights = """
0013
 2
"""  # a digit a cell
stairs = ["a1-F3", "F3-A1"]  # the ladder
locked = ["b1-a1", "C2"]
# by night
light = "Dark"
lamps = { b2 = 2 }  # the porch
'''


def text(keys="", figure=""):
    return f'[map]\ngrid = """\n......\n..+#o/\n......\n"""\ndoors = ["A1-B1"]\n{keys}\n{JACK}{figure}\n'


def read(keys="", figure=""):
    return encounter.parse(text(keys, figure), "tower.toml")


def test_every_key_is_read():
    fight = read(EVERYTHING, 'flies = true\nclimbs = true\nvision = "Low-Light"\nstats = { light = 3 }')
    board, jack = fight.board, fight.figures["Jack"]
    assert board.heights == ("001300", "020000", "000000")
    assert (board.stairs, board.locked) == ((((0, 0), (5, 2)),), ("A1-B1", "C2"))
    assert (board.light, board.lamps) == ("dark", {"B2": 2})
    assert (jack.flies, jack.climbs, jack.vision, jack.stats) == (True, True, "low-light", {"light": 3})
    assert encounter.parse(writer.dumps(fight), "again") == fight


@pytest.mark.parametrize(
    ("rows", "raised"), [("\n\n01\n", (1, 1)), ("\n\n01\n0\n0\n", (1, 0)), ("\r\n0\r\n0\r\n  1\r\n\r\n", (2, 2))]
)
def test_a_blank_line_of_heights_is_a_flat_row_while_the_grid_has_room_for_it(rows, raised):
    board = read(f'heights = """{rows}"""').board
    assert [(x, y) for y in range(3) for x in range(6) if board.ground((x, y))] == [raised]


def test_a_map_that_uses_none_is_written_as_ever():
    fight = read('heights = "000"\nlight = "bright"\nstairs = []\nlocked = []\nlamps = {}')
    assert fight == read()
    assert not {"heights", "light", "stairs", "locked", "lamps"} & set(writer.dumps(fight).split())


def test_many_lamps_and_stairs_are_written_in_short_lines():
    cells = [f"{column}{row}" for column in "ABCDEF" for row in (1, 3)]
    stairs = [f"{a}-{b}" for a in cells for b in cells if a < b]
    fight = read(f"stairs = {stairs}\nlamps = {{ {', '.join(f'{cell} = 1' for cell in cells)} }}\nfog = true")
    written = writer.dumps(fight)
    assert max(map(len, written.splitlines())) <= writer.WIDTH and encounter.parse(written, "again") == fight


def test_comments_keep_their_places():
    lines = comments.carried_over(text(EVERYTHING), writer.dumps(read(EVERYTHING))).splitlines()
    assert {'stairs = ["A1-F3"]  # the ladder', "lamps = { B2 = 2 }  # the porch", '"""  # a digit a cell'} <= {*lines}
    assert lines[lines.index("# by night") + 1] == 'light = "dark"'


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('heights = "0000001"', "key 'heights': there is a height for G1, but the grid ends at F3"),
        ('heights = "0\\n0\\n0\\n0"', "a height for A4"),
        ('heights = "0\\n0x"', "'x' at B2 is no height"),
        ('heights = "0²"', "at B1 is no height"),
        ("heights = [1, 2]", "a row of digits"),
        ('stairs = ["A1-D2"]', "end at D2, which is wall. Move"),
        ('stairs = ["E2-A1"]', "end at E2, which is partial cover"),
        ('stairs = ["A1-H9"]', "H9 is off the map"),
        ('stairs = ["A1-a1"]', "at A1 lead to their own cell"),
        ('stairs = ["A1"]', "Name its two ends"),
        ('stairs = ["A1-roof"]', "is not a cell"),
        ('stairs = "A1-B3"', "It must be a list"),
        ('locked = ["B3"]', "no closed door at B3"),
        ('locked = ["F2"]', "no closed door at F2"),
        ('locked = ["B1-C1"]', "no closed door at B1-C1"),
        ('locked = ["A1-C1"]', "is not an edge"),
        ('locked = ["Z1"]', "Z1 is off the map"),
        ('light = "gloomy"', '"bright", "dark" or "dim"'),
        ("lamps = { G2 = 2 }", "key 'lamps': G2 is off the map, which runs from A1 to F3"),
        ("lamps = { B2 = 0 }", "B2: '0' won't do. It must be a whole number from 1 to 30"),
        ('lamps = { B2 = "big" }', "B2: 'big' won't do"),
        ("lamps = { B2 = 1, b2 = 2 }", "two lamps at B2"),
        ('lamps = ["B2"]', "It must be a table"),
    ],
)
def test_a_slip_is_named_with_its_cell(keys, words):
    with pytest.raises(Refusal) as caught:
        read(keys)
    assert words in str(caught.value) and str(caught.value).startswith("tower.toml: [map], key")


def test_the_gm_edits_flight_and_vision():
    table = table_of(text(), "edit Jack flies true", "edit Jack vision dark", "edit Jack climbs true")
    send(table, "stat Jack light 2", "stat Jack l 4")
    jack = table.fight.figures["Jack"]
    assert (jack.flies, jack.climbs, jack.vision, jack.stats) == (True, True, "dark", {"light": 2, "load": 4})
    assert '"low-light"' in refusal(table, "edit Jack vision owl")


@pytest.mark.parametrize("group", ["skills", "resources"])
def test_light_may_be_a_name_of_the_file_and_is_then_no_lamp(group):
    figure = f'{group} = {{ light = 4 }}\nabilities = [{{ name = "Glow", range = 0, hit = "shield light" }}]'
    table = table_of(text('light = "dark"', figure), "Jack: use Glow")
    assert table.fight.figures["Jack"].shield == 4
    assert table.view().light.level((0, 0)) == "dark"
