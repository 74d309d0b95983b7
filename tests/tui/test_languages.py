"""Every screen in a made-up language, with scrambled ids and users' words in Cyrillic: no English and no id shows."""

import re
from functools import partial

import pytest
from msgspec.structs import replace

from engine.base import library
from engine.base.language import speaking
from engine.base.messages import tr
from engine.content import form
from engine.content.editing import stock
from engine.kernel.command import all_commands
from engine.kernel.syntax import syntax_of
from engine.model import WATCH, Fight, Seat
from engine.narration import manual
from engine.referee.view import staged
from engine.table import Replay, Table
from engine.tools import listing, simulation
from tests.bench.guide import follow
from tests.support import scrambled
from tests.support.pseudo import bypassed, pseudo
from tests.support.screen import Bench, Screen, sample
from tui.aids import guide
from tui.modes.fittings import fittings_menu
from tui.modes.popups import Menu, Sheet
from tui.modes.several import several_menu
from tui.ssh.address import LOOPBACK, Address

PRESETS = "house", "points", "heroic", "plain"
"""Between them they have every order and every combat system."""
SIZE = 200, 90
KEYS = {"Enter", "Esc", "Tab", "Shift", "Home", "End", "PgUp", "PgDn"}
KEYS |= {"Backspace", "Ctrl"}
CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ"
)
LOOKS = (*"ihcgJKVMPLHNn ", "ctrl+p")
AIMS = ("a", "a tab w", "a m", "a +", "m", "m right", "m right tab", "B", "B s ]", "M right", "right", "tab", "tab a")
HELP = ("?", "? tab", "? tab tab", "? tab tab tab", "? я я", "? tab tab tab tab tab")
EDITOR = ("E", "E l enter", "E r", "E f", "E o", "E e", "E m", "E n", "E t", "E s", "E s enter", "E s я enter")
EDITOR += ("E H", "E S", "E S enter", "E p", "E K", "E g", "E P", "E v", "E v enter")


def foreign(fight: Fight) -> Fight:
    def put(named):
        return replace(named, name=named.name.translate(CYRILLIC))

    figures = [
        replace(put(each), weapons=tuple(map(put, each.weapons)), armour=put(each.armour))
        for each in fight.figures.values()
    ]
    return replace(fight, title="Причал", figures={each.id: each for each in figures})


def table_of(preset: str, *lines: str, ids=scrambled) -> Table:
    table = Table(ids(foreign(sample("docks", f"rule preset {preset}").fight)), seed=1)
    for line in lines:
        table.send(line)
    return table


def words(*texts: str) -> set[str]:
    return set(re.findall(r"[A-Za-z]+", " ".join(texts)))


def typed_words(bench: Bench) -> set[str]:
    """What commands are made of, which is the same in every language."""
    play, syntaxes = staged(bench.ui.view), [syntax_of(kind) for kind in all_commands()]
    given = {"who": bench.ui.selected, "target": bench.ui.selected, "kind": "defence", "sort": "trait"}
    offers = (word for each in syntaxes for slot in each.slots for word in slot.offers(play, given))
    return words(*(each.usage for each in syntaxes), *offers)


def leaks(text: str, allowed=()) -> dict[str, str]:
    """Each English word or id, with a line that it is on."""
    lines = re.sub(r"“[^”]*”", " ", text).splitlines()
    return {
        word: " ".join(line.split())
        for line in lines
        for word in bypassed(line, {*KEYS, "Battleboard", *allowed}) | set(re.findall(r"¤\d*", line))
    }


def tour(table: Table, routes, seat: Seat | None = None):
    """The bench at the end of each route of keys, each from the fight as it is now."""
    for route in routes:
        bench = Bench(Table(table.fight, seed=1), seat or Seat("GM"), SIZE)
        *before, last = route.split() or " "
        for key in before:
            bench.ui.attempt(partial(bench.ui.mode.press, key))
        bench.press(last)
        yield bench


def hero_seat(table: Table) -> Seat:
    return Seat(next(each.id for each in table.fight.figures.values() if each.hero))


def play_on(table: Table, moves: int):
    """Pauses before each move that the autopilot would make."""
    for _ in range(moves):
        yield
        if not (proposal := simulation.autopilot(table.fight, False)):
            return
        table.submit(proposal.command)


