"""Section Q, under every turn order and combat system."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any
from zlib import crc32

import pytest

from engine import Refusal
from engine.kernel.command import Command, FigureCommand
from engine.kernel.syntax import write
from engine.model.seats import Seat
from engine.narration.sentences import narrate
from engine.order.cards.deck import DECK, Cards
from engine.referee import report, seat_odds
from engine.referee.view import staged
from engine.registry import COMBATS, ORDERS
from engine.saves import save
from engine.table.table import Table
from tests.support import encounter_file, log_of, refusal, send, table_of
from tests.support.invariants import check_no_dead_end, check_telling, check_waiting
from tests.support.player import RandomPlayer, rule_sets

RATS = ["Ash", "Bur", "Cob"]
every_order = pytest.mark.parametrize("order", ORDERS)
every_combat = pytest.mark.parametrize("combat", COMBATS)


def figure(name: str, side: str, at: str, more: str = "", stats: str = "initiative = 3") -> str:
    return f"""[[figure]]
name = "{name}"
side = "{side}"
at = "{at}"
stats = {{ {stats} }}
weapons = [
  {{ name = "teeth", roll = "1d20+30", damage = 2 }},
  {{ name = "bomb", kind = "ranged", roll = "d20+30", damage = 25, range = 3, area = {{ shape = "burst", size = 1 }} }},
]
{more}
"""


def rats(rules: str, minion: bool = True, more: str = "") -> str:
    rat = f'squad = "Rats"\nminion = {str(minion).lower()}'
    return (
        '[map]\ngrid = """\n' + "............\n" * 4 + '"""\n'
        + figure("Jack", "heroes", "A2", stats="initiative = 7, health = 90, stamina = 90")
        + figure("Ash", "foes", "B2", rat)
        + figure("Bur", "foes", "B1", rat, "initiative = 9, reaction = 6")
        + figure("Cob", "foes", "H2", rat)
        + figure("Dun", "foes", "L4", f"{rat}\nhidden = true")
        + f"{more}[rules]\n{rules}\n"
    )  # fmt: skip


def begun(order: str, combat: str = "target", *lines: str) -> Table:
    """It is the squad's turn, and Jack's is next."""
    table = table_of(rats(f'order = "{order}"\ncombat = "{combat}"'))
    send(table, *(["deal Rats KS 5S 4S", "deal Jack QS"] if order == "cards" else []), "start foes", *lines)
    return table


def state(table: Table, seat: str = "GM") -> dict[str, Any]:
    return report.state(table.view(Seat(seat)))


def acting(table: Table) -> list[str]:
    return sorted(state(table)["acting"])


def dead(table: Table) -> list[str]:
    return [each.name for each in table.fight.figures.values() if each.status == "dead"]


def measure(table: Table) -> int:
    return table.view().gauges("Ash")[0].full


@every_order
def test_Q1_members_act_in_any_order_until_all_have_passed(order: str) -> None:
    table = begun(order)
    assert acting(table) == RATS
    send(table, "Cob: move G2", "Ash: pass", "Cob: move F2", "Cob: pass")
    assert acting(table) == ["Bur"] and "Ash" in refusal(table, "Ash: move C2")
    send(table, "Bur: pass")
    assert acting(table) == ["Jack"]


@every_order
@pytest.mark.parametrize("line", ["Rats: pass", "rats : pass", "next", "next Rats"])
def test_Q1_one_line_passes_for_all_and_one_undo_takes_it_back(order: str, line: str) -> None:
    table = begun(order, "target", line)
    assert acting(table) == ["Jack"]
    assert "No member of Rats can do that." in refusal(table, "Rats: pass")
    send(table, "undo")
    assert acting(table) == RATS


@every_order
@pytest.mark.parametrize("line", ["hide Bur", "remove Bur", "set Bur health 0"])
def test_Q1_the_turn_goes_on_without_the_best_member(order: str, line: str) -> None:
    table = begun(order, "target", line)
    assert acting(table) == ["Ash", "Cob"]
    send(table, "Rats: pass")
    assert acting(table) == ["Jack"]


@every_order
def test_Q1_a_revealed_member_goes_with_its_squad(order: str) -> None:
    assert acting(begun(order, "target", "reveal Dun")) == [*RATS, "Dun"]
    assert acting(begun(order, "target", "Rats: pass", "reveal Dun", "Jack: pass")) != ["Dun"]


@pytest.mark.parametrize("order", ["turns", "cards"])
def test_Q1_only_the_best_member_rolls(order: str) -> None:
    text = rats(f'order = "{order}"').replace("initiative = 9, ", "").replace("initiative = 3", "")
    events = table_of(text).send("start").entries[0].events
    assert [event.who for event in events if event.roll and event.who != "Jack"] == ["Bur"]


def test_Q1_a_squad_delays_and_goes_as_one() -> None:
    table = begun("turns", "target", "Ash: delay")
    assert acting(table) == ["Jack"]
    send(table, "Rats: go")
    assert acting(table) == RATS
    send(table, "Cob: move G2")
    assert "can no longer delay" in refusal(table, "Ash: delay")


def test_Q1_each_member_spends_the_one_hand_for_itself() -> None:
    table = begun("cards", "target", "Ash: act complex", "Bur: sleeve", "Cob: pass")
    held = {name: (each["hand"], each["sleeve"]) for name, each in state(table)["figures"].items() if name in RATS}
    assert held == {"Ash": (["4S"], []), "Bur": (["4S"], ["KS", "5S"]), "Cob": (["5S", "4S"], [])}
    send(table, "take Rats 4S", "give Rats 2H")
    assert [state(table)["figures"][name]["hand"] for name in RATS] == [["2H"], ["2H"], ["5S", "2H"]]
    check_deck(table)


@pytest.mark.parametrize(
    "dice", [("Jack: dice 6 6 6 6", "Ash: dice 2 2 2 2 2 2"), ("Jack: dice 2 2 2 2", "Ash: dice 6 6")]
)
def test_Q1_the_next_member_obeys_once_an_interception_is_over(dice: tuple[str, str]) -> None:
    table = table_of(rats('order = "cards"\ncombat = "target"'), "deal Jack AS", "deal Rats KS", "start", "sleeve")
    send(table, *dice, "Rats: attack Jack with teeth", "answer intercept")
    assert acting(table) == ["Jack"] and state(table)["figures"]["Bur"]["hand"] == ["KS"]
    send(table, "Jack: act simple")
    assert state(table)["figures"]["Jack"]["health"] == 86


def test_Q1_a_squad_command_goes_on_through_prompts_and_a_reopening(tmp_path: Path) -> None:
    source, path = encounter_file(tmp_path, rats('preset = "tempo"')), tmp_path / "fight.jsonl"
    with closing(Table.open(source, 1, path)) as table:
        send(table, "start", "Jack: always defence ask", "Rats: attack Jack with teeth")
        assert table.fight.prompt.attack.who == "Ash"
    with closing(Table.open(path)) as table:
        send(table, "answer none")
        assert table.fight.prompt.attack.who == "Bur"
        assert "Cob can't obey, and is skipped." in log_of(table, "answer none")


@every_order
def test_Q1_sent_to_a_cell_each_gets_as_near_as_it_can(order: str) -> None:
    table = begun(order, "target", "Rats: move C3")
    at = {name: each.at for name, each in table.fight.figures.items()}
    assert at["Ash"] == (2, 2) and at["Bur"] in ((1, 1), (2, 1), (1, 2)) and at["Cob"][0] < 7 and at["Dun"] == (11, 3)


def test_Q1_completion_preview_and_standing_answers() -> None:
    table = begun("turns", "hits")
    assert "Rats:" in table.view().complete("Ra")[1]
    assert table.view().complete("Rats: attack Jack with te")[1] == ["teeth"]
    for line in ("preview Rats: attack Jack with teeth", "Rats: preview attack Jack with teeth"):
        assert "Of Rats, Ash and Bur can obey." in table.send(line).reply[0]
    send(table, "Rats: always defence none", "surprise Rats", "auto Rats")
    assert table.history.standing.keys() == table.pilot.piloted == {*RATS, "Dun"}
    assert "no command for a squad" in refusal(table, "Rats: end")


def test_Q1_a_player_commands_only_the_members_in_their_hands() -> None:
    table = begun("turns")
    with pytest.raises(Refusal, match="not yours"):
        table.send("Rats: pass", Seat("Jack"))
    send(table, "hand Bur Jack", "hand Cob Jack")
    table.send("Rats: move D3", Seat("Jack"))
    table.send("Rats: pass", Seat("Jack"))
    assert acting(table) == ["Ash"] and table.fight.figures["Cob"].at != (7, 1)


@every_order
def test_Q1_players_learn_nothing_of_unseen_members(order: str) -> None:
    def seen(*first: str) -> object:
        table = begun(order, "target", *first)
        told = [log_of(table, line, "Jack") for line in ("damage Ash 1", "Rats: attack Jack with teeth", "Rats: pass")]
        view = table.view(Seat("Jack"))
        return told, view.fight, view.looks, view.count, view.complete("")

    assert seen() == seen("remove Dun") == seen("damage Dun 3")


def test_Q1_a_squad_that_is_all_hidden_is_never_named() -> None:
    table = table_of(rats(""), "hide Ash", "hide Bur", "hide Cob")
    for line in ("auto Rats", "heal Rats 1d6", "surprise Rats", "Rats: move D3", "undo", "deal Rats AS"):
        assert log_of(table, line, "Jack") == []
    with pytest.raises(Refusal, match="There is no figure of that name"):
        table.send("Rats: pass", Seat("Jack"))


@every_order
def test_Q1_an_added_member_joins_in_the_next_round(order: str) -> None:
    table = begun(order, "target", "add Ash D4")
    assert acting(table) == RATS
    while table.fight.round == 1 or "Ash" not in acting(table):
        send(table, "next")
    assert acting(table) == ["Ash", "Ash 2", "Bur", "Cob"]


@every_combat
def test_Q2_damage_adds_up_and_kills_the_struck_and_then_the_nearest(combat: str) -> None:
    table = table_of(rats(f'combat = "{combat}"'))
    full, fresh = measure(table), table.fight.figures["Cob"].values
    send(table, f"damage Cob {full - 1}")
    assert not dead(table) and table.fight.figures["Cob"].values == fresh
    assert [table.view().gauges(name)[0].left for name in RATS] == [1, 1, 1]
    send(table, f"damage Ash {full + 3}")
    assert dead(table) == ["Ash", "Bur"] and table.view().gauges("Cob")[0].left == full - 2
    send(table, "damage Ash 99", "heal Cob 1", "heal Ash 5")
    assert dead(table) == ["Ash", "Bur"] and table.view().gauges("Cob")[0].left == full - 1
    send(table, "damage Cob 99")
    assert dead(table) == RATS
    send(table, "heal Rats full")
    assert not dead(table) and table.view().gauges("Ash")[0].left == full


def test_Q2_an_area_kills_only_those_in_it_and_the_rest_is_lost() -> None:
    table = begun("turns", "target", "Rats: pass", "place Jack E2", "Jack: area B2 with bomb")
    assert dead(table) == ["Ash", "Bur"] and table.view().gauges("Cob")[0].left == measure(table)


def test_Q2_a_called_minion_dies_once_it_has_played() -> None:
    table = begun("cards", "target", "Bur: pass")
    send(table, f"damage Ash {2 * measure(table)}")
    assert dead(table) == ["Bur"]
    send(table, "Ash: attack Jack")
    assert dead(table) == ["Ash", "Bur"] and state(table)["figures"]["Jack"]["health"] == 88


def test_Q2_the_odds_to_drop_count_what_is_pooled() -> None:
    table = begun("turns", "target", "Rats: pass")

    def drop() -> float:
        view = table.view()
        return seat_odds.of_preview(view, view.preview(view.parse("Jack: attack Ash with teeth"))).drop

    assert drop() == 0
    send(table, f"damage Cob {measure(table) - 2}")
    assert drop() == pytest.approx(1)


@every_order
@every_combat
def test_the_autopilot_plays_squads_to_the_end(order: str, combat: str) -> None:
    heroes = "".join(figure(name, "heroes", at, 'squad = "Watch"') for name, at in (("Eve", "A4"), ("Fay", "B4")))
    text = rats(f'order = "{order}"\ncombat = "{combat}"', more=heroes)
    table = table_of(text, "remove Dun", "auto foes", "auto heroes", "start")
    table.pilot.fly_on()
    assert table.fight.decided


def check_deck(table: Table) -> None:
    """Every card is in one place, where a squad's hand is one place."""
    cards, hands = staged(table.view()).part(Cards), dict[str, Counter[str]]()
    for who, held in cards.holdings.items():
        hands[held.squad or who] = hands.get(held.squad or who, Counter()) | Counter(held.cards)
    places = sum(hands.values(), Counter([*cards.deck, *cards.discards]))
    assert places.keys() == set(DECK) and len(set(places.values())) == 1


