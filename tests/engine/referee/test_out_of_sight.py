"""A figure out of sight gives itself away by nothing: not its attacks, its turns, its number or an undo."""

import json
import re
from functools import partial
from random import Random

import pytest

from engine.base import library
from engine.grid.board import OPAQUE
from engine.grid.cells import around
from engine.grid.sight import sees
from engine.model.seats import GM_SEAT, Seat
from engine.model.space import in_contact
from engine.referee.view import staged
from engine.registry import COMBATS, ORDERS, PRESETS
from engine.table.session import LineSeat
from engine.table.table import Outcome, Table
from engine.tools import export
from tests.engine.referee.test_secrecy import known
from tests.support import SKIRMISH, encounter_file, send, table_of
from tests.support.boards import cells_of, random_board
from tests.support.screen import Bench
from tests.support.twins import attempt

ANN, JACK, MIRA, WATCH = map(Seat, ("Ann", "Jack", "Mira", "watch"))
CORNER = '''title = "Corner"
[map]
fog = true
grid = """
.......
#####..
#####..
"""
[[figure]]
name = "Ann"
side = "heroes"
at = "D1"
stats = { initiative = 10, dodge = 2 }
weapons = [{ name = "grenade", range = 10, skill = 6, damage = 3, area = { shape = "burst", size = 2 } }]
'''
DUKE = """[[figure]]
name = "Duke Traitor"
side = "foes"
at = "F3"
stats = { initiative = 20, body = 6 }
weapons = [{ name = "cursed orb", range = 10, skill = 9, damage = 3, area = { shape = "burst", size = 2 } }]
"""
IMP = '[[figure]]\nname = "Imp"\nside = "foes"\nat = "G3"\nstats = { initiative = 1 }\n'
PROBES = ("look", "look Duke", "look F3", "area F1", "move E1", "pass", "answer dodge", "hero surges", "undo")


def corner(*figures, lines=(), **rules):
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.items())
    return table_of(f"{CORNER}{''.join(figures)}[rules]\n{settings}", *lines)


def log(table, seat):
    return LineSeat(table, seat).report(Outcome(table.history.entries, []))["log"]


def everything(table, seat=ANN):
    """All that has reached the seat, and all that it can find out."""
    told = LineSeat(table, seat).report(Outcome(table.history.entries, []))
    return told, known(table, seat, PROBES), export.markdown(table), Bench(table, seat).text


def until_it_acts(table, who):
    while who not in table.view().acting:
        table.send("next all")


def test_a_foe_round_the_corner_is_neither_named_nor_counted():
    script = ("look", "start", "Duke: area F1", "look", "answer dodge", "Duke: pass", "Ann: area F1", "look")
    seat = LineSeat(corner(DUKE, preset="tempo"), viewer=ANN)
    replies = [seat.send(line) for line in script]
    assert not [word for word in ("Duke", "Traitor", "orb") if word in json.dumps(replies)]
    assert replies[3]["log"][-1].startswith("Ann is attacked from out of sight. Ann answers dodge")
    assert (replies[6]["log"], replies[6]["rolls"]) == (["Ann aims a burst at F1 with the grenade (the action)."], [])


@pytest.mark.parametrize("preset", PRESETS)
def test_who_attacks_from_out_of_sight_and_with_what_stays_secret(preset):
    armed = DUKE.replace("damage = 3", "damage = 3, against = { dodge = 1 }")
    other = armed.replace("Duke Traitor", "Duke Other").replace("cursed orb", "firepot").replace("body = 6", "body = 2")
    tables = [corner(foe, preset=preset) for foe in (armed, other)]
    for table, card in zip(tables, ("AS", "KH"), strict=True):
        send(table, *[f"deal Duke {card}", "deal Ann 2S"] * (table.fight.rules.order == "cards"), "start")
        until_it_acts(table, list(table.fight.figures)[1])
        send(table, "Duke: dice " + "2 " * 30, "Duke: area F1")
    assert everything(tables[0]) == everything(tables[1])
    while tables[0].fight.prompt:
        for table in tables:
            table.send(f"answer {table.fight.prompt.choices[0]}", ANN)
        assert everything(tables[0]) == everything(tables[1])
    assert any("cursed orb" in line for line in log(tables[0], GM_SEAT))