@pytest.fixture
def found():
    """Speaks the made-up language, and gathers leaks."""
    with speaking(pseudo()):
        yield {}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_board_its_modes_and_its_menus(preset, found):
    table = table_of(preset)
    found |= leaks(Bench(table, size=SIZE).text)
    table.send("start")
    for seat in (Seat("GM"), hero_seat(table), Seat(WATCH)):
        for bench in tour(table, (*LOOKS, *AIMS) if seat.name != WATCH else ("i", "a"), seat):
            found |= leaks(bench.text)
    assert not found


def test_suggestions_lining_up_and_who_is_here(found):
    table = table_of("house", "start")
    for seat in (Seat("GM"), hero_seat(table)):
        table.sit(seat)
    gm, hero = Bench(table, size=SIZE), Bench(table, hero_seat(table), SIZE)
    for key in ("Q", "tab", "enter", "@", "escape", "Z"):
        hero.press(key)
        found |= leaks(hero.text)
    while not gm.ui.advised:
        table.send("next all")
        gm.press("n")
    table.pilot.suggest(gm.ui.advised)
    for act in (lambda: None, partial(several_menu, gm.ui), partial(gm.ui.mode.press, "Z")):
        gm.do(act)
        found |= leaks(gm.text)
    assert not found


@pytest.mark.parametrize("preset", PRESETS)
def test_a_fight_with_its_prompts_and_its_log(preset, found):
    table = table_of(preset, "start")
    benches, asked = [Bench(table, size=SIZE), Bench(table, hero_seat(table), (80, 24))], set()
    for _ in play_on(table, 40):
        for bench in benches:
            bench.press("n")
            found |= leaks(bench.text)
        if (prompt := table.fight.prompt) and prompt.kind not in asked:
            asked.add(prompt.kind)
            for bench in tour(table, ("a", "e", "w", "+ enter")):
                found |= leaks(bench.text)
    for key in ("L", "escape", "i", "escape", "tab", "i"):
        benches[0].press(key)
        found |= leaks(benches[0].text)
    assert len(table.history.done) > 10 and not found


def test_whatever_a_menu_leads_to_and_the_command_line(found):
    table = table_of("house", "start")
    bench = Bench(table, size=SIZE)
    allowed = typed_words(bench) | words(str(library.own_folder("bestiary")), "toml pass")
    bench.press("ctrl+p")
    choices = [f"ctrl+p {'down ' * at}enter" for at in range(len(bench.ui.mode.shown()))]
    for bench in tour(table, (*choices, ":", ": tab", ": я enter", ": p a s s", "? tab tab tab tab")):
        found |= leaks(bench.text, allowed)
    assert not found


def test_help_and_real_dice(found):
    table = Table(table_of("house", "rule dice table").fight, seed=1)
    table.send("start")
    for bench in tour(table, HELP):
        found |= leaks(bench.text, words(manual.NOTICE))
    for _ in play_on(table, 6):
        found |= leaks(Bench(table, size=SIZE).text)
    assert not found


@pytest.mark.parametrize("preset", PRESETS)
def test_the_editor_and_its_forms(preset, found):
    table = table_of(preset)
    for bench in tour(table, EDITOR):
        found |= leaks(bench.text)
    bench = next(tour(table, ["E"]))
    bench.click_cell(bench.ui.figure.at, "menu")
    found |= leaks(bench.text)
    view, figure = bench.ui.view, bench.ui.figure
    fields = [*form.figure_fields(view, figure), *form.weapon_fields(view, figure, 1), *form.rule_fields(view)]
    known = stock(staged(view))
    in_files = words(
        *(word for field in fields if field.key in ("preset", "order", "combat") for word in field.choices),
        *(field.value for field in fields if "{" in str(field.value)),
        *(*known.figures, *known.weapons, *known.armour),
        *(weapon.name for each in known.figures.values() for weapon in each.weapons),
        *form.completions(view.fight, None, next(each for each in fields if each.language), "")[1],
        "toml agility",
    )
    for route in ("E a", "E w", "E R", "E i", "E i down down enter"):
        menu = next(tour(table, [route])).ui.mode
        assert isinstance(menu, Menu)
        deeper = [f"{route} {'down ' * at}enter" for at in range(len(menu.shown()) - 1) if route[2] in "Ri"]
        for bench in tour(table, [route, *deeper]):
            found |= leaks(bench.text, in_files)
    assert not found


