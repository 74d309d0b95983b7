"""The guided fight: one tip at a time, each when it first matters, until it has been acted on."""

from collections.abc import Callable
from typing import NamedTuple

from engine.base.messages import Message, msg, tr
from engine.commands import verbs
from engine.model import Figure
from tui.control.controller import Controller


class Tip(NamedTuple):
    text: Message
    """It may name the hero, as `who`."""
    due: Callable[[Controller, Figure], object]
    learnt: tuple[str, ...]
    """It goes once a hero's log has an event whose kind begins with one of these."""


def _can(ui: Controller, verb: str) -> bool:
    return verb in verbs() and any(each.ready and each.name == verb for each in ui.figure_actions())


def _asked(kind: str) -> Callable[[Controller, Figure], object]:
    return lambda ui, hero: (prompt := ui.view.fight.prompt) and prompt.kind == kind


TIPS = (
    Tip(
        msg("You have cards up the sleeve, so you may cut in: win the roll and you act first."),
        _asked("intercept"),
        ("cards.intercept",),
    ),
    Tip(
        msg("A dodge or a block earns a penalty token, worth 2 dice until it is shed. Compare, and choose."),
        _asked("defence"),
        ("roll.dodge", "roll.block"),
    ),
    Tip(
        msg("The die counts tokens. Half go as a turn starts, and all if you throw the card away with p."),
        lambda ui, hero: hero.values.get("tokens") and _can(ui, "pass"),
        ("token.shed", "pass"),
    ),
    Tip(
        msg("{who} is in contact, where a shot earns a token. Press a, then m to step clear, and Enter."),
        lambda ui, hero: ui.view.hinderers(hero) and _can(ui, "move"),
        ("move", "attack."),
    ),
    Tip(
        msg("The count at the top calls cards from the ace down, and one pays for an attack: a, then Enter."),
        lambda ui, hero: _can(ui, "attack"),
        ("attack.",),
    ),
    Tip(
        msg("Someone waits behind the door. s puts two cards up the sleeve, to act later or to intercept."),
        lambda ui, hero: _can(ui, "sleeve"),
        ("cards.sleeved",),
    ),
)
LAST_ROUND = 3


class Coach:
    def __init__(self) -> None:
        self._tips, self._read = list(TIPS), 0

    def tip(self, ui: Controller) -> str:
        fight, entries, hero = ui.view.fight, ui.table.history.entries, ui.figure
        events = [event for entry in entries[self._read :] for event in entry.events]
        done = [each.kind for each in events if each.who in fight.figures and fight.figures[each.who].hero]
        self._tips = [tip for tip in self._tips if not any(kind.startswith(tip.learnt) for kind in done)]
        self._read = len(entries)
        if fight.phase == "setup":
            return tr("You play the heroes, and the autopilot the foes. Press Enter to deal the first hands.")
        if not (hero and hero.hero and hero.id in ui.view.awaited) or fight.round > LAST_ROUND:
            return ""
        due = (tip.text.filled(who=hero) for tip in self._tips if tip.due(ui, hero))
        return str(next(due, ""))
