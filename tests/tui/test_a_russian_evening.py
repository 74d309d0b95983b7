"""What a GM who never leaves the Russian layout reads and types: numbers, edits, rules and what was undone."""

import re
from contextlib import suppress

import pytest
from click.testing import CliRunner

from engine import Refusal
from engine.base import catalogues
from engine.base.language import speaking
from engine.base.messages import decimal, msg, signed
from engine.grid.cells import parse_cell
from engine.kernel.retelling import retold
from engine.kernel.syntax import write, write_spoken
from engine.narration.sentences import narrate
from engine.registry import PRESETS
from engine.table import LineSeat, Table
from engine.tools import simulation
from tests.support.screen import Bench, sample
from tui.cli import battleboard


def russian(table: Table | None = None):
    return speaking(catalogues.load("ru"), table.shipped if table else tuple)


def told(table: Table, line: str) -> str:
    return " ".join(LineSeat(table, language=catalogues.load("ru")).send(line)["log"])


@pytest.mark.parametrize(("code", "mark"), [("en", "."), ("ru", ","), ("fi", ",")])
def test_a_decimal_has_the_mark_of_its_language(code, mark):
    with speaking(catalogues.load(code)):
        numbers = decimal(1.5), decimal(0.566, ".1%"), signed(-0.25), str(msg("{n} {m:.1}", n=0.5, m=3)), decimal(2.0)
    assert numbers == tuple(each.replace(".", mark) for each in ("1.5", "56.6%", "−0.25", "0.5 3.0", "2"))


def test_points_are_typed_as_they_are_shown_and_json_keeps_its_numbers():
    def answers(code):
        seat = LineSeat(Table(sample("docks", "rule preset points").fight, seed=1), language=catalogues.load(code))
        return [seat.send(line) for line in ("start", "set Jack action 1,5", "look Jack")]

    english, own = answers("en"), answers("ru")
    assert "1.5" in " ".join(english[-1]["log"]) and "1,5" in " ".join(own[-1]["log"])
    assert [each["state"] for each in own] == [each["state"] for each in english]


def test_the_screen_has_no_decimal_point():
    table = sample("docks", "rule preset points", "start")
    with russian(table):
        bench = Bench(table, size=(120, 40))
        bench.press("a")
        assert re.search(r"\d,\d", bench.text) and not re.search(r"\d\.\d", bench.text)


def test_c_may_be_typed_by_its_sound():
    assert parse_cell("ц4") == parse_cell("с4") == parse_cell("C4")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("edge wall west C1 C1", "край стена запад C1 C1"),
        ('"Big Al": attack haste with "a bow" haste edge', '"Big Al": атака haste оружие "a bow" ускорение удача'),
        ('Ann: attack Bob mod -2 "with edge"', 'Ann: атака Bob мод -2 "with edge"'),
        ('Ann: use zap on Bob, "Big, Al" at B2', 'Ann: применить zap цель Bob, "Big, Al" на B2'),
        ("Ann: test body+agility hard", "Ann: проверка тело+ловкость трудно"),
        ("condition Ann prone rounds 2", "состояние Ann лёжа раунды 2"),
        ("set Ann health 3", "задать Ann здоровье 3"),
        ("set Ann action 0.5", "задать Ann акции 0,5"),
        ("title light with edge", "название light with edge"),
        ('edit Ann "side" foes', "изменить Ann сторона враги"),
        ('edit Ann "name" true', "изменить Ann имя true"),
        ("juggle three balls", "juggle three balls"),
    ],
)
def test_a_saved_command_is_retold_but_for_the_users_own_words(line, expected):
    assert retold(line) == line
    with russian():
        assert retold(line) == expected


@pytest.mark.parametrize("preset", PRESETS)
def test_whatever_the_autopilot_gives_is_retold_as_it_would_be_typed(preset):
    table = sample("docks", f"rule preset {preset}", "start")
    for _ in range(25):
        if not (proposal := simulation.autopilot(table.fight, False)):
            break
        with russian(table):
            assert retold(write(proposal.command, table.fight)) == write_spoken(proposal.command, table.fight)
        table.submit(proposal.command)


def test_the_log_tells_of_edits_and_of_undoing_in_each_seats_words():
    table = sample("docks", "rule preset points")
    assert "оружие / 1 / тяжесть = лёгкое" in told(table, "edit Jack weapons.1.heft light")
    assert "навыки / light = 3" in told(table, "edit Jack skills.light 3")
    told(table, "скрыть Джек")
    assert told(table, "отмена").endswith(": скрыть Джек")
    assert narrate(table.history.entries[-1].events[0]).text.endswith(": hide Jack")


def test_a_rule_is_set_in_russian_and_saved_in_english():
    table = sample("docks")
    assert "настоящие" in told(table, "правило кубики настоящие")
    told(table, "правило штрафные жетоны выкл")
    assert [each.line.command for each in table.history.done[-2:]] == ["rule dice table", "rule penalty_tokens off"]
    told(table, "правило кубики по умолчанию")
    assert "dice" not in table.fight.rules.options and "penalty_tokens" not in table.fight.rules.switches
    with russian(table), pytest.raises(Refusal, match="набор правил"):
        table.send("правило щщщ да")
    with russian(table), pytest.raises(Refusal, match="программа, настоящие"):
        table.send("правило кубики щщщ")


def test_an_answer_is_offered_and_refused_in_the_same_words_and_saved_in_english():
    table = sample("docks", "rule preset points", "place Thug D5", "start")
    while not table.fight.prompt:
        with suppress(Refusal):
            table.send("Thug: attack Jack")
        if not table.fight.prompt:
            table.send("next")
    with russian(table), pytest.raises(Refusal, match=r"уворот, .*никак"):
        table.send("ответ щщщ")
    told(table, "ответ ув")
    assert table.history.done[-1].line.command == "Jack: answer dodge"


def test_a_weapon_is_made_in_the_form_by_russian_words_and_a_decimal_comma():
    table = sample("docks", "rule preset points")
    with russian(table):
        bench = Bench(table, size=(120, 50))
        bench.press("E", "i")
        assert "имя: Джек" in bench.text and "сторона: герои" in bench.text
        bench.press("down", "down", "enter", *"тяжесть", "enter", *"лёг", "enter", *"вес:", "enter", *"1,5", "enter")
        assert "тяжесть: лёгкое" in bench.text and "вес: 1,5" in bench.text
    weapon = table.fight.figures["Jack"].weapons[0]
    assert (weapon.heft, weapon.weight) == ("light", 1.5)


def test_the_bestiary_names_its_figures_and_their_weapons_in_russian():
    table = sample("docks")
    with russian(table):
        bench = Bench(table, size=(120, 50))
        bench.press("E", "a")
        assert "Дуэлянт" in bench.text and not re.search("Duellist|sabre|pistol", bench.text)


def test_a_shipped_book_is_offered_in_russian_before_it_is_included():
    table = sample("docks")
    with russian(table):
        bench = Bench(table, size=(120, 50))
        bench.press("E", "i", *"способности", "enter", "down", "enter")
        offers = [each.label for each in bench.ui.mode.shown()]
    assert len(offers) > 3 and not re.search("[A-Za-z]", " ".join(offers))


def test_a_simulation_is_reported_with_commas_but_not_in_json():
    def report(*flags):
        return CliRunner().invoke(battleboard, ["simulate", "docks", "-n", "2", "--seed", "1", *flags]).output

    assert re.search(r"\d,\d%", text := report("--lang", "ru")) and not re.search(r"\d\.\d", text)
    assert report("--json", "--lang", "ru") == report("--json")