def test_the_forms_of_abilities_traits_and_the_book(found):
    table = table_of("house", "supply foes злоба 2", 'define trait Яд { on = "hurt", do = "heal 1" }')
    table.send('define ability Искра { roll = 3, hit = "push 1", area = { shape = "burst" } }')
    bench = next(tour(table, ["E"]))
    fight = bench.ui.view.fight
    entries = (*fight.book.abilities.values(), *fight.book.traits.values())
    fields = [field for entry in entries for field in form.entry_fields(fight, entry)]
    in_files = words(
        *(str(field.value) for field in fields if field.language),
        *(word for field in fields for word in form.completions(fight, None, field, "")[1]),
        *form.shipped(),
    )
    bench.press("k")

    def visit(depth: int) -> None:
        found.update(leaks(bench.text, in_files))
        menu = bench.ui.mode
        for at, item in enumerate(menu.shown() if isinstance(menu, Sheet) and depth else ()):
            if item.label not in (tr("take it away"), tr("include…"), tr("reserve")):
                menu.at = at
                bench.press("enter")
                visit(depth - 1)
                bench.press("escape")
                assert bench.ui.mode is menu

    visit(3)
    assert not found


def test_the_guided_fight(found):
    ui = Bench(guide.begin(1, keep=False), size=SIZE).ui
    tips = [tip.text for tip in follow(ui)]
    assert tips and not leaks("\n".join(tips), words("Jack", "Thug", "Lookout"))


def test_a_replay(found, tmp_path):
    table = table_of("house")
    table.save_as(tmp_path / "fight.jsonl")
    table.send("start")
    list(play_on(table, 8))
    table.close()
    bench = Bench(Replay(tmp_path / "fight.jsonl"), size=SIZE)
    for key in ("home", "right", "right", "end", "?"):
        bench.press(key)
        found |= leaks(bench.text)
    assert not found


def test_the_start_screen():
    table = table_of("house")
    table.save_as(library.fresh_save_path(table.fight.title))
    table.send("start")
    table.close()
    shipped = words(*(str(text) for path in library.samples().values() for text in listing.describe(path)))
    with Screen(size=SIZE, language=pseudo()) as screen:
        assert "Причал" in screen.text and not leaks(screen.text, shipped)


def test_the_estimate_the_colours_and_sharing():
    with Screen(table_of("house"), SIZE, language=pseudo()) as screen:
        screen.press("E")
        found = leaks(screen.text)
        screen.press("escape", "C", "S")
        found |= leaks(screen.text)
        screen.app.share(Address(LOOPBACK, 0))
        while not screen.app.host:
            screen.settle()
        allowed = words("ssh", screen.app.host.key.get_fingerprint(), *screen.app.host.lines(screen.ui.table).values())
        for keys in ((), ("down", "enter"), ("down", "enter")):
            screen.press(*keys)
            found |= leaks(screen.text, allowed)
    assert not found


def test_two_seats_at_one_table_read_two_languages():
    table = table_of("house")
    with Screen(table, SIZE) as english, Screen(table, SIZE, seat=hero_seat(table), language=pseudo()) as other:
        english.press("enter")
        other.command("say привет")
        assert "Round 1" in english.text and "привет" in english.text and "Ŕóúñð" not in english.text
        assert "Ŕóúñð 1" in other.text and not leaks(other.text)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_screen_reads_the_same_whatever_the_ids(preset):
    routes = (
        *LOOKS,
        *AIMS,
        "c enter",
        "g enter",
        "P down down down enter",
        "V enter",
        "E a",
        "E h",
        "E d",
        "right enter",
    )
    tours = (tour(table_of(preset, "start", ids=ids), routes) for ids in (scrambled, lambda fight: fight))
    for route, renamed, plain in zip(routes, *tours, strict=True):
        assert renamed.text == plain.text, route


def test_flying_and_the_menu_of_light_and_locks(found):
    table = table_of("tempo", "light dark", "lamp C3 2")
    fliers = {who: replace(each, flies=True) for who, each in table.fight.figures.items()}
    for bench in tour(Table(replace(table.fight, figures=fliers), seed=1), ("j", "j down", "j 3 enter")):
        found |= leaks(bench.text)
    bench.do(partial(fittings_menu, bench.ui))
    assert "C3" in bench.text and not found | leaks(bench.text, typed_words(bench))