@pytest.mark.parametrize("combat", COMBATS)
@pytest.mark.parametrize("others", [DUKE, DUKE + IMP, DUKE + "hidden = true\n"], ids=["one", "two", "hidden"])
def test_an_area_tells_nothing_of_those_caught_out_of_sight(combat, others):
    alone = CORNER.replace("initiative = 10", "initiative = 30").replace("D1", "C1")
    rules = f'[rules]\norder = "turns"\ncombat = "{combat}"\n'
    tables = [table_of(alone + foes + rules, "start") for foes in ("", others)]
    for table in tables:
        table.send("area F1", ANN)
    assert everything(tables[0]) == everything(tables[1])
    assert any(line.startswith("Ann attacks") for line in log(tables[1], GM_SEAT))


def test_real_dice_against_a_foe_out_of_sight_are_the_gms_to_roll():
    text = CORNER.replace("initiative = 10", "initiative = 30").replace('at = "D1"', 'at = "C1"\ndice = "table"')
    table = table_of(f'{text}{DUKE}[rules]\npreset = "tempo"\n', "start")
    table.sit(ANN)
    table.sit(GM_SEAT)
    table.send("area F1", ANN)
    assert (table.fight.prompt.who, table.view(ANN).fight.prompt.who, table.held("Ann")) == ("Ann", "GM", False)
    assert "Duke" not in attempt(partial(table.send, "answer roll", ANN)) and table.fight.prompt
    table.send("undo")
    table.rise(GM_SEAT)
    table.send("area F1", ANN)
    assert not table.fight.prompt


def moments(table):
    """What Ann is shown over two rounds in which everyone passes, less the times when the GM is at work."""
    seat, shown, waits = LineSeat(table, viewer=ANN), [], []
    for line in ["start", *["next all"] * 60]:
        reply, view = seat.send(line), table.view(ANN)
        if table.fight.round > 2:
            break
        shown += reply["log"]
        if view.acting:
            shown.append((view.acting, view.count, reply["state"]))
        elif table.fight.phase == "round":
            waits.append((reply["state"]["prompt"], reply["state"]["count"], Bench(table, ANN).text))
    return shown, waits


@pytest.mark.parametrize("order", ORDERS)
def test_the_turns_of_a_foe_out_of_sight_show_only_that_the_gm_is_at_work(order):
    cards = {"cards": ["deal Ann QS 5S", "deal Duke AS 9S 2S BJ", "start", "deal Ann QH", "deal Duke 3H"]}
    tables = [corner(foes, order=order, combat="hits") for foes in ("", DUKE)]
    for table in tables:
        for line in cards.get(order, ()):
            attempt(partial(table.send, line))
    (alone, _), (watched, waits) = map(moments, tables)
    assert alone == watched and waits
    for prompt, count, screen in waits:
        assert prompt is None and count in (None, "lower", "middle", "upper", "extra1")
        assert "The GM's turn" in screen and "Duke" not in screen


def test_a_question_for_a_foe_out_of_sight_does_not_show_in_its_turn():
    table = corner(DUKE, IMP + 'always = { defence = "ask" }\n', lines=["start"], preset="tempo")
    before = everything(table)
    table.send("Duke: area G3 line")
    assert table.fight.prompt.who == "Imp" and everything(table) == before


def test_a_refusal_that_comes_of_a_secret_gives_no_reason():
    table = corner(DUKE, IMP + 'always = { defence = "ask" }\n', order="turns", combat="hits")
    send(table, "start", "Duke: area G3 line")
    assert attempt(partial(table.send, "hero surges", ANN)) == "That can't be done just now. Ask the GM."


