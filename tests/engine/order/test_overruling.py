"""Haste on any action, the GM's hand in the cards, ambushes, and what the log explains."""

import pytest

from engine.order.cards.deck import DECK, Cards, Holding
from engine.referee.view import staged
from engine.table.table import Table
from tests.support import SKIRMISH, log_of, refusal, send, table_of
from tests.support.invariants import check_cards

DEAL = ("deal Jack KS 9S 4S", "deal Mira 3S", "deal Old QH 8H 2H", "deal Troll", "start")
NOTHING = ("deal Jack", "deal Mira", "deal Old", "deal Troll")


def held(table: Table, who: str = "Jack") -> Holding:
    check_cards(table)
    return staged(table.view()).part(Cards).of(who)


def values(table: Table, who: str = "Jack") -> dict[str, int]:
    return table.fight.figures[who].values


@pytest.mark.parametrize(
    ("action", "cost"),
    [
        *((action, "half a card: K♠") for action in ("prone", "observe", "emerge", "run B3")),
        *((action, "1 card: K♠") for action in ("defend", "dive C3", "rest")),
    ],
)
def test_P5_any_action_on_cards_is_hasted_for_a_token(action: str, cost: str) -> None:
    table = table_of(SKIRMISH + 'combat = "grit"', *DEAL)
    assert str(table.view().preview(table.view().parse(f"{action} haste")).cost) == cost
    send(table, f"{action} haste")
    assert (values(table)["tokens"], held(table).owed, held(table).hand[-2:]) == (1, 0, ("9S", "4S"))


def test_P5_two_hasted_small_actions_share_a_card() -> None:
    table = table_of(SKIRMISH, "place Jack B5", *DEAL, "open C5 haste", "close C5 haste")
    assert (held(table).hand, values(table)["tokens"]) == (("9S", "4S"), 2)


@pytest.mark.parametrize(
    ("order", "cost"),
    [("turns", "half the action"), ("sides", "half the main action"), ("points", "0.5 action, leaving 3.5")],
)
def test_P5_a_hasted_defence_under_other_orders(order: str, cost: str) -> None:
    table = table_of(f'{SKIRMISH}order = "{order}"', "stat Jack initiative 30", "start heroes")
    send(table, "set Jack action 4" if order == "points" else "Jack: go")
    assert f"Jack goes on the defensive ({cost})." in log_of(table, "Jack: defend haste")


def test_P5_what_is_free_cannot_be_hasted() -> None:
    assert "costs nothing" in refusal(table_of(SKIRMISH), "Jack: prone haste")
    assert "costs nothing" in refusal(table_of(SKIRMISH, *DEAL, "run B3 haste"), "run A3 haste")
    tempo = table_of(SKIRMISH + 'preset = "tempo"', "stat Jack initiative 30", "start")
    assert "costs nothing" in refusal(tempo, "prone haste")
    assert "penalty tokens" in refusal(table_of(SKIRMISH + 'preset = "cards"', *DEAL), "defend haste")


def test_C24_taking_the_called_card_moves_the_count_on_and_it_can_be_given_back() -> None:
    table = table_of(SKIRMISH, *DEAL, "take Jack KS")
    assert table.view().acting == ("Old Thug",)
    send(table, "give Jack KS QS 5D")
    assert (held(table).sleeve, held(table).hand) == (("KS",), ("QS", "9S", "5D", "4S"))
    assert set(table.view().acting) == {"Jack", "Old Thug"}
    send(table, "take Jack KS")
    assert held(table).sleeve == ()


def test_C24_refusals_name_the_cure() -> None:
    table = table_of(SKIRMISH, *DEAL, "stack Mira 5C", "hide Troll")
    assert "Old Thug holds QH" in refusal(table, "give Jack 6C QH")
    assert "Jack holds 6C" in refusal(table, "give Jack 6C 6C")
    assert "promised" in refusal(table, "give Jack 5C")
    assert "`reveal`" in refusal(table, "give Troll 6C")
    assert "holds KS 9S 4S" in refusal(table, "take Jack 6C")
    assert "`deal`" in refusal(table_of(SKIRMISH), "give Jack 6C")


def test_C24_given_jokers_work_as_drawn_ones() -> None:
    table = table_of(SKIRMISH, *DEAL, "give Jack RJ")
    assert values(table)["edge"] == 3
    send(table, "take Jack RJ", "give Old BJ")
    assert (values(table)["edge"], held(table, "Old Thug").hand) == (2, ("8H", "2H"))
    assert staged(table.view()).part(Cards).reshuffle


def test_C24_a_joker_given_in_the_middle_of_a_deal_lends_one_point() -> None:
    table = table_of(SKIRMISH + 'dice = "table"', *DEAL[:3], "start", "give Jack RJ", "answer 2 2 2 2 2 2")
    assert (table.fight.prompt, values(table)["edge"], table.view().acting) == (None, 3, ("Jack",))


def test_C24_taking_the_last_card_withdraws_full_defence_from_an_open_prompt() -> None:
    table = table_of(SKIRMISH, *DEAL, "pass", "attack Jack")
    assert "full" in table.fight.prompt.choices
    send(table, "take Jack 9S 4S")
    assert "full" not in table.fight.prompt.choices


