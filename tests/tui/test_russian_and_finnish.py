"""The real catalogues: no English is left in a fight or on a screen, and a secret is kept in every language."""

import re
from functools import cache, partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine.base import catalogues, library
from engine.base.language import speaking
from engine.commands import Next
from engine.kernel.syntax import write_spoken
from engine.model import Seat
from engine.narration.manual import NOTICE, rules
from engine.registry import PRESETS
from engine.table import LineSeat, Table
from engine.table.table import Outcome
from engine.tools import simulation
from engine.tools.export import markdown
from tests import catalogue
from tests.bench.guide import follow
from tests.engine.referee.test_secrecy import PROBES, TWINS, twins
from tests.support import table_of
from tests.support.pseudo import NOTATION
from tests.support.screen import Bench, Screen, sample
from tests.tui.screens.test_nothing_clipped import table_of as sample_under
from tests.tui.test_languages import AIMS, EDITOR, HELP, LOOKS, leaks, tour
from tui.aids import guide
from tui.cli import battleboard
from tui.editor.party import open_party
from tui.modes.fittings import fittings_menu
from tui.modes.several import several_menu
from tui.modes.waits import waits_menu

CODES = "ru", "fi"
SAMPLES = [name for name, path in library.samples().items() if path.suffix == ".toml"]
SIZE = 160, 60
FILES = "firearms", "sorcery", "first", "aid", "malice", "toml", "SSH", "BATTLEBOARD"
"""The names of files and programs."""
TYPED = re.compile(r'[\w-]+\.toml|"damage 2d6[^"]*"|\bplain\.$', re.MULTILINE)
"""Files, effects and presets, which are named in English."""
each_language = pytest.mark.parametrize("code", CODES)


@cache
def only_english(code: str) -> set[str]:
    """The words of the English that the translation never uses, but for what is typed and the rules' text.

    Two letters may be a figure's chip.
    """

    def words(texts) -> set[str]:
        return set(re.findall(r"[^\W\d_]+", re.sub(r"\{\w[^{}]*\}", " ", NOTATION.sub(" ", " ".join(texts))).lower()))

    paths = (path for path in (catalogues.FOLDER / code).glob("*.po") if path.stem != "manual")
    entries = [entry for path in paths for entry in catalogue.read(path) if entry.id]
    english = words(text for entry in entries for text in catalogue.forms_of(entry.id))
    return {word for word in english if len(word) > 2} - words(
        text for entry in entries for text in catalogue.forms_of(entry.string)
    )


class Reader:
    """Reads one language, and gathers the English that it meets."""

    def __init__(self, code: str) -> None:
        self.code, self.language, self.found = code, catalogues.load(code), {}

    def read(self, *texts: str, allowed=()) -> None:
        latin = leaks(TYPED.sub("", "\n".join(texts)), (*FILES, *allowed))
        self.found |= {
            w: line for w, line in latin.items() if self.code == "ru" or w.lower() in only_english(self.code)
        }

    def tour(self, table: Table, routes, seat: Seat | None = None, allowed=()) -> None:
        for bench in tour(table, routes, seat):
            self.read(bench.text, allowed=allowed)

    def check(self) -> None:
        assert not self.found, "\n".join(f"{word}: {line}" for word, line in self.found.items())


@pytest.fixture(params=CODES)
def reader(request):
    made = Reader(request.param)
    with speaking(made.language):
        yield made


def run(*words: str) -> str:
    return CliRunner().invoke(battleboard, words, prog_name="battleboard").output


def fight_out(table: Table, reader: Reader, moves: int) -> None:
    """Each move is typed in the language."""
    seat, bench = LineSeat(table, language=reader.language), Bench(table, size=SIZE)
    line, asked = "start", set()
    for _ in range(moves):
        reply = seat.send(line)
        assert reply["ok"], line
        reader.read(*reply["log"], *(each["reason"] for roll in reply["rolls"] for each in roll.get("modifiers", ())))
        if (kind := table.fight.prompt and table.fight.prompt.kind) not in asked:
            asked.add(kind)
            bench.press("n")
            reader.read(bench.text)
        if not (table.fight.prompt or simulation.has_both_sides([each for each in table.fight.cast if each.active])):
            reader.read(*seat.send("end")["log"])
            break
        proposal = simulation.autopilot(table.fight, False)
        reader.read(line := write_spoken(proposal.command if proposal else Next(), table.fight))
    bench.press("n", "F")
    reader.read(bench.text)
    bench.press("escape", "L")
    reader.read(bench.text, markdown(table, gm=True), *seat.send("look")["log"])


def test_english_is_noticed(reader):
    reader.read("Jack shoots at the Thug")
    assert {"shoots", "Thug"} <= reader.found.keys()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_fight(preset, reader):
    fight_out(table := sample_under(preset), reader, 2000)
    assert table.fight.phase == "ended"
    reader.check()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_with_its_sheets_and_its_abilities(name, reader):
    fight_out(table := sample(name), reader, 8)
    bench, seat = Bench(table, size=SIZE), LineSeat(table, language=reader.language)
    for figure in table.fight.names:
        bench.press("tab", "i")
        reader.read(bench.text, *seat.send(f'look "{figure}"')["log"])
        bench.press("escape")
    reader.tour(sample(name, "start"), (" ", "a", "a tab w", "1", "2", "3", "4", "k", "W", "E", "E k"))
    reader.check()


