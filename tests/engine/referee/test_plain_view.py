"""A seat's view is plain data that could cross a wire."""

import msgspec
import pytest

from engine.model import Seat
from engine.referee import View
from engine.registry import PRESETS
from engine.saves import codec
from tests.support import SKIRMISH, table_of


def shown(view: View) -> list[object]:
    figures = [(view.look(who), view.gauges(who), view.panels(who), view.brief(who)) for who in view.fight.figures]
    return [view.acting, view.awaited, view.count, view.pool, view.labels, view.lessons, figures]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seat", ["GM", "Jack", "watch"])
def test_a_view_shows_the_same_after_a_trip_through_json(preset: str, seat: str) -> None:
    table = table_of(f'{SKIRMISH}preset = "{preset}"', "fog on", "Mira: always defence none", "start")
    view = table.view(Seat(seat))
    sent = msgspec.json.decode(msgspec.json.encode(view))
    fight = codec.decode_fight(msgspec.json.encode(sent["fight"]))
    received = View(**sent | {"seat": Seat(*sent["seat"]), "fight": fight})
    assert msgspec.json.encode(shown(received)) == msgspec.json.encode(shown(view))
    assert received.standing_answer("Mira", "defence") == "none"