class SquadPlayer(RandomPlayer):
    """It often gives a member's command to the whole squad."""

    def invent(self) -> Command:
        command, view = super().invent(), self.table.view()
        doer = view.fight.figures.get(command.who) if isinstance(command, FigureCommand) else None
        if doer and doer.squad and self.random.random() < 0.4:
            return view.parse(f"{doer.squad}:{write(command, view.fight).partition(':')[2]}")
        return command


@pytest.mark.parametrize("name", rule_sets())
def test_random_play_with_squads(name: str, tmp_path: Path) -> None:
    seed = crc32(name.encode())
    heroes = "".join(figure(who, "heroes", at, 'squad = "Watch"') for who, at in (("Eve", "A1"), ("Fay", "C2")))
    text = rats(f'{rule_sets()[name]}dice = "{("board", "table")[seed % 2]}"', seed % 3 > 0, heroes)
    with closing(Table.open(encounter_file(tmp_path, text), seed, path := tmp_path / "fight.jsonl")) as table:
        send(table, "start")
        for number in range(60):
            if number % 30 == 0:
                player = SquadPlayer(table, seed + number, corrections=number > 0)
            before, command = table.fight, player.step()
            check_deck(table)
            check_waiting(table)
            check_telling(table)
            after = table.fight
            assert narrate(table.send("undo").entries[0].events[0]).text and table.fight == before, command
            send(table, "redo")
            assert table.fight == after
        assert save.read(path).history.fight == table.fight
        check_no_dead_end(player)
