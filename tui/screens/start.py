"""The start screen: continue a recent fight, or play a sample."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import cast

from textual import events
from textual.app import ComposeResult

from engine import Refusal
from engine.base import library
from engine.base.messages import tr, trc
from engine.commands import Auto
from engine.table import Replay, Table, blank_encounter
from engine.tools import listing
from tui.aids import guide
from tui.drawing.footer import footer
from tui.input.keys import Action, find
from tui.panes.start_page import Choice, start_page
from tui.screens.board import BoardApp, key_name, language_actions
from tui.text.spans import Act, Row
from tui.widgets.lines import Lines, MouseAction
from tui.widgets.quick_screen import QuickScreen
from tui.widgets.shared_app import SharedApp

RECENT = 4
OWN = 12
SEARCHED = 200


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


class StartScreen(QuickScreen, inherit_bindings=False):
    def __init__(self, sit_down: Callable[..., object]) -> None:
        super().__init__()
        self._sit_down, self._at, self._message = sit_down, 0, ""
        self._party: Path | None = None
        self._list_choices()
        self._list = Lines(self._draw, "choices", lambda rows: self._move(rows // 2))

    def _list_choices(self) -> None:
        self._choices = [*self._recent(), *self._parties(), *self._beginnings(), *self._samples()]

    def _parties(self) -> list[Choice]:
        """The encounters at hand follow the one that is chosen."""
        if not library.own_folder(library.PARTIES).exists():
            return []
        from engine.tools.files import parties

        choices = [
            Choice(
                tr("Parties"),
                party.camp.title,
                tr(
                    "{names}. Choose it, and then any encounter. It is kept in {file}.",
                    names=[*party.camp.names],
                    file=path.name,
                ),
                partial(parties.portrait, party),
                partial(self._choose_party, path),
                aside=tr("chosen") if path == self._party else "",
            )
            for path, party in parties.recent(RECENT)
        ]
        return choices + [
            Choice(
                tr("For the party"), fight.title, path.name, partial(listing.view_of, path), partial(self._begin, path)
            )
            for path, fight in (parties.encounters_for(self._party, OWN) if self._party else ())
        ]

    def _choose_party(self, path: Path) -> None:
        self._party = None if path == self._party else path
        self._list_choices()
        self._at = min(self._at, len(self._choices) - 1)

    def _begin(self, path: Path) -> None:
        if self._party:
            self._sit_down(Table.open(path, keep=True, party=self._party).taken_up())
        else:
            self._open(path)

    def _open(self, path: Path) -> None:
        table = Table.open(path, keep=True).taken_up()
        self._sit_down(table, guide.is_guided(table))

    def _recent(self) -> list[Choice]:
        return [
            Choice(
                tr("Continue"),
                title,
                f"{_when(path)} · {note}",
                partial(listing.view_of, path),
                partial(self._open, path),
                (Action(("r",), tr("replay"), partial(self._replay, path)),),
                _when(path),
            )
            for path in islice(filter(_touched, library.recent_saves(SEARCHED)), RECENT)
            for title, note in [listing.describe(path)]
        ]

    def _samples(self) -> list[Choice]:
        return [
            Choice(
                tr("Samples"),
                *listing.describe(path),
                partial(listing.view_of, path),
                partial(self._begin, path),
                (Action(("s",), tr("solo against the autopilot"), partial(self._solo, path)),),
            )
            for path in _sample_paths(finished=False)
        ]

    def _solo(self, path: Path) -> None:
        table = Table.open(path, keep=True, party=self._party).taken_up()
        table.submit(Auto("foes"))
        self._sit_down(table)

    def _beginnings(self) -> list[Choice]:
        begin = partial(Choice, tr("Begin"))
        return [
            begin(
                tr("Guided fight"),
                tr("New here? Learn the cards, the die and the sleeve, one key at a time."),
                partial(listing.view_of, library.guide()),
                lambda: self._sit_down(guide.begin(), True),
            ),
            begin(
                tr("New encounter"),
                tr("Draw or import a map, add figures, and play."),
                lambda: Table(blank_encounter()).view(),
                self._new,
            ),
            *(
                begin(
                    tr("Watch a replay"),
                    tr("{title}, step by step.", title=listing.describe(path)[0]),
                    partial(listing.view_of, path),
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
            *language_actions(lambda: cast(BoardApp, self.app).next_language(self._list_choices)),
            Action(("down", "tab"), trc("in a list", "next"), partial(self._move, 1)),
            Action(("up", "shift+tab"), tr("previous"), partial(self._move, -1)),
            Action(("q",), tr("quit"), self.app.exit, rank=0),
        ]

    def compose(self) -> ComposeResult:
        yield self._list
        yield Lines(lambda width, _: footer(self._actions(), width), "keys")

    def _draw(self, width: int, height: int) -> list[Row]:
        return start_page(self._choices, self._at, self._message, cast(SharedApp, self.app).filled, width, height)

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

    def on_mouse_action(self, message: MouseAction) -> None:
        self._attempt(message.act)
