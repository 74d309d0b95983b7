"""The shared rules show names and never ids, and all that they say goes through the catalogue."""

import re

from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import scrambled, table_of
from tests.support.pseudo import bypassed, pseudo

ENCOUNTER = '''
[rules]
preset = "plain"
[map]
grid = """
..........
..#+#.....
..........
"""
[[figure]]
name = "Зоя"
side = "heroes"
at = "A1"
weapons = [{ name = "нож" }]
[[figure]]
name = "Орк"
side = "foes"
at = "J3"
'''
LINES = """
pass | Зоя: | Зоя: away | Зоя: move A1 | Зоя: move J3 | Зоя: move C2 | Зоя: stand | Зоя: prone | Зоя: prone | Зоя: stand
Зоя: open D2 | Зоя: move D1 | Зоя: open D2 | Зоя: move D2 | Зоя: close D2 | place Зоя D2 | place Орк D2 | reveal Орк
damage Орк 1d2 | heal Орк 1d2 | heal foes 1d2 | set Орк health 1d2+5 | stat Орк walk 1d2 | stat Орк walk -1 | remove
condition Орк prone until Зоя | condition Зоя slowed rounds 1d2 | cure Орк prone | cure Орк я | remove я | Зоя: dice 1
paint wall brush J3 | paint cover line F1 H1 | room A1 B3 thin | edge wall north F3 G3 | hide Орк | hide Орк | start
next Орк | Зоя: attack Зоя | Зоя: attack Орк | reveal Орк | Зоя: attack Орк | Орк: attack Зоя | Зоя: area B1
Зоя: test agility mod 1 | Зоя: act simple haste | damage Орк 99 | Орк: pass | remove Орк | end
"""
TYPED = {"GM", "NAME", "away", "remove"}


def transcript(disguise: bool, language=None) -> list[str]:
    fight = table_of(ENCOUNTER).fight
    seat = LineSeat(Table(scrambled(fight) if disguise else fight, 1), language=language)
    replies = [seat.send(line) for line in re.split(r" \| |\n", LINES.strip())]
    return [text for reply in replies for text in (*reply["log"], reply["error"]) if text]


def test_ids_never_show() -> None:
    assert transcript(disguise=True) == transcript(disguise=False)


def test_nothing_bypasses_the_catalogue() -> None:
    assert [text for text in transcript(disguise=True, language=pseudo()) if bypassed(text, TYPED)] == []
