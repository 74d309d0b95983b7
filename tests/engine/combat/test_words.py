"""The combat systems go by ids, show names, and take all their words from the catalogue."""

import pytest

from engine.base.language import speaking
from engine.narration.sentences import narrate
from engine.registry import COMBATS
from tests.support import SKIRMISH, scrambled, send, table_of
from tests.support.pseudo import bypassed, pseudo


def renamed(combat):
    table = table_of(f'{SKIRMISH}order = "sides"\ncombat = "{combat}"\nhero_tokens = true\npenalty_tokens = true\n')
    table.history.first = scrambled(table.history.first)
    return table


def events(table):
    return [event for entry in table.history.entries for event in entry.events]


@pytest.mark.parametrize("combat", COMBATS)
def test_the_autopilot_rolls_every_attack_on_a_renamed_figure_and_the_log_is_catalogued(combat):
    table = renamed(combat)
    send(table, "pace approve", "auto heroes on", "auto foes on", "start heroes", *["approve"] * 10)
    kinds = [event.kind for event in events(table) if event.kind.startswith("attack.") or event.kind == "roll.attack"]
    assert set(kinds[1::2]) == {"roll.attack"}
    figures = table.fight.figures.values()
    own = " ".join(each.name for figure in figures for each in (figure, *figure.weapons)).split()
    with speaking(pseudo()):
        text = " ".join(narrate(event).text for event in events(table))
    assert "¤" not in text and not bypassed(text, own)


def test_a_renamed_figure_that_walks_away_offers_a_strike():
    table = renamed("power")
    send(table, "place Jack A1", "place Old B1", "start foes", "Old: move D1")
    assert str(table.fight.prompt.text) == "Old Thug is walking away from Jack."
