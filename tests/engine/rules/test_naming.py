import pytest

from engine.base import library
from engine.model.seats import Seat
from engine.referee.view import staged
from engine.registry import PRESETS
from engine.table.session import LineSeat
from tests.support import SKIRMISH, refusal, send, table_of


@pytest.mark.parametrize("preset", PRESETS)
def test_a_rename_in_mid_round_keeps_cards_turn_seat_and_standing_answers(preset) -> None:
    table = table_of(f'{SKIRMISH}preset = "{preset}"', "stat Jack initiative 30", "hand Troll Jack", "start")
    table.send("Jack: always defence none")
    seat = LineSeat(table, Seat("Jack"))
    before = seat.send("look")["state"]
    send(table, "edit Jack name Jacques", "edit Troll name Jack")
    after = seat.send("look")["state"]
    renamed = {"Jack": "Jacques", "Troll": "Jack"}
    assert after["figures"] == {renamed.get(name, name): each for name, each in before["figures"].items()}
    assert after["acting"] == [renamed.get(name, name) for name in before["acting"]]
    assert table.seat("Jacques") == seat.seat and table.figures_of(seat.seat) == ("Jack", "Troll")
    assert staged(table.view()).standing == {table.fight.names["Jacques"]: {"defence": "none"}}


def test_a_figure_that_would_hang_off_the_map_is_refused_under_fog_too() -> None:
    assert "doesn't fit" in refusal(table_of(SKIRMISH, "fog on"), "add Troll I5")


def test_a_stranger_in_the_next_encounter_inherits_no_settings_of_a_renamed_foe() -> None:
    table = table_of(library.sample("docks").read_text(encoding="utf-8"), "edit Thug name Brute")
    send(table, "auto Brute", "Brute: always defence none", "load docks")
    assert not table.pilot.piloted and not table.history.standing["Thug"]["defence"]
