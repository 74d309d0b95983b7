"""The machinery of languages, tried with a "Russian" that is English in Cyrillic letters, and an empty Finnish."""

import asyncio
import json
import re
import runpy
import shutil
from gettext import GNUTranslations
from io import BytesIO

import pytest
from click.testing import CliRunner

from engine.base import catalogues, library
from engine.base.language import speaking
from engine.content import encounter
from engine.grid.cells import column_name, parse_cell
from engine.narration.manual import NOTICE
from engine.table import LineSeat, Table
from tests import catalogue
from tests.bench.guide import follow
from tests.support import ROOT, SKIRMISH
from tests.support.locales import respelt, write_language
from tests.support.screen import Bench, Screen, sample
from tests.support.ssh import hosted
from tests.tui.test_languages import leaks
from tui.aids import guide
from tui.cli import battleboard
from tui.control.preferences import Preferences

SIZE = 160, 60


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    write_language(folder / "ru")
    write_language(folder / "fi", lambda text: {"Round {number}.": "Kierros {number}."}.get(text, ""))
    return folder


@pytest.fixture(autouse=True)
def ru(locales, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", locales)
    return catalogues.load("ru")


def run(*words: str, lines: str = "") -> str:
    result = CliRunner().invoke(battleboard, words, input=lines, prog_name="battleboard")
    return result.output + (str(result.exception) if result.exit_code == 1 else "")


def test_a_whole_language_has_no_fault_and_is_compiled_for_the_wheel(locales):
    assert catalogue.faults(locales / "ru") == []
    data = runpy.run_path(str(ROOT / "engine/base/compiling.py"))["compiled"](locales / "ru")
    assert GNUTranslations(BytesIO(data)).ngettext("{count} die", "{count} dice", 21) == respelt("{count} dice")


def test_each_kind_of_fault_is_found_and_an_update_keeps_the_rest(locales, tmp_path):
    folder = shutil.copytree(locales / "ru", tmp_path / "ru")
    for area, old, new in [
        ("words", f'"{respelt("reload")}"', f'"{respelt("attack")}"'),
        ("log", 'msgid "The fight is over."', 'msgid "It is over."'),
        ("log", f'msgstr "{respelt("total {total}")}"', 'msgstr "итог {sum}"'),
        ("log", f'msgstr[2] "{respelt("{count} dice")}"', 'msgstr[2] ""'),
        ("log", respelt("{seat}[, as {speaker}]: {text}"), "{seat} как {speaker}: {text}"),
        ("log", 'msgid "a glitch"', '#, fuzzy\nmsgid "a glitch"'),
    ]:
        path = folder / f"{area}.po"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")
    found = "\n".join(catalogue.faults(folder))
    for fault in (
        "both 'attack' and 'reload'",
        "missing",
        "stale",
        "placeholders must",
        "3 forms",
        "optional",
        "fuzzy",
    ):
        assert fault in found
    catalogue.update(folder)
    found = "\n".join(catalogue.faults(folder))
    assert "stale" not in found and "missing" not in found and found.count("not translated") == 1


@pytest.mark.parametrize("command", ["", *battleboard.commands])
def test_every_command_takes_a_language_for_its_help_and_its_usage_errors(command):
    assert respelt("Usage:") in run(*command.split(), "--help", "--lang", "ru")
    assert respelt("No such option") in run("--lang=ru", *command.split(), "--nonsense")


def test_line_mode_is_english_unless_asked_and_its_state_never_changes(monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    start = "run", "docks", "--seed", "1", "--json"
    english, russian = (json.loads(run(*start, *lang, lines="start")) for lang in ((), ("--lang", "ru")))
    assert (
        english["state"] == russian["state"] and "Jack" in str(english["log"]) and not leaks("\n".join(russian["log"]))
    )
    assert "Choose from: en, fi, ru" in run("run", "docks", "--lang", "xx")
    assert respelt("There is no file") in run("run", "nowhere", "--lang", "ru")


def test_a_screen_goes_by_the_flag_then_the_last_choice_then_the_locale(ru):
    liked, russian = Preferences.local(), {"LANG": "ru_RU.UTF-8"}
    assert liked.language("", russian) is ru and liked.language("", russian | {"LC_ALL": "C"}) is None
    assert liked.language("", {"LANG": "de_DE"}, ru) is ru
    liked.keep(language="en")
    assert liked.language("", russian) is None and liked.language("ru", {}) is ru


def test_a_key_switches_the_board_and_its_log_at_once_and_is_remembered(ru):
    table = sample("docks", "start", "Jack: attack Thug")
    with Screen(table, SIZE) as screen, Screen(table, SIZE, language=ru) as fresh:
        english = screen.text
        screen.press("Y", "f2")
        assert screen.text == fresh.text and not leaks(screen.text, ["F2"])
        assert Preferences.local().now.language == "ru"
        screen.press("Н")
        assert screen.text == english


def test_a_key_switches_the_start_screen():
    with Screen(size=SIZE) as screen:
        assert "Y language" in screen.text
        screen.press("Y", "Y")
        for _ in range(len(library.samples()) + 3):
            assert not leaks(screen.text)
            screen.press("down")


def test_users_own_names_and_talk_stay_as_typed(ru):
    own = LineSeat(Table(encounter.parse(SKIRMISH, "ours")), language=ru)
    assert re.search(r"Jack[\s\S]*sabre", "\n".join(own.send("look Jack")["log"]))
    assert respelt("Duellist") in own.send(respelt("add Duellist ") + "C1")["log"][0]
    assert LineSeat(sample("docks"), language=ru).send("say Jack")["log"] == [respelt("GM") + ": Jack"]


def test_commands_are_typed_and_completed_in_either_language_and_saved_in_english(ru):
    table = sample("docks", "start")
    with speaking(ru, table.shipped):
        view = table.view()
        for line in ("Jack: attack Thug with sabre haste edge", "stat Mira body 3", "condition Thug prone rounds 2"):
            assert view.parse(respelt(line)) == view.parse(line)
        for begun, whole in [
            ("Jack: atta", "attack"),
            ("Jack: attack Thug with sab", "sabre"),
            ("stat Mira bo", "body"),
        ]:
            assert view.complete(respelt(begun))[1] == [respelt(whole)] and view.complete(begun)[1] == [whole]
        table.send(respelt("always defence dodge").replace(respelt("always"), respelt("Jack: always")))
        table.send(respelt("condition Thug prone"))
    assert table.history.entries[-1].line.command == "condition Thug prone"
    shown = "\n".join(LineSeat(table, language=ru).send(respelt("help"))["log"])
    assert not leaks(shown.replace(NOTICE, ""))


def test_every_column_can_be_named_on_a_russian_layout():
    named = [column_name(parse_cell(f"{letter}1")[0]) for letter in "авсдефгнижклмпорйяытючшхуз"]
    assert "".join(named) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def test_a_roster_may_be_in_a_language_that_is_not_spoken(tmp_path):
    (path := tmp_path / "party.csv").write_text(respelt("Name;Side;Body;Weapon\nOlga;Heroes;5;axe\n"), encoding="utf-8")
    figure = encounter.parse(CliRunner().invoke(battleboard, ["import", str(path)]).stdout, "made").figures["Олга"]
    assert (figure.side, figure.stats["body"], figure.weapons[0].name) == ("heroes", 5, "аже")


def test_over_ssh_a_word_or_the_clients_locale_chooses_and_a_seat_is_remembered():
    async def visit() -> None:
        async with hosted(sample("docks")) as hosting:
            russian = {"LANG": "ru_RU.UTF-8"}
            await (await hosting.join("Jack", (80, 24), env=russian)).sees(respelt("quit"))
            await (await hosting.join("Jack", (80, 24), env=russian, command="en light")).sees("quit")
            assert "Jack" in (await (await hosting.join("Jack", env=russian, command="json")).ask("look"))["log"][1]
            assert not leaks((await (await hosting.join("Jack", command="json ru")).ask("look"))["log"][1])
            mira = await hosting.screen("Mira")
            mira.send("Y", "Y")
            await mira.sees(respelt("quit"))
            await (await hosting.join("Mira", (80, 24))).sees(respelt("quit"))
            await hosting.screen("GM")

    asyncio.run(visit())


def test_the_guided_fight_and_a_simulation_show_no_english(ru):
    with speaking(ru):
        bench = Bench(guide.begin(1, keep=False), size=SIZE)
        assert guide.is_guided(bench.ui.table)
        assert not leaks("\n".join(tip.text for tip in follow(bench.ui)))
    assert not leaks(run("simulate", "docks", "-n", "1", "--jobs", "1", "--lang", "ru"))