def test_C24_players_learn_only_how_many_of_a_foes_cards() -> None:
    table = table_of(SKIRMISH, *DEAL)
    assert log_of(table, "take Old 8H", "Jack") == ["The GM takes 1 card from Old Thug."]
    assert log_of(table, "give Old 7H", "Jack") == ["The GM gives Old Thug 1 card."]
    assert log_of(table, "give Jack 6H", "Jack") == ["The GM gives Jack 1 card: 6♥."]


def test_C23_an_ambush_without_a_number_is_rolled() -> None:
    dice = ("Jack: dice 5 5 5 2 2 2 2 2 2", "Mira: dice 2 2 2 2 2 2", "Old: dice 5 2 2 2 2 2 2 2")
    table = table_of(SKIRMISH, *DEAL, "hide Troll", *dice, "surprise foes")
    assert held(table, "Old Thug").hand == ("2H",)
    assert not any("surprised" in mark for figure in table.fight.figures.values() for mark in figure.marks)
    assert "`reveal`" in refusal(table, "surprise Troll")


def test_C23_an_ambush_between_rounds_takes_from_the_next_deal() -> None:
    table = table_of(SKIRMISH, *NOTHING, "start", "surprise Old 1", *DEAL[:4], "next")
    assert held(table, "Old Thug").hand == ("8H", "2H")


@pytest.mark.parametrize("order", ["turns", "points"])
def test_T5_a_figure_ambushed_in_mid_fight_cannot_defend(order: str) -> None:
    table = table_of(f'{SKIRMISH}order = "{order}"', "stat Old initiative 9", "stat Jack initiative 8", "hide Troll")
    send(table, "stat Mira initiative 1", "start", "surprise Jack", "Old: attack Jack mod -20")
    assert table.fight.prompt is None
    send(table, "undo", "undo", "Old: attack Jack mod -20")
    assert table.fight.prompt.kind == "defence"


def test_T5_ambushers_pick_next_once() -> None:
    table = table_of(SKIRMISH + 'preset = "heroic"', "start heroes", "Jack: go", "surprise foes", "pass")
    assert table.view().acting == ("Mira",)
    send(table, "next", "next", "surprise heroes", "next")
    assert table.view().acting == ("Old Thug", "Troll")
    send(table, "next", "next", "next")
    assert (table.fight.round, table.view().acting) == (3, ("Jack", "Mira"))


def test_G4_next_passes_for_one_figure_that_is_acting() -> None:
    table = table_of(SKIRMISH + 'preset = "heroic"', "start heroes")
    assert "Name Jack or Mira" in refusal(table, "next Troll")
    assert "not both" in refusal(table, "next Mira all")
    send(table, "next Mira", "next Old Thug")
    assert table.view().acting == ("Jack",)


def test_C5_the_log_says_why_the_deck_was_shuffled() -> None:
    table = table_of(SKIRMISH, *NOTHING, "deal Mira BJ", "start", *NOTHING)
    assert "The deck is shuffled, because the black joker came up this round." in log_of(table, "next")
    send(table, *NOTHING, f"deal Jack {' '.join(DECK[1:-1])}", "next", f"take Jack {' '.join(DECK[1:-1])}")
    assert "The deck is shuffled, because it ran out of cards." in log_of(table, "next")


def test_C5_the_next_fight_has_a_fresh_deck() -> None:
    table = table_of(SKIRMISH, *DEAL, "sleeve", "stack Mira AS", "end")
    assert staged(table.view()).part(Cards) == Cards()


@pytest.mark.parametrize("order", ["turns", "points"])
def test_T1_the_log_says_what_broke_a_tie_and_players_hear_only_of_heroes(order: str) -> None:
    def ties(seat: str, *lines: str) -> list[str]:
        even = (f"stat {name} initiative 7" for name in ("Jack", "Mira", "Old", "Troll"))
        table = table_of(f'{SKIRMISH}order = "{order}"', *even, *lines)
        return [line for line in log_of(table, "start", seat) if " tie " in line]

    heroes = "Jack and Mira tie on initiative 7: higher reaction goes first."
    assert ties("Jack") == ties("Jack", "stat Old initiative 2") == [heroes]
    assert ties("GM") == [
        "Jack, Old Thug, Mira and Troll tie on initiative 7: reaction decides, then the file's order."
    ]
    assert ties("GM", "stat Old initiative 2", "stat Troll initiative 3") == [heroes]
    assert ties("GM", "stat Jack initiative 9", "hide Old") == [
        "Mira and Troll tie on initiative 7 and on reaction: they go in the file's order."
    ]


@pytest.mark.parametrize(("faces", "tied"), [("5 2", True), ("5 5", False)])
def test_D2_the_log_says_when_the_defender_wins_a_tie(faces: str, tied: bool) -> None:
    table = table_of(SKIRMISH, *DEAL, "Jack: dice 5" + " 2" * 20, f"Old: dice {faces}" + " 2" * 20)
    log = log_of(table, "attack Old with sabre")
    assert "Jack misses Old Thug." in log
    assert ("The hits are equal, and a tie goes to the defender." in log) == tied
