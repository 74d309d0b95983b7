"""The bell and the terminal's title, which say when the table waits for this seat."""

from collections.abc import Callable

from engine.base.messages import tr, worded
from tui.control.controller import Controller

KEEP, RESTORE = "\x1b[22;2t", "\x1b]2;\x1b\\\x1b[23;2t"
"""A terminal that can't bring its old title back is left with an empty one, and then shows its own."""
LONGEST = 80


def titled(text: str, plain: bool) -> str:
    """Nothing in the text can end the sequence or begin another."""
    safe = "".join(each for each in text if each.isprintable())[:LONGEST]
    return f"\x1b]2;{safe.encode('ascii', 'replace').decode() if plain else safe}\x1b\\"


class TurnAlert:
    def __init__(self, ui: Controller, write: Callable[[str], object]) -> None:
        self._ui, self._write = ui, write
        self._title = ""
        self._needed = True

    def follow(self, on: bool, plain: bool, prompted: bool = False) -> None:
        """No bell rings for a turn that this person's own key has `prompted`."""
        ui = self._ui
        if not on:
            self.restore()
            return
        ours = [who for who in ui.view.awaited if who in ui.view.mine and not ui.view.fight.decided]
        if ours and ui.eyes == ui.seat:
            piloted = ui.table.pilot.piloted
            ours = [who for who in ours if who not in piloted and not (ui.seat.gm and ui.table.held(who))]
        needed = bool(ours) and ui.eyes == ui.seat
        asked = ui.view.fight.prompt and ui.table.seated  # a question rings by itself
        if needed and not (self._needed or prompted or asked):
            ui.frame.ring()
        self._needed, fight = needed, worded(ui.view.fight.title)
        title = titled(tr("Your turn - {title}", title=fight) if needed else fight, plain)
        if title != self._title:
            self._write(KEEP * (not self._title) + title)
            self._title = title

    def restore(self) -> None:
        if self._title:
            self._write(RESTORE)
        self._title = ""
