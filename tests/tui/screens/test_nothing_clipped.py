"""No screen, mode or menu loses text for lack of room. Only a user's own name may be shortened."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pytest
from rich.cells import cell_len

import tui
from engine.base import catalogues, library
from engine.base.language import shown, speaking
from engine.model import Fight, Seat
from engine.registry import PRESETS
from engine.table import Table
from engine.tools import simulation
from tests.support.screen import Screen, sample
from tui.widgets.lines import Lines

SIZES = (80, 24), (120, 36), (200, 50)
VIEWS = [*((size, "en") for size in SIZES), *((SIZES[0], code) for code in ("ru", "fi"))]
"""The other languages are tried where there is least room."""
SAMPLES = {"house": "docks", "cards": "tollhouse", "tempo": "foundry", "points": "ford", "heroic": "belfry"}
PLAYING = ("a", "a tab w", "a m", "a +", "m right", "2", "space", "H", "h", "c", "i", "tab i", "g", ": tab")
ALIKE = ("ctrl+p", "L", "M", "N", "P", "V", "S", "?", "? tab", "? tab tab", "? tab tab tab")
EDITOR = ("E", "E r", "E f", "E o", "E e", "E m", "E t", "E s", "E a", "E w", "E R", "E k", "E i")


@cache
def own_ellipses() -> set[str]:
    """Words such as "mod…", which say that more will be asked."""
    paths = (*Path(tui.__file__).parent.rglob("*.py"), *catalogues.FOLDER.glob("*/screen.po"))
    sources = " ".join(path.read_text(encoding="utf-8") for path in paths)
    return set(re.findall(r"(\w+)…", sources))


def users_words(screen: Screen, fight: Fight | None) -> list[str]:
    figures = fight.figures.values() if fight else ()
    named = [each for figure in figures for each in (figure, *figure.weapons, *figure.abilities)]
    names = [fight.title if fight else "", *(each.name for each in named)]
    with speaking(screen.app.language, screen.ui.table.shipped if fight else tuple):
        return re.findall(r"\w+", " ".join(map(shown, names)))


def faults(screen: Screen, fight: Fight | None = None) -> Iterator[str]:
    text, whole = screen.glance(), screen.app.screen.region
    labels = [item.label for item in getattr(screen.ui.mode, "items", ())] if fight else []
    meant = own_ellipses() | set(re.findall(r"(\w+)…", " ".join(labels)))
    for cut in re.findall(r"(\w+) ?…", text):
        if cut not in meant and not any(word.startswith(cut) for word in users_words(screen, fight)):
            yield f"{cut}… is cut short in\n{text}"
    for widget in screen.app.screen.query(Lines):
        (width, height), region = widget.outer_size, widget.region
        lines = ["".join(span.text for span in row).rstrip() for row in widget.rows]
        if not region:
            continue
        if not whole.contains_region(region) or any(lines[height:]):
            yield f"{widget} is too tall in\n{text}"
        yield from (f"{widget} has no room for {line!r}" for line in lines if cell_len(line) > width)


def tour(screen: Screen, routes: tuple[str, ...]) -> Iterator[str]:
    for route in routes:
        screen.press(*(" " if key == "space" else key for key in route.split()))
        yield from (f"After {route}: {fault}" for fault in faults(screen, screen.ui.view.fight))
        screen.press(*["escape"] * 4, "n")


def table_of(preset: str) -> Table:
    return sample(SAMPLES[preset]) if preset in SAMPLES else sample("granary", f"rule preset {preset}")


@pytest.mark.parametrize(("size", "code"), VIEWS, ids=str)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_board_with_its_modes_menus_and_prompts(preset: str, size: tuple[int, int], code: str) -> None:
    table, asked = table_of(preset), set()
    with Screen(table, size, language=catalogues.load(code)) as screen:
        found = list(faults(screen, table.fight))
        table.send("start")
        found += tour(screen, PLAYING)
        for _ in range(25):
            if (prompt := table.fight.prompt) and prompt.kind not in asked:
                asked.add(prompt.kind)
                found += faults(screen, table.fight)
            if proposal := simulation.autopilot(table.fight, False):
                table.submit(proposal.command)
        found += faults(screen, table.fight)
        while table.fight.prompt and (proposal := simulation.autopilot(table.fight, False)):
            table.submit(proposal.command)
        table.send("end")
        found += faults(screen, table.fight)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("size", "code"), VIEWS, ids=str)
def test_what_is_alike_under_every_preset(size: tuple[int, int], code: str) -> None:
    language = catalogues.load(code)
    with Screen(size=size, language=language) as screen:
        found = list(faults(screen))
    with Screen(sample("docks"), size, language=language) as screen:
        found += tour(screen, ALIKE + EDITOR)
    with Screen(sample("docks", "start"), size, seat=Seat("Jack"), language=language) as screen:
        found += tour(screen, ("n", "space", "i", "tab tab", "Q", "@"))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("name", sorted(library.samples().keys() - {"granary", *SAMPLES.values()}))
@pytest.mark.parametrize("code", catalogues.codes())
def test_every_figure_of_the_other_samples_at_80_by_24(name: str, code: str) -> None:
    with Screen(sample(name, "start"), language=catalogues.load(code)) as screen:
        found = list(tour(screen, ("space", "2", "3", "4")))
        for _ in screen.ui.view.fight.figures:
            screen.press("tab")
            found += faults(screen, screen.ui.view.fight)
    assert not found, "\n".join(found)
