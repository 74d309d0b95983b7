"""The guided fight's tips. Each is worked out from the board and the mode in view, and carries the keys to press."""

from collections.abc import Iterator
from math import dist

from engine.base.messages import tr, trs
from engine.commands import Move
from engine.grid import Cell, cell_name
from engine.model import CardRow, Die, Figure, Prompt, Response
from engine.referee import defences
from tui.control.controller import Controller
from tui.drawing.cards import card_text
from tui.input.keys import Tip
from tui.modes.aiming import Aiming
from tui.modes.answering import Answering
from tui.modes.moving import Moving

ENTER, ESCAPE = ("enter",), ("escape",)
FIRST_WALK = 2
NO_CARDS = CardRow("", ())


def tip(ui: Controller) -> Tip | None:
    hero = next((each for each in ui.view.fight.figures.values() if each.hero and each.active), None)
    return next(Coach(ui, hero).tips(), None) if hero and ui.eyes == ui.seat else None


def _called(row: CardRow) -> str:
    """The first of its cards that can be played now."""
    return next((card_text(card).text for card in row.cards if card in row.playable), "")


class Coach:
    """Its methods yield the tips that are true now, the most pressing first."""

    def __init__(self, ui: Controller, hero: Figure) -> None:
        self.ui, self.view, self.hero = ui, ui.view, hero
        panels = ui.view.panels(hero.id)
        rows = (each for each in panels if isinstance(each, CardRow))
        self.hand, self.sleeve = next(rows, NO_CARDS), next(rows, NO_CARDS)
        self.die = next((each for each in panels if isinstance(each, Die)), Die(0, ""))

    def _has_done(self, kind: str) -> bool:
        events = (event for entry in self.ui.table.history.done for event in entry.events)
        return any(event.who == self.hero.id and event.kind.startswith(kind) for event in events)

    def _can(self, verb: str) -> bool:
        return any(each.ready and each.name == verb for each in self.ui.figure_actions())

    def _walk_to(self, cell: Cell) -> tuple[str, ...]:
        across, down = (to - at for to, at in zip(cell, self.ui.cursor, strict=True))
        return (*["right"] * across, *["left"] * -across, *["down"] * down, *["up"] * -down, *ENTER)

    def tips(self) -> Iterator[Tip]:
        mode = self.ui.mode
        if isinstance(mode, Answering) and mode.prompt.who == self.hero.id:
            yield from self._answering(mode.prompt, mode.offered)
        elif isinstance(mode, Aiming):
            yield from self._aiming(mode)
        elif isinstance(mode, Moving) and mode.possible:
            yield Tip(tr("The path to {cell} is on the map.", cell=cell_name(self.ui.cursor)), ENTER)
        elif mode is self.ui.resting and not self.ui.table.pilot.free and self.ui.table.pilot.ready:
            return
        elif mode is self.ui.resting:
            yield from self._resting()

    def _resting(self) -> Iterator[Tip]:
        ui, fight = self.ui, self.view.fight
        enter = ESCAPE * bool(ui.figure and ui.cursor != ui.figure.at) + ENTER
        if fight.phase == "ended":
            return
        if fight.decided and not fight.prompt:
            yield Tip(tr("You have won! End the fight."), enter)
        elif fight.phase != "round":
            yield Tip(tr("Deal the next hands."), enter)
        elif self.hero.id not in self.view.awaited:
            yield Tip(tr("The foes play their cards now. The log tells what comes of each."))
        elif ui.selected != self.hero.id:
            yield Tip(tr("It is {who}'s turn.", who=self.hero), ("n",))
        else:
            yield from self._lessons()
            yield from self._fighting()

    def _lessons(self) -> Iterator[Tip]:
        """Each goes once it has been acted on."""
        if not (called := _called(self.hand)):
            return
        if not self._has_done("attack.") and self._has_shot():
            yield Tip(tr("Cards are called from the ace down. Your {card} pays for one shot.", card=called), ("a",))
        if not self._has_done("move") and not self.view.hinderers(self.hero) and (cell := self._nearer(FIRST_WALK)):
            text = tr("Walking costs no card, and dots mark your reach. Go to {cell}.", cell=cell_name(cell))
            yield Tip(text, self._walk_to(cell))
        if self.die.face and not self._has_done("pass") and self._can("pass"):
            text = trs(
                "The die shows {count} token: {penalty} dice. Throw your {card} away to shed it.",
                "The die shows {count} tokens: {penalty} dice. Throw your {card} away to shed them.",
                self.die.face,
                penalty=self.die.caption,
                card=called,
            )
            yield Tip(text, ("p",))
        if len(self.hand.cards) == 2 and not self._has_done("cards.sleeved") and self._can("sleeve"):
            cards = [card_text(card).text for card in self.hand.cards]
            yield Tip(tr("Put your {cards} up the sleeve, to cut in when a foe acts.", cards=cards), ("s",))

    def _fighting(self) -> Iterator[Tip]:
        if self._has_shot():
            if near := self.view.hinderers(self.hero):
                foe = self.ui.name_of(near[0])
                yield Tip(tr("{foe} has you in contact. Aim, to see what that costs.", foe=foe), ("a",))
            if not _called(self.hand) and (sleeved := _called(self.sleeve)):
                yield Tip(tr("The {card} up your sleeve can pay for a shot. Take aim.", card=sleeved), ("a",))
            yield Tip(tr("You have a card to pay for a shot. Take aim."), ("a",))
        if not self._in_sight() and (cell := self._nearer()):
            yield Tip(tr("No foe is in your sights. Go to {cell}.", cell=cell_name(cell)), self._walk_to(cell))
        if self._can("pass"):
            yield Tip(tr("You have no shot. Pass."), ("p",))

    def _has_shot(self) -> bool:
        return self._in_sight() and self._can("attack")

    def _in_sight(self) -> bool:
        return any(foe.id in self.view.targets(self.hero.id) for foe in self.view.fight.enemies(self.hero))

    def _nearer(self, steps: int = 99) -> Cell | None:
        """A cell in reach that is closer to the nearest foe, and not next to any."""
        foes = [foe.at for foe in self.view.fight.enemies(self.hero)]
        reach = self.view.reach(Move, self.hero.id) or {}
        cells = [cell for cell, cost in reach.items() if cost <= steps and cell not in self.view.occupants]
        gaps = {cell: min((dist(cell, foe) for foe in foes), default=0) for cell in (self.hero.at, *cells)}
        return min((cell for cell in cells if 2 <= gaps[cell] < gaps[self.hero.at]), key=gaps.__getitem__, default=None)

    def _aiming(self, mode: Aiming) -> Iterator[Tip]:
        aim, target = mode.aim, self.view.fight.figures[mode.target]
        if not mode.possible or not (target.active and self.hero.opposes(target)):
            yield Tip(tr("That is no shot to take. Go back."), ESCAPE * 2)
        elif aim and aim.hinderers and aim.clear_cells:
            yield Tip(tr("A shot in contact earns a token. From a cell marked ✓ it doesn't."), ("m",))
        elif not self._has_done("attack."):
            yield Tip(tr("These are your dice and your odds. Nothing is spent until you fire."), ENTER)
        else:
            yield Tip(tr("Fire at {foe}.", foe=target), ENTER)

    def _answering(self, prompt: Prompt, offered: tuple[str, ...]) -> Iterator[Tip]:
        keys = {choice: (str(number),) for number, choice in enumerate(offered, 1)}
        if prompt.kind == "intercept":
            yield Tip(tr("Cut in with a card from your sleeve: win the roll, and you act first."), keys[offered[0]])
        if prompt.kind == "defence":
            odds = self.ui.remember(("defences", Response()), lambda: defences(self.view, Response()))
            if "dodge" in odds and "none" in odds and odds["dodge"].hit < odds["none"].hit:
                yield Tip(tr("A dodge makes a hit less likely, at the price of a penalty token."), keys["dodge"])
            if "none" in keys:
                yield Tip(tr("Take the blow, which earns no token."), keys["none"])
        yield Tip(tr("The marked answer will do."), ENTER)