@pytest.mark.parametrize("line", ["Duke: move Z9", "Duke: attack Ann", "damage Duke x", "reveal Duke"])
def test_a_view_does_not_echo_the_name_in_a_refused_line_of_the_gms(line):
    reply = LineSeat(corner(DUKE, lines=["start"], preset="tempo"), viewer=ANN).send(line)
    assert (reply["ok"], reply["error"]) == (False, "The GM's command was refused.")


def test_a_player_is_told_what_is_wrong_with_an_answer_to_an_unseen_attack():
    table = corner(DUKE, lines=["start", "Duke: area F1"], preset="tempo")
    assert "no roll to add to" in attempt(partial(table.send, "answer none mod 1", ANN))


@pytest.mark.parametrize("seed", range(10))
def test_a_figure_in_contact_is_in_sight_so_tokens_and_banes_may_name_it(seed):
    board = random_board(Random(seed), 8, 8)
    ground = {cell for cell in cells_of(board) if board.terrain(cell) not in OPAQUE}
    touching = [(a, b) for a in ground for b in around(a) if b in ground and in_contact(board, a, b)]
    assert touching and all(sees(board, a, b) for a, b in touching)


def test_the_next_encounter_does_not_give_away_a_namesake_of_an_old_foe(tmp_path):
    (tmp_path / "next.toml").write_text(f"{CORNER}{DUKE}", encoding="utf-8")
    table = Table.open(encounter_file(tmp_path, CORNER + DUKE.replace("F3", "G1")))
    send(table, "hand Duke Ann", "load next")
    assert log(table, ANN)[1:] == ["Corner."] and list(table.view(ANN).fight.figures) == ["Ann"]


def test_a_save_keeps_who_may_read_each_line(tmp_path):
    table = Table.open(library.sample("docks"), save_to=tmp_path / "fight.jsonl")
    send(table, "hide Vosk", "hand Vosk Jack")
    table.send("Vosk: move L3", JACK)
    table.send("undo", JACK)
    table.close()
    again = Table.open(table.path)
    again.close()
    for each in (table, again):
        seats = [name for name in ("GM", "Jack", "Mira", "watch") if "L3" in " ".join(log(each, Seat(name)))]
        assert seats == ["GM", "Jack"] and log(each, JACK)[-1].endswith("Vosk: move L3")


@pytest.mark.parametrize("kind", ["undo", "redo"])
def test_only_its_seat_and_the_gm_read_the_undone_command_of_a_handed_figure(kind):
    table = table_of(SKIRMISH, "hide Troll", "hand Troll Jack")
    table.send("Troll: move C3", JACK)
    table.send("undo", JACK)
    send(table, *["redo"] * (kind == "redo"))
    assert all(log(table, seat)[-1].endswith(": Troll: move C3") for seat in (JACK, GM_SEAT))
    assert log(table, MIRA) == log(table, WATCH) == ["Troll is out of sight."]


def test_an_undo_shows_a_heros_command_but_not_that_of_a_foe_in_sight():
    table = table_of(SKIRMISH, "hand Troll Jack")
    for line in ("Troll: move C3", "undo", "Jack: move A2", "undo"):
        table.send(line, JACK)
    undone = [line for line in log(table, MIRA) if "undoes" in line]
    assert undone == ["Jack undoes the last step", "Jack undoes the last step: Jack: move A2"]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_handed_figure_out_of_sight_is_its_seats_secret(preset):
    rules = f'preset = "{preset}"\n'
    tables = [table_of(SKIRMISH + rules, "hide Troll", "start") for _ in range(2)]
    tables[1].send("hand Troll Jack")
    for line in ("Troll: move C3", "Troll: prone", "undo", "Troll: test body", "Troll: always defence none"):
        assert LineSeat(tables[1], JACK).send(line)["log"], line
        for seat in (MIRA, WATCH):
            assert everything(tables[0], seat) == everything(tables[1], seat), line


