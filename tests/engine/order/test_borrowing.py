"""I6: borrowed reaction shows the same to a player as to the GM, though the column is played out of sight."""

import pytest

from engine.model.display import Columns
from engine.model.seats import Seat
from tests.support import table_of

CORNER = '''[rules]
preset = "points"
borrow_reaction = true
[map]
fog = true
grid = """
.......
#####..
#####..
"""
[[figure]]
name = "Ann"
side = "heroes"
at = "D1"
stats = { initiative = 3, dodge = 2, body = 12 }
[[figure]]
name = "Duke"
side = "foes"
at = "F3"
stats = { initiative = 20 }
weapons = [{ name = "orb", range = 10, skill = 1, damage = 1, area = { shape = "burst", size = 2 } }]
'''


@pytest.mark.parametrize("seat", ["GM", "Ann"])
def test_what_is_borrowed_is_missing_from_the_lending_column(seat: str) -> None:
    table = table_of(CORNER, "start", "Duke: area F1", "answer dodge")
    assert list(table.view(Seat("Ann")).fight.figures) == ["Ann"]
    action, reaction = (panel.left for panel in table.view(Seat(seat)).panels("Ann") if isinstance(panel, Columns))
    assert (action, reaction) == ((4, 4, 4), (4, 4, 2))
