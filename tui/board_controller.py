"""The controller, joined to the board's modes. Those that a first frame can do without load when they open."""

from engine import Refusal
from engine.model import Prompt
from engine.referee import Entry
from engine.table import Place, Replay
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.input.keys import Action
from tui.modes import arsenal, figure_keys, menus
from tui.modes.browsing import Browsing
from tui.modes.replaying import Replaying


class BoardController(Controller):
    def _resting_mode(self) -> Mode:
        return Replaying(self, self.table) if isinstance(self.table, Replay) else Browsing(self)

    def _answering_mode(self, prompt: Prompt) -> Mode:
        from tui.modes.answering import Answering

        if not prompt.dice and prompt.kind != "cell":
            return Answering(self, prompt)
        from tui.modes.special_answers import ChoosingCell, EnteringDice

        return (EnteringDice if prompt.dice else ChoosingCell)(self, prompt)

    def _editing_mode(self) -> Mode:
        from tui.editor.editing import Editing

        return Editing(self)

    def lined_up(self, who: str) -> Mode:
        from tui.modes.lining_up import Lined

        return Lined(self, self.lined[who])

    def suggestion(self) -> Mode | None:
        if not self.advised:
            return None
        from tui.modes.suggesting import Suggestion

        return Suggestion(self)

    def show_lines(self, heading: str, lines: list[str]) -> None:
        from tui.modes import help

        help.show_lines(self, heading, lines)

    def touch(self, who: str) -> None:
        """A click on a figure selects it, and another opens its menu."""
        self._modes.clear()
        if who != self.selected:
            self.select(who)
        elif who in self.view.mine:
            menus.figure_menu(self)
        else:
            self.show_sheet()

    def touch_card(self, card: str, who: str) -> None:
        if who in self.view.mine:
            self.play_card(card, who)
        else:
            self.touch(who)

    def take_up(self, entry: Entry | None = None) -> None:
        """A click on a weapon or an ability, or with none on the rest of their list."""
        self._modes.clear()
        if entry:
            arsenal.take_up(self, entry)
        else:
            arsenal.menu(self)

    def figure_actions(self) -> list[Action]:
        return figure_keys.figure_actions(self)

    def show_sheet(self) -> None:
        from tui.modes import figure_sheet

        figure_sheet.show_sheet(self)

    def show_log(self, opened: Place | None = None) -> None:
        from tui.modes.reading_log import WholeLog

        if isinstance(self.mode, WholeLog):
            self.leave()
        self.enter(WholeLog(self, opened))

    def show_ending(self) -> None:
        from tui.modes.ending import Ending

        if self.view.fight.phase == "setup" or self.view.fight.prompt:
            raise Refusal("There is a summary once the fight has begun, and while no question is open.")
        self.enter(Ending(self))

    def show_party(self) -> None:
        from tui.editor.party import open_party

        open_party(self)

    def show_pool(self) -> None:
        self._modes.clear()
        menus.pool_menu(self)

    def play_card(self, card: str, who: str = "") -> None:
        self._modes.clear()
        self.select(who or self.selected)
        menus.card_menu(self, card)
