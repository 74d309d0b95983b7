"""The log's entries, and the ending."""

from pathlib import Path

import pytest

from engine.model import GM_SEAT, Seat
from engine.saves import save
from engine.table import Chronicle, Replay, Table, gist
from tests.support import encounter_file, log_of, refusal, send, table_of
from tests.support.screen import Bench, Screen, row_text, sample
from tui.modes.ending import Ending

DUEL = '''
[rules]
order = "turns"
combat = "hits"
[map]
grid = """
......
"""
[[figure]]
name = "Ann"
side = "heroes"
at = "A1"
weapons = [{ name = "axe", skill = 40, damage = 3 }]
[[figure]]
name = "Orc"
side = "foes"
at = "B1"
weapons = [{ name = "club", skill = 1, damage = 1 }]
'''


def flown(name: str, steps: int = 400) -> Table:
    table = sample(name, "pace approve", "auto heroes on", "auto foes on", "start", seed=3)
    while not table.fight.decided and len(table.history.done) < steps:
        table.pilot.fly(proposal) if (proposal := table.pilot.proposal()) else table.send("next")
    return table


def asked() -> Table:
    """Orc is to answer Ann's attack."""
    table = table_of(DUEL, "Orc: always defence ask", "start")
    if "Ann" not in table.view().acting:
        send(table, "pass")
    send(table, "Ann: attack Orc")
    assert table.fight.prompt
    return table


def log_text(bench: Bench) -> list[str]:
    return [row_text(row).strip() for row in bench.ui.log.rows(70, 13)]


@pytest.mark.parametrize("name", ["docks", "ford", "glasshouse", "ratking"])
def test_every_known_event_is_in_one_entry_and_every_fall_stands_out(name: str) -> None:
    table = flown(name, 45)
    for seat in (GM_SEAT, Seat(next(each.id for each in table.fight.figures.values() if each.hero))):
        known = [event for entry in table.history.entries for event in table.events_for(seat, entry)]
        passages = list(Chronicle(table, seat).latest_first())
        assert sorted(repr(event) for each in passages for event in each.events) == sorted(map(repr, known))
        falls = [event for event in known if event.kind.startswith("status.") and event.kind != "status.ok"]
        assert sum(len(gist(each).falls) for each in passages) == len(falls)
        assert not any("{" in repr(gist(each)) for each in passages)
        assert all(each.style == "round" for each in passages if "cards.drawn" in {e.kind for e in each.events})


def test_an_attack_is_one_entry_across_a_prompt_talk_and_an_undone_answer() -> None:
    table = asked()
    send(table, "say Duck!", "answer dodge", "undo", "answer none")
    undo, undone, talk, attack, *_ = (p for p in Chronicle(table, GM_SEAT).latest_first() if p.style != "heading")
    assert (undo.style, undone.undone, talk.style, attack.undone) == ("undo", True, "talk", False)
    assert [event.kind for event in attack.events].count("roll.attack") == 1
    assert sum(row.endswith("undone") for row in log_text(Bench(table))) == 2  # the blow, and the victory
    blow = next(event for event in attack.events if event.kind == "damage")
    assert gist(attack)[:2] == ("Ann", "strikes Orc")
    assert gist(attack).outcome[0] == ("harm", f"{blow.secrets['amount']} physical")
    seen = next(each for each in Chronicle(table, Seat("Ann")).latest_first() if each.place[0] == attack.place[0])
    assert "physical" not in str(gist(seen).outcome)


def test_only_the_end_of_a_long_log_is_read(monkeypatch: pytest.MonkeyPatch) -> None:
    table, read = table_of(DUEL, *["say Hello"] * 200), []
    events_for = table.events_for
    monkeypatch.setattr(table, "events_for", lambda seat, entry: read.append(entry) or events_for(seat, entry))
    assert "“Hello”" in Bench(table).text and len(read) < 10


def test_an_entry_opens_by_click_and_by_key() -> None:
    send(table := asked(), "answer none")
    bench = Bench(table, size=(100, 40))
    assert "with the axe" not in bench.text
    bench.click("strikes Orc")
    assert "Ann strikes at Orc with the axe" in bench.text and "Ann attacks:" in bench.text
    bench.press("enter")
    assert "with the axe" not in bench.text
    bench.press("escape", "L", "a")
    assert "with the axe" in bench.text


def test_a_killing_blow_is_not_called_a_wound() -> None:
    table = table_of(DUEL, "start")
    assert log_of(table, "damage Orc 7")[0] == "Orc takes 7 physical damage (badly hurt)."
    assert log_of(table, "damage Orc 50")[:2] == ["Orc takes 50 physical damage.", "Orc is dead."]
    assert "† Orc is dead." in log_text(Bench(table))[-2]


def test_an_area_is_not_called_lost_because_one_in_it_has_died() -> None:
    table = flown("ratking", 30)
    areas = [each for each in Chronicle(table, GM_SEAT).latest_first() if each.head.kind == "use.area"]
    assert areas and not any(event.kind == "lost" for each in areas for event in each.events)


def test_the_reckoning_counts_what_stands_and_keeps_a_foes_numbers() -> None:
    table = asked()
    send(table, "answer none", "undo", "answer none")
    dealt = table.fight.figures["Orc"].values["physical"]
    ann, orc = (reckoning := Chronicle(table, GM_SEAT).reckoning()).shares
    assert (reckoning.winner, reckoning.rounds) == ("heroes", 1)
    assert (ann.blows, ann.dealt.known, ann.felled, orc.taken.known) == (1, dealt, 1, dealt)
    assert ann.best and str(ann.best.words) == f"{dealt} to Orc (axe)"
    ann, orc = Chronicle(table, Seat("Ann")).reckoning().shares
    assert (str(ann.dealt), ann.felled, str(orc.taken)) == ("?", 1, "?")


def test_the_ending_shows_once_and_blocks_nothing() -> None:
    table = table_of(DUEL, "start")
    gm, player = Bench(table), Bench(table, Seat("Ann"))
    gm.command("damage Orc 50")
    player.do(lambda: None)
    assert "The heroes win" in gm.text and "The heroes win" in player.text
    assert gm.offers("try again") and player.offers("replay") and not player.offers("try again")
    gm.command("heal Ann 1")
    assert table.history.done[-1].line.command.startswith("heal") and not isinstance(gm.ui.mode, Ending)
    gm.press("F", "enter")
    assert table.fight.phase == "ended" and isinstance(gm.ui.mode, Ending)
    gm.press("n", *"ford", "enter")
    assert table.fight.phase == "setup" and "Orc" not in table.fight.figures


def test_trying_again_is_a_saved_step_that_undo_takes_back(tmp_path: Path) -> None:
    table = Table.open(encounter_file(tmp_path, DUEL), 1, path := tmp_path / "fight.jsonl")
    assert "has not begun" in refusal(table, "retry")
    before, bench = table.fight, Bench(table)
    send(table, "start", "damage Orc 50")
    won = table.fight
    bench.do(lambda: None)
    bench.press("t")
    assert table.fight == before == save.read(path).history.fight
    bench.press("u")
    assert table.fight == won == save.read(path).history.fight
    table.close()


@pytest.mark.parametrize("key", ["q", "escape"])
def test_a_replay_of_the_fight_leads_back_to_the_table(key: str) -> None:
    table = table_of(DUEL, "start", "damage Orc 50")
    with Screen(table) as screen:
        screen.press("F", "r")
        assert isinstance(screen.ui.table, Replay) and screen.ui.view.fight.phase == "setup"
        screen.press("end", key)
        assert screen.ui.table is table and "The heroes win" in screen.text
