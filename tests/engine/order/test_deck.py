"""Rules of the deck that the JSON state doesn't show."""

from collections import Counter

from engine.order.cards.deck import DECK, Cards
from engine.referee.view import staged
from engine.table.table import Table
from tests.support import SKIRMISH, send, table_of

NAMES = ("Jack", "Mira", "Old", "Troll")


def cards_of(table: Table) -> Cards:
    return staged(table.view()).part(Cards)


def next_round(table: Table, *lines: str) -> None:
    while table.fight.phase != "pause":
        send(table, "next")
    send(table, *lines, "next")


def test_C4_the_black_joker_reshuffles_all_but_the_sleeves() -> None:
    nothing = [f"deal {name}" for name in NAMES]
    table = table_of(SKIRMISH, *nothing, "deal Jack AS KS", "deal Mira BJ 5S 4S", "start", "Jack: sleeve")
    next_round(table, *nothing)
    assert set(cards_of(table).deck) == set(DECK) - {"AS", "KS"}


def test_C5_discards_stay_out_until_the_deck_runs_dry() -> None:
    nothing, spent = [f"deal {name}" for name in NAMES], [card for card in DECK if card not in ("BJ", "RJ", "2C")]
    table = table_of(SKIRMISH, *nothing, f"deal Jack {' '.join(spent)}", "start")
    next_round(table, *nothing)
    assert sorted(cards_of(table).discards) == sorted(spent)
    next_round(table, *nothing[1:], "stack Jack 2C", "Jack: dice 5 5 5 5 5 5 5 2 2")
    assert len(cards_of(table).deck) == len(DECK) - 6


def test_C5_a_second_deck_joins_when_one_is_not_enough() -> None:
    most = " ".join(DECK[1:-1])
    table = table_of(SKIRMISH, f"deal Jack {most}", "deal Mira RJ", "stat Troll passes 4", "start")
    cards = cards_of(table)
    held = [card for holding in cards.holdings.values() for card in holding.cards]
    assert Counter([*cards.deck, *cards.discards, *held]) == Counter(DECK * 2)


def test_M10_hiding_and_revealing_again_while_dice_are_awaited_deals_one_hand() -> None:
    lines = (
        "deal Jack 2S",
        "deal Mira",
        "deal Old",
        "hide Troll",
        "start",
        "reveal Troll",
        "hide Troll",
        "reveal Troll",
    )
    table = table_of(f'{SKIRMISH}dice = "table"', *lines, "stack Troll 2H", "answer 2 2 2 2 2 2")
    assert table.fight.prompt is None
    assert cards_of(table).of("Troll").cards == ("2H",)
