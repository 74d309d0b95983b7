"""The log at full size, where any entry opens to its whole sentences."""

from functools import partial
from itertools import islice

from engine.base.messages import tr, trc
from engine.table import Passage, Place
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing.menu import EDGES, framed
from tui.input.keys import Action, find
from tui.text.spans import Row, Span, clickable

WIDEST = 110


class WholeLog(Mode):
    def __init__(self, ui: Controller, opened: Place | None = None) -> None:
        super().__init__(ui)
        self._chosen, self._opened = opened, {opened} if opened else set[Place]()
        self._all = False
        """Whether entries are open, so that `_opened` holds those that are shut."""
        self._back, self._page = 0, 10
        self._seek = True
        """Whether to bring the chosen entry into view, and not to choose one that is in view."""

    def _step(self, later: bool) -> None:
        places = (passage.place for passage in self.ui.log.chronicle.latest_first())
        newer = None
        for place in places:
            if self._chosen in (None, place):
                self._chosen = (newer if later else next(places, None)) or place
                break
            newer = place
        self._seek = True

    def _toggle(self, place: Place | None = None) -> None:
        if place := place or self._chosen:
            self._chosen, self._seek = place, True
            self._opened ^= {place}

    def _toggle_all(self) -> None:
        self._all, self._opened, self._seek = not self._all, set(), True

    def wheel(self, rows: int) -> None:
        self._back, self._seek = max(0, self._back - rows), False

    def actions(self) -> list[Action]:
        action = partial(Action, rank=0)
        return [
            action(("enter", " "), tr("open or shut"), self._toggle),
            action(("up",), tr("earlier"), partial(self._step, False)),
            action(("down",), tr("later"), partial(self._step, True)),
            action(("a",), tr("shut all") if self._all else tr("open all"), self._toggle_all),
            Action(("pageup",), tr("log back"), partial(self.wheel, -self._page)),
            Action(("pagedown",), tr("log forward"), partial(self.wheel, self._page)),
            self.back(trc("a popup", "close"))._replace(keys=("escape", "L")),
        ]

    def press(self, key: str) -> None:
        if action := find(self.actions(), key):
            action.run()

    def _is_open(self, passage: Passage) -> bool:
        return (passage.place in self._opened) != self._all

    def _window(self, width: int, room: int) -> list[tuple[Place, Row]]:
        """The rows in view, each with its entry's place."""
        found: list[tuple[Place, Row]] = []
        for passage in self.ui.log.chronicle.latest_first():
            self._chosen = self._chosen or passage.place
            rows = self.ui.log.entry(passage, width, self._is_open(passage))
            start = len(found)
            found += [(passage.place, row) for row in reversed([[], *rows] if room > 24 else rows)]
            if self._seek and passage.place == self._chosen:
                self._back, self._seek = max(min(self._back, start), len(found) - room), False
            if not self._seek and len(found) >= self._back + room:
                break
        self._back = max(0, min(self._back, len(found) - room))
        shown = list(islice(found, self._back, self._back + room))
        if shown and all(place != self._chosen for place, _ in shown):
            self._chosen = shown[0][0]
        return shown[::-1]

    def popup(self, width: int, height: int) -> list[Row]:
        width, room = min(width, WIDEST), max(1, height - 2)
        self._page, rows = max(1, room - 2), list[Row]()
        for place, row in self._window(width - EDGES - 2, room):
            mark = Span("█ " if place == self._chosen and row else "  ", "key")
            rows += clickable([[mark, *row]], partial(self._toggle, place))
        foot = [
            Span("▲ " + tr("earlier") + " ", "key", partial(self.wheel, -self._page)),
            Span("▼ " + tr("later"), "key", partial(self.wheel, self._page)),
        ]
        return framed(tr("Log"), rows + [[]] * (room - len(rows)), width, foot)