def test_every_mode_and_menu(reader):
    table = sample("docks", "start")
    for seat in (Seat("GM"), Seat("Jack"), Seat("Mira")):
        table.sit(seat)
        reader.tour(table, (*LOOKS, *AIMS, "Q", "Q tab enter", "@", "Z", "j"), seat)
    for menu in (several_menu, fittings_menu, open_party, waits_menu):
        bench = Bench(table, size=SIZE)
        bench.do(partial(menu, bench.ui))
        reader.read(bench.text)
    reader.tour(table, [route for route in HELP if route not in ("? tab tab tab", "? tab tab tab tab tab")])
    reader.tour(sample("docks"), (*EDITOR, "E a", "E w", "E i", "E i down enter", "E i down down enter"))
    reader.read(*(tip.text for tip in follow(Bench(guide.begin(1, keep=False), size=SIZE).ui)))
    with Screen(size=SIZE, language=reader.language) as screen:
        reader.read(screen.text)
    reader.check()


@pytest.mark.parametrize("secret", TWINS)
def test_three_seats_in_three_languages_learn_no_secret(secret):
    """Two fights that differ only in the secret read the same, on the screen and in line mode."""
    told = []
    for text in twins(secret, "house"):
        table = table_of(text)
        names = {"Jack": "ru", "Mira": "fi", "watch": "en"}
        seats = [LineSeat(table, Seat(name), language=catalogues.load(code)) for name, code in names.items()]
        table.send("start")
        told.append([seat.report(Outcome(table.history.entries, []))["log"] for seat in seats])
        for seat in seats:
            told[-1] += [seat.send(line if line.startswith(("look", "help")) else f"preview {line}") for line in PROBES]
            with speaking(seat.language):
                told[-1].append(Bench(table, seat.seat).text)
    assert told[0] == told[1]
    assert all(word in " ".join(log) for word, log in zip(("Раунд", "ierros", "Round"), told[0], strict=False))


@each_language
def test_usage_has_no_english_placeholder(code):
    for command in ("", *(each.name for each in battleboard.every_command())):
        text = run(*command.split(), "--help", "--lang", code).partition(NOTICE[:24])[0]
        assert not {word.lower() for word in re.findall(r"\b[A-Z]{3,}\b", text)} & only_english(code), text
    assert "integer" not in run("simulate", "docks", "-n", "x", "--lang", code)


def test_the_gms_menu_does_not_glue_a_command_to_a_name():
    with speaking(catalogues.load("ru")):
        bench = Bench(sample("docks"), size=SIZE)
        bench.press("g")
        assert "Джек: лечить" in bench.text


def test_a_stat_of_two_words_is_shown_and_typed_with_a_space():
    seat = LineSeat(table := sample("docks"), language=catalogues.load("ru"))
    assert seat.send("параметр Джек болевой порог 7")["ok"]
    assert table.fight.figures["Jack"].stats["pain_threshold"] == 7
    assert "болевой порог 7" in "\n".join(seat.send("осмотр Джек")["log"])


def test_a_russian_roster_is_read_and_reported_in_russian():
    rows = "имя;сторона;зрение;урон;вес;ловкасть", "Оля;герои;сумеречное;3;1;2", "Ия;враги;орлиное;;;"
    Path("список").write_text("\n".join(rows), encoding="utf-8")
    report = run("import", "список", "-o", "сцена.toml", "--lang", "ru")
    assert "ловкость" in report and "вес брони" in report and "сумеречное" in report and not leaks(report, FILES), (
        report
    )
    figure = Table.open(Path("сцена.toml")).fight.figures["Оля"]
    assert figure.vision == "low-light" and figure.weapons[0].name == "оружие"


@pytest.mark.parametrize("head", ['include = ["sorcery"]', f'title = "{sample("docks").fight.title}"'])
def test_a_users_figure_keeps_a_name_that_a_book_or_a_sample_also_has(head):
    cells = {"magic": "A1", "Vosk": "B1", "Bo": "C1"}
    foes = "".join(f'[[figure]]\nname = "{name}"\nside = "foes"\nat = "{at}"\n' for name, at in cells.items())
    seat = LineSeat(table_of(f'{head}\n[map]\ngrid = "...."\n{foes}'), language=catalogues.load("ru"))
    assert all(name in "\n".join(seat.send("look")["log"]) for name in cells)


def test_a_rule_keeps_its_backticks_and_reads_its_table_aloud():
    assert "Tier 2: `easy`: success; `medium`: success with a consequence; `hard`: failure." in rules()["W4"]
    assert "`fall_damage`" in LineSeat(sample("docks"), language=catalogues.load("ru")).send("справка V6")["log"][0]
