"""What the autopilot only supposes stays on the map."""

from engine.autopilot.attacks import Weighing
from tests.support import table_of

CELLAR = """
[map]
grid = '''
.....
.....
'''
light = "dark"
[[figure]]
name = "Giant"
side = "heroes"
at = "A1"
size = 2
stats = { light = 1 }
weapons = [{ name = "club", damage = 5 }]
[[figure]]
name = "Rat"
side = "foes"
at = "E2"
"""


def test_a_giant_weighs_its_blows_against_a_foe_in_the_corner() -> None:
    assert not Weighing(table_of(CELLAR, "start").view(), "Giant").harmless
