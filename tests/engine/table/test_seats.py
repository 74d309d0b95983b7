"""Who may do what at a shared table."""

import pytest

from engine import Refusal
from engine.model.seats import GM_SEAT, Seat
from engine.table.session import LineSeat
from engine.table.table import Outcome, Table
from tests.support import SKIRMISH, encounter_file, refusal, send, table_of
from tests.support.screen import Bench

JACK, MIRA, WATCH = Seat("Jack"), Seat("Mira"), Seat("watch")
JACKS_TURN = ("deal Jack KS", "deal Mira KH", "deal Old 3S", "deal Troll 2S", "start")
THUGS_TURN = ("deal Jack 2S", "deal Mira 2H", "deal Old KS", "deal Troll 3S", "start")


def error(table, seat, line):
    return LineSeat(table, seat).send(line)["error"]


def heard(table, seat):
    return " ".join(LineSeat(table, seat).report(Outcome(table.history.entries, []))["log"])


@pytest.mark.parametrize("seat", [MIRA, WATCH], ids=str)
def test_a_player_commands_only_their_own_figures(seat):
    table = table_of()
    for line in ("Jack: move A2", "Troll: prone", "Jack: always defence none", "GM: always reward token"):
        assert "not yours" in error(table, seat, line)
    for line in ("start", "damage Troll 1", "hide Jack", "hand Jack Mira", "fog on", "reveal A1", "fall back", "redo"):
        assert error(table, seat, line) == "Only the GM can do that."
    assert not table.history.entries


def test_dice_are_the_gms_unless_the_table_rolls_its_own():
    assert error(table_of(), JACK, "dice 6 6") == "Only the GM can do that."
    real = table_of(SKIRMISH + 'dice = "table"\n')
    assert not error(real, JACK, "dice 6 6") and error(real, JACK, "Mira: dice 1")


def test_a_handed_figure_is_known_and_commanded_and_stays_handed(tmp_path):
    table = Table.open(encounter_file(tmp_path), keep=True)
    assert not table.view(JACK).knows("Troll") and "Spectators" in refusal(table, "hand Troll watch")
    send(table, "hand Troll Jack", "hand Mira GM")
    table.close()
    table = Table.open(table.path)
    assert table.view(JACK).knows("Troll") and not table.view(MIRA).knows("Troll")
    assert not error(table, JACK, "Troll: prone") and error(table, MIRA, "Mira: prone")
    table.close()


def test_a_player_undoes_only_their_own_last_step_that_showed_nothing():
    table = table_of()
    table.send("move A2", JACK)
    table.send("say oops", MIRA)
    assert error(table, MIRA, "undo") and not error(table, JACK, "undo")
    assert table.fight is table.history.first
    table.send("move A2", JACK)
    table.send("prone", MIRA)
    assert error(table, JACK, "undo")
    table.send("test agility", JACK)
    assert error(table, JACK, "undo") and not error(table, GM_SEAT, "undo")


@pytest.mark.parametrize(("lines", "step"), [(["hide Old"], "move B1"), (["fog on"], "move H1")], ids=str)
def test_a_step_that_found_something_is_final(lines, step):
    table = table_of(SKIRMISH, *lines)
    table.send(step, JACK)
    assert "Ask the GM" in error(table, JACK, "undo")


def test_next_waits_for_a_player_who_is_there_and_next_all_does_not():
    table = table_of(SKIRMISH, *JACKS_TURN)
    table.sit(JACK)
    send(table, "next")
    assert table.view().acting == ("Jack",) and "`next all`" in refusal(table, "next")
    for lines in ([("next all", GM_SEAT)], [("away", JACK), ("next", GM_SEAT)]):
        for line, seat in lines:
            table.send(line, seat)
        assert table.view().acting == ("Old Thug",)
        send(table, "undo")


def test_a_prompt_is_its_owners_and_the_gms_and_others_see_whom_it_waits_for():
    table = table_of(SKIRMISH, *THUGS_TURN, "Old: attack Jack")
    assert table.view(MIRA).awaited == ("Jack",) and error(table, MIRA, "answer dodge")
    for seat in (JACK, GM_SEAT):
        assert not error(table, seat, "answer dodge")
        send(table, "undo")
    send(table, "fall back")
    assert not table.fight.prompt and "Nothing" in refusal(table, "fall back")


@pytest.mark.parametrize("gm_there", [True, False])
def test_an_absent_players_question_goes_to_the_gm_or_is_not_asked(gm_there):
    table = table_of(SKIRMISH, *THUGS_TURN, "hand Old Mira")
    for seat in (MIRA, GM_SEAT)[: 1 + gm_there]:
        table.sit(seat)
    table.send("Old: attack Jack", MIRA)
    assert bool(table.fight.prompt) == gm_there


def aiming():
    bench = Bench(table_of(SKIRMISH, *JACKS_TURN), JACK)
    bench.press("a")
    assert bench.ui.mode.intent().target == "Old Thug"
    return bench, bench.ui.table


def test_chat_and_unrelated_moves_do_not_spoil_an_aim():
    bench, table = aiming()
    for line in ("say go on", "roll 2d6", "point A1", "move A4"):
        table.send(line, MIRA)
    send(table, "damage Troll 1")
    bench.press("enter")
    assert not bench.ui.message and table.history.done[-1].line.seat == "Jack"


@pytest.mark.parametrize(("change", "what"), [("place Old A1", "The target"), ("stat Jack agility 6", "The roll")])
def test_a_changed_aim_is_refused_once_with_the_reason(change, what):
    bench, table = aiming()
    send(table, change)
    bench.press("enter")
    assert bench.ui.message.startswith(f"{what} has changed") and table.history.done[-1].line.seat == "GM"
    bench.press("enter")
    assert table.history.done[-1].line.seat == "Jack"


def test_an_aim_is_refused_once_the_turn_has_gone():
    table = table_of(SKIRMISH, *JACKS_TURN)
    aimed = table.view(JACK).preview(command := table.view(JACK).parse("attack Old"))
    send(table, "next all")
    with pytest.raises(Refusal):
        table.submit(command, JACK, aimed)


def test_whispers_and_secret_rolls_reach_only_their_seats():
    table = table_of()
    table.send("whisper Mira psst", JACK)
    table.send("secret 1d2+700", MIRA)
    table.send("secret 1d2+800")
    got = {seat.name: [word in heard(table, seat) for word in ("psst", "700", "800")] for seat in (JACK, MIRA, GM_SEAT)}
    assert got == {"Jack": [True, False, False], "Mira": [True, True, False], "GM": [False, True, True]}
    assert not heard(table, WATCH) and not table.history.done


def test_pointing_marks_the_cell_on_every_screen():
    table = table_of()
    benches = [Bench(table, seat) for seat in (GM_SEAT, MIRA, WATCH)]
    table.send("point C4", JACK)
    for bench in benches:
        bench.do(lambda: None)
        assert bench.ui.pointed == (2, 3) and (2, 3) in bench.marks and "Jack points at C4" in bench.text
