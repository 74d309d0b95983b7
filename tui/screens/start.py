"""The start screen: continue a recent fight, or play a sample."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from engine import Refusal
from engine.base import library
from engine.base.messages import tr
from engine.commands import Auto
from engine.table import Replay, Table, blank_encounter, listing
from tui.drawing import preview
from tui.drawing.die import die
from tui.drawing.footer import footer
from tui.input.keys import Action, find
from tui.screens.board import key_name
from tui.text.spans import Act, Row, Span, beside, clickable, cut, fit, wrap
from tui.widgets.lines import BLANK, Lines, Touched

RECENT = 4
SEARCHED = 200
ROOMY = 12
"""The rows that the large die, the headings, the gaps and a wrapped note take."""


class Choice(NamedTuple):
    group: str
    title: str
    note: str
    run: Act
    others: tuple[Action, ...] = ()
    """What else can be done with it."""


def _touched(path: Path) -> bool:
    """Whether anything follows the save's header. One that can't be read is listed, so that it can say why."""
    try:
        with path.open("rb") as file:
            return bool(file.readline() and file.read(1))
    except OSError:
        return True


def _when(path: Path) -> str:
    saved = time.localtime(path.stat().st_mtime)
    month = tr("Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec").split("|")[saved.tm_mon - 1]
    return tr("{day} {month} {time}", day=f"{saved.tm_mday:02}", month=month, time=time.strftime("%H:%M", saved))


def _sample_paths(finished: bool) -> list[Path]:
    return [path for path in library.samples().values() if (path.suffix != ".toml") == finished]


class StartScreen(Screen[None], inherit_bindings=False):
    def __init__(self, sit_down: Callable[..., object]) -> None:
        super().__init__()
        self._sit_down, self._at, self._message = sit_down, 0, ""
        self._choices = [*self._recent(), *self._beginnings(), *self._samples()]
        self._list = Lines(self._draw, "choices", lambda rows: self._move(rows // 2))

    def _open(self, path: Path) -> None:
        self._sit_down(Table.open(path, keep=True).taken_up())

    def _recent(self) -> list[Choice]:
        found = []
        for path in islice(filter(_touched, library.recent_saves(SEARCHED)), RECENT):
            when = _when(path)
            title, note = listing.describe(path)
            found.append(
                Choice(
                    tr("Continue"),
                    str(title),
                    f"{when} · {note}",
                    partial(self._open, path),
                    (Action(("r",), tr("replay"), partial(self._replay, path)),),
                )
            )
        return found

    def _samples(self) -> list[Choice]:
        return [
            Choice(
                tr("Run a sample as the GM, or press s on one to play it solo"),
                str(title),
                str(note),
                partial(self._open, path),
                (Action(("s",), tr("solo against the autopilot"), partial(self._solo, path, not number)),),
            )
            for number, path in enumerate(_sample_paths(finished=False))
            for title, note in [listing.describe(path)]
        ]

    def _solo(self, path: Path, guided: bool) -> None:
        table = Table.open(path, keep=True).taken_up()
        table.submit(Auto("foes"))
        self._sit_down(table, guided)

    def _beginnings(self) -> list[Choice]:
        begin, first = partial(Choice, tr("Begin")), _sample_paths(finished=False)[0]
        return [
            begin(tr("Guided fight"), tr("New here? Play the heroes, with tips."), partial(self._solo, first, True)),
            begin(tr("New encounter"), tr("Draw or import a map, add figures, and play."), self._new),
            *(
                begin(
                    tr("Watch a replay"),
                    tr("{title}, step by step.", title=listing.describe(path)[0]),
                    partial(self._replay, path),
                )
                for path in _sample_paths(finished=True)
            ),
        ]

    def _new(self) -> None:
        table = Table(blank_encounter())
        table.save_as(library.fresh_save_path(table.fight.title))
        self._sit_down(table)

    def _replay(self, path: Path) -> None:
        self._sit_down(Replay(path))

    def _move(self, step: int) -> None:
        self._at = (self._at + step) % len(self._choices)

    def _actions(self) -> list[Action]:
        return [
            Action(("enter",), tr("play"), lambda: self._choices[self._at].run()),
            *self._choices[self._at].others,
            Action(("n",), tr("new encounter"), self._new),
            Action(("down", "tab"), tr("next"), partial(self._move, 1)),
            Action(("up", "shift+tab"), tr("previous"), partial(self._move, -1)),
            Action(("q",), tr("quit"), self.app.exit),
        ]

    def compose(self) -> ComposeResult:
        yield self._list
        yield Lines(lambda width, height: footer(self._actions(), width, height), "keys")

    def _draw(self, width: int, height: int) -> list[Row]:
        roomy = height >= len(self._choices) + ROOMY
        words = [
            *[BLANK] * roomy,
            [Span(tr("BATTLEBOARD"), "heading")],
            [Span(tr("Tabletop fights, with the bookkeeping done for you."), "dim")],
        ]
        head = beside(die(5, large=roomy), words, 2) + (preview.refused(self._message, width) if self._message else [])
        names = min(26, max(cell_len(choice.title) for choice in self._choices))
        rows, chosen = list[Row](), 0
        for number, choice in enumerate(self._choices):
            if not number or choice.group != self._choices[number - 1].group:
                rows += [*[BLANK] * (roomy or not number), [Span(choice.group, "heroes bold")]]
            here = number == self._at
            chosen = len(rows) if here else chosen
            row = [
                Span("▶" if here else " ", "key"),
                Span(f" {cut(choice.title, names)} ", "chosen" * here),
                Span(f" {choice.note}", "dim"),
            ]
            rows += clickable(wrap(row, width, names + 4) if here else [fit(row, width)], choice.run)
        return head + rows[max(0, chosen + 2 + len(head) - height) :]

    def _attempt(self, act: Act) -> None:
        self._message = ""
        try:
            act()
        except Refusal as refusal:
            self._message = str(refusal)
        for widget in self.query(Lines):
            widget.redraw()

    def on_key(self, event: events.Key) -> None:
        if action := find(self._actions(), key_name(event)):
            self._attempt(action.run)

    def on_touched(self, message: Touched) -> None:
        self._attempt(message.act)