def test_a_newcomer_is_not_handed_to_the_seat_that_held_its_name():
    table = table_of(SKIRMISH, "add Troll H1", 'hand "Troll 2" Jack', 'remove "Troll 2"', "add Troll H1 hidden")
    assert "Troll 2" in table.fight.figures and "Troll 2" not in table.view(JACK).fight.figures


@pytest.mark.parametrize("preset", PRESETS)
def test_a_newcomers_number_counts_no_hidden_figure(preset):
    tables = [table_of(f'{SKIRMISH}preset = "{preset}"\n', "start") for _ in range(2)]
    send(tables[1], "add Old I1 hidden", 'damage "Old Thug 2" 1')
    lurker = tables[1].fight.figures["Old Thug 2"]
    for table in tables:
        table.send('add "Old Thug" I5')
    plain, lurking = (repr(everything(table, JACK)) for table in tables)
    assert plain == re.sub(r"own_id='Old Thug 2~'", "own_id=''", lurking).replace("Old Thug 2~", "Old Thug 2")
    assert log(tables[1], JACK)[-1] == "Old Thug 2 enters at I5."
    assert staged(tables[1].view()).figure("Old Thug 3").values == lurker.values
    assert "Old Thug 2 is now called Old Thug 3." in log(tables[1], GM_SEAT)


@pytest.mark.parametrize("order", ORDERS)
def test_a_foe_that_gives_up_its_name_keeps_its_turn_and_its_standing_answers(order):
    table = corner(DUKE, lines=["Duke: always defence none", "start"], order=order, combat="hits")
    until_it_acts(table, "Duke Traitor")
    table.send("add Duke A1")
    assert log(table, ANN)[-1] == "Duke Traitor enters at A1."
    duke = table.fight.names["Duke Traitor 2"]
    assert duke in table.view().acting and table.fight.names["Duke Traitor"] not in table.view().acting
    assert table.history.standing[duke] == {"defence": "none"}


def won(table: Table, seat: Seat) -> bool:
    heard = any("win" in line.split(":")[-1] for line in log(table, seat))
    assert heard == table.view(seat).fight.decided
    return heard


@pytest.mark.parametrize(
    "lines",
    [
        ("start", "hide Old", "hide Troll"),
        ("start", "hide Old", "damage Troll 99"),
        ("start", "hide Old", "remove Troll"),
        ("hide Old", "hide Troll", "start"),
        ("fog on", "start", "damage Old 99", "damage Troll 99"),
    ],
)
def test_players_hear_of_no_victory_that_they_cannot_be_sure_of(lines):
    table = table_of(SKIRMISH, *lines)
    assert won(table, GM_SEAT) and not won(table, JACK) and "Decided" not in Bench(table, JACK).text


def test_players_hear_of_a_victory_once_the_foe_that_hid_has_fallen():
    table = table_of(SKIRMISH, "start", "hide Old", "damage Troll 99", "reveal Old", "damage Old 99")
    assert won(table, JACK)


def test_a_lurker_is_not_betrayed_by_a_victory_told_or_withheld():
    tables = [table_of(SKIRMISH, *lurker, "start") for lurker in ([], ["add Troll H1 hidden"])]
    for table in tables:
        send(table, "damage Old 99", 'damage "Troll" 99')
    assert everything(tables[0], JACK) == everything(tables[1], JACK) and won(tables[1], JACK)


def test_an_ambush_is_no_victory_at_the_start():
    table = table_of(
        SKIRMISH.replace('side = "foes"', 'side = "foes"\nhidden = true'), "start", "reveal Old", "reveal Troll"
    )
    assert not won(table, JACK)
    send(table, "damage Old 99", "damage Troll 99")
    assert won(table, JACK)
