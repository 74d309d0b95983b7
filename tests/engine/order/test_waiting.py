"""Turns that are put off (T6), and conditions that wait for a turn (G6)."""

from contextlib import closing
from pathlib import Path

import pytest

from engine.autopilot.pilot import propose
from engine.kernel.syntax import write
from engine.model.figure import DEFENDING
from engine.model.seats import Seat
from engine.narration import look
from engine.registry import ORDERS
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, log_of, refusal, send, table_of

TEMPO = SKIRMISH + 'preset = "tempo"'
RANKED = [f"stat {name} initiative {9 - place}" for place, name in enumerate(("Jack", "Old", "Mira", "Troll"))]


@pytest.fixture
def table() -> Table:
    return table_of(TEMPO, *RANKED, "start")


def test_T6_neither_turn_starts_twice() -> None:
    table = table_of(TEMPO, *RANKED, "set Jack tokens 4", "set Old tokens 4", "start", "delay", "go")
    assert table.view().acting == ("Jack",)
    send(table, "act simple", "pass")
    assert table.view().acting == ("Old Thug",)
    assert [table.fight.figures[who].values["tokens"] for who in ("Jack", "Old Thug")] == [2, 2]


def test_T6_a_defence_holds_against_one_who_cuts_in(table: Table) -> None:
    send(table, "pass", "defend", "pass", "next", "next", "next", "delay", "go")
    assert DEFENDING in table.fight.figures["Old Thug"].marks
    send(table, "pass")
    assert DEFENDING not in table.fight.figures["Old Thug"].marks


@pytest.mark.parametrize("deed", ["move A1", "defend"])
def test_T6_a_turn_under_way_is_neither_put_off_nor_cut(table: Table, deed: str) -> None:
    send(table, "delay", deed)
    assert "no longer delay" in refusal(table, "delay")
    assert "under way" in refusal(table, "Jack: go")
    assert "`go`" in refusal(table, "Jack: attack Old")
    assert "not Mira's turn" in refusal(table, "Mira: go")


def test_T6_a_delayed_turn_can_be_taken_once_when_the_round_is_over(table: Table) -> None:
    send(table, "delay", "next", "next", "next", "go", "pass")
    assert "round is over" in refusal(table, "Jack: go")


def test_T6_a_turn_never_taken_is_passed_and_the_order_stays(table: Table) -> None:
    send(table, "condition Jack slowed save", "Jack: dice 9", "delay", "next", "next", "next", "next")
    assert (table.fight.round, table.view().acting, table.fight.figures["Jack"].conditions) == (2, ("Jack",), ())


@pytest.mark.parametrize("lines", [("next Jack",), ("hide Jack", "reveal Jack", "next", "next Jack")])
def test_T6_a_delay_ends_when_the_gm_passes_for_or_hides_the_figure(table: Table, lines: tuple[str, ...]) -> None:
    send(table, "delay", *lines)
    assert "not Jack's turn" in refusal(table, "Jack: go")


def test_T6_the_autopilot_takes_up_a_delayed_turn(table: Table) -> None:
    send(table, "delay")
    assert write(propose(table.fight, {"Jack"}).command, table.fight) == "Jack: go"
    send(table, "defend")
    assert propose(table.fight, {"Jack"}) is None


def test_T6_G6_a_save_holds_a_delay_and_a_waiting_condition(tmp_path: Path) -> None:
    path = tmp_path / "fight.jsonl"
    with closing(Table.open(encounter_file(tmp_path, TEMPO), 1, path)) as table:
        send(table, *RANKED, "start", "condition Troll dazed until Mira", "delay")
    with closing(Table.open(path)) as table:
        table.send("go", Seat("Jack"))
        send(table, "next", "next")
        assert (table.view().acting, table.fight.figures["Troll"].conditions) == (("Mira",), ())


@pytest.mark.parametrize("order", ORDERS)
def test_G6_until_ends_as_that_figures_turn_starts(order: str) -> None:
    deal = ("deal Jack AS", "deal Old KS", "deal Mira QS", "deal Troll JS") * (order == "cards")
    table = table_of(f'{SKIRMISH}order = "{order}"', *RANKED, *deal, "start heroes", "condition Troll dazed until Mira")
    send(table, "next Jack")
    assert table.fight.figures["Troll"].has("dazed")
    send(table, "next Old", "Mira: go")
    assert not table.fight.figures["Troll"].has("dazed")


@pytest.mark.parametrize("fate", ["damage Jack 40", "hide Jack", "remove Jack"])
def test_G6_until_a_turn_that_will_not_come_ends_with_the_round(table: Table, fate: str) -> None:
    send(table, "condition Troll dazed until Jack", fate, "next", "next", "next")
    assert table.fight.phase == "pause" and table.fight.figures["Troll"].has("dazed")
    send(table, "next")
    assert not table.fight.figures["Troll"].has("dazed")


def test_G6_until_follows_a_new_name(table: Table) -> None:
    send(table, "next", "condition Troll dazed until Mira", "edit Mira name Myra")
    assert "dazed until Myra's next turn starts" in look.figure(table.view(), "Troll")
    send(table, "next")
    assert not table.fight.figures["Troll"].has("dazed")


def test_G6_until_never_names_an_unseen_figure_to_a_player(table: Table) -> None:
    send(table, "hide Troll")
    assert log_of(table, "condition Jack dazed until Troll", "Jack") == ["Jack gains a condition: dazed."]
    assert "Troll" not in repr(table.view(Seat("Jack")).fight)
    assert "one duration" in refusal(table, "condition Jack dazed save until Mira")
