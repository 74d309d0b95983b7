"""Draws docs/screenshots from the real program on a pty: an attack being aimed in each of SCENES, and a turn as a GIF.

Run it with `make screenshots`. It needs the DejaVu Sans Mono font (Debian: fonts-dejavu-core).
"""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from math import dist
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte
from PIL import Image, ImageDraw, ImageFont

from engine.base import library
from engine.rules.commands.attack import Strike
from engine.rules.commands.movement import Move
from engine.table.table import Table
from tests.support import ROOT
from tests.support.terminal import PROGRAM, Terminal

SIZE, FILM_SIZE = (160, 45), (120, 36)
WIDTH, HEIGHT = 9, 18
BLOCKS = {"▀": (0, HEIGHT // 2)} | {chr(0x2580 + n): (HEIGHT - HEIGHT * n // 8, HEIGHT) for n in range(1, 9)}
"""From and to what height these fill a character, which a font does only roughly."""
FOLDER = ROOT / "docs/screenshots"
SCENES = {
    "house": ("docks", "en"),
    "cards": ("tollhouse", "en"),
    "tempo": ("foundry", "en"),
    "points": ("ford", "en"),
    "heroic": ("belfry", "en"),
    "plain": ("granary", "en"),
    "rooftop": ("rooftop", "en"),
    "russian": ("docks", "ru"),
}
"""Each picture's sample and language."""
BLOWS = 2
"""How many attacks are made before the one in the picture."""


def picture(screen: pyte.Screen) -> Image.Image:
    plain, bold = (ImageFont.truetype(f"DejaVuSansMono{style}.ttf", 15) for style in ("", "-Bold"))
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            char = screen.buffer[row][column]
            ink = "#d0d0d0" if char.fg == "default" else f"#{char.fg}"
            paper = "#121212" if char.bg == "default" else f"#{char.bg}"
            if char.reverse:
                ink, paper = paper, ink
            x, y = column * WIDTH, row * HEIGHT
            draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), fill=paper)
            if block := BLOCKS.get(char.data):
                draw.rectangle((x, y + block[0], x + WIDTH - 1, y + block[1] - 1), fill=ink)
            elif char.data != " ":
                draw.text((x, y), char.data, fill=ink, font=bold if char.bold else plain)
            if char.underscore:
                draw.line((x, y + HEIGHT - 2, x + WIDTH, y + HEIGHT - 2), fill=ink)
    return image


def play_until_a_hero_can_attack(table: Table) -> None:
    """The hero is the first of those who must act, and so the one whom the board selects."""
    blows = 0
    for _ in range(300):
        view, fight = table.view(), table.fight
        if fight.prompt:
            table.send(f"answer {fight.prompt.choices[0]}")
            continue
        if not view.acting:
            table.send("next" if fight.running else "start")
            continue
        me = fight.figures[view.acting[0]]
        enemies = [enemy for enemy in fight.enemies(me) if enemy.active]
        strikes = [Strike(me.name, name) for name in view.targets(me.name)[:1] if fight.figures[name] in enemies]
        if strikes and view.allows(strikes[0]):
            if me.hero and blows >= BLOWS and view.preview(strikes[0]).roll:
                return
            table.submit(strikes[0])
            blows += 1
        elif enemies and not strikes and (cell := _nearer(table, me.name, enemies[0].at)):
            table.submit(Move(me.name, cell))
        else:
            table.send(f'"{me.name}": pass')
    sys.exit(f"No hero came to attack in {table.fight.title}.")


def _nearer(table: Table, who: str, goal: tuple[int, int]) -> tuple[int, int] | None:
    here = table.fight.figures[who].at
    best = min([here, *(table.view().reach(Move, who) or ())], key=lambda cell: dist(cell, goal))
    return None if best == here else best


@contextmanager
def board(sample: str, size: tuple[int, int], language: str = "en") -> Iterator[Terminal]:
    """The sample, at a hero's turn, shown with nobody's own preferences."""
    with TemporaryDirectory() as scratch:
        saved = Path(scratch) / "fight.jsonl"
        with closing(Table.open(library.sample(sample), 1, saved)) as table:
            play_until_a_hero_can_attack(table)
        program = [PROGRAM, "play", saved, "--lang", language]
        with Terminal(program, size, XDG_STATE_HOME=scratch, XDG_DATA_HOME=scratch) as terminal:
            terminal.wait_for(" q ")
            terminal.settle()
            yield terminal


def _still(screen: pyte.Screen) -> pyte.Screen:
    still = pyte.Screen(screen.columns, screen.lines)
    for row, line in screen.buffer.items():
        still.buffer[row].update(line)
    return still


def film(terminal: Terminal, *keys: tuple[str, float]) -> None:
    """Press each key and watch for so many seconds, keeping every frame for as long as it showed."""
    frames = [(time.monotonic() - 1.5, _still(terminal.screen))]
    for key, seconds in keys:
        terminal.send(key)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            if terminal.read(0.02):
                terminal.settle(0.01)
                frames.append((time.monotonic(), _still(terminal.screen)))
    times = [at for at, _ in frames] + [time.monotonic()]
    lengths = [max(20, round(1000 * (end - start))) for start, end in pairwise(times)]
    first, *rest = (picture(screen) for _, screen in frames)
    first.save(FOLDER / "turn.gif", save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, (sample, language) in SCENES.items():
        with board(sample, SIZE, language) as terminal:
            terminal.send("a")
            terminal.wait_for("Esc ")
            terminal.settle()
            picture(terminal.screen).save(FOLDER / f"{name}.png", optimize=True)
    with board("docks", FILM_SIZE) as terminal:
        film(terminal, ("right", 0.5), ("up", 1), ("enter", 1.5), ("a", 3), ("enter", 4))
    print(f"Wrote {FOLDER.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
