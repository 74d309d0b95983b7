"""The turn orders and the autopilot go by ids, and show names and catalogued words."""

import pytest

from engine.autopilot import pilot
from engine.base.language import speaking
from engine.content import encounter
from engine.model.display import CardRow, Columns, Note
from engine.narration.sentences import narrate, reasoned
from engine.referee.view import staged
from engine.table.table import Table
from tests.support import SKIRMISH, scrambled
from tests.support.pseudo import bypassed, pseudo

ORDERS = ("cards", "points", "turns", "sides")
OWN_WORDS = ("Jack", "Mira", "Old", "Thug", "Troll", "great", "axe")


def played(order: str, renamed: bool) -> Table:
    fight = encounter.parse(f'{SKIRMISH}order = "{order}"', "fight.toml")
    table = Table(scrambled(fight) if renamed else fight, 1)
    table.send("start")
    return table


def shown(table: Table) -> list[str]:
    """What the order shows and the autopilot says, at each of a fight's first moves."""
    texts = []
    for _ in range(30):
        play = staged(table.view())
        count = play.order.count(play)
        texts += [*count.stops, count.next]
        for who in table.fight.figures:
            texts.append(play.order.brief(play, who, True))
            for panel in play.order.panels(play, who, True):
                assert isinstance(panel, CardRow | Columns | Note)
                texts += [panel.label, getattr(panel, "text", ""), *getattr(panel, "names", ())]
        if proposal := pilot.propose(table.fight, table.fight.figures):
            texts.append(reasoned(table.fight.named(proposal.who), proposal.reason))
            table.carry_out(proposal)
    return list(map(str, texts))


@pytest.mark.parametrize("order", ORDERS)
def test_ids_change_nothing_that_is_shown(order: str) -> None:
    plain, renamed = tables = played(order, False), played(order, True)
    assert shown(renamed) == shown(plain)
    logs = [[narrate(event).text for entry in each.history.entries for event in entry.events] for each in tables]
    assert logs[0] == logs[1]


@pytest.mark.parametrize("order", ORDERS)
def test_every_word_comes_from_the_catalogue(order: str) -> None:
    with speaking(pseudo()):
        assert not bypassed(" ".join(shown(played(order, True))), OWN_WORDS)
