"""Who did what in a fight, as far as one seat's passages tell."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, field

from engine.base.messages import Mention, Message, msg
from engine.model.events import Event
from engine.model.state import Fight
from engine.narration.passages import FALLS, Passage

VERDICTS = {
    "heroes": msg("The heroes win"),
    "foes": msg("The foes win"),
    "nobody": msg("Neither side is left standing"),
}
OVER = msg("The fight is over")


class Sum(Struct):
    known: int = 0
    more: bool = False
    """Whether there was also some whose amount is kept from this seat."""

    def add(self, amount: int | None) -> None:
        self.known, self.more = self.known + (amount or 0), self.more or amount is None

    def __str__(self) -> str:
        return str(self.known) if not self.more else f"{self.known}+" if self.known else "?"


class Best(NamedTuple):
    amount: int
    """0 if it is not known."""
    felled: bool
    words: Message


class Share(Struct):
    who: Mention
    blows: int = 0
    felled: int = 0
    dealt: Sum = field(default_factory=Sum)
    taken: Sum = field(default_factory=Sum)
    healed: Sum = field(default_factory=Sum)
    """What it gave back, to itself or to others."""
    best: Best | None = None


class Reckoning(NamedTuple):
    winner: str
    """A side, `nobody`, or nothing if this seat can't tell."""
    rounds: int
    shares: list[Share]

    @property
    def verdict(self) -> Message:
        return VERDICTS.get(self.winner, OVER)


def _amount(event: Event) -> int | None:
    amount = (event.facts | event.secrets).get("amount")
    return amount if isinstance(amount, int) else None


def _best(passage: Passage, blow: Event) -> Best:
    facts, amount = passage.head.facts, _amount(blow) or 0
    means = facts.get("weapon") or facts.get("name") or facts.get("trait") or msg("an attack")
    words = msg("{amount} to {target} ({means})") if amount else msg("on {target} ({means})")
    felled = any(event.kind in FALLS and event.who == blow.who for event in passage.events)
    return Best(amount, felled, words.filled(amount=amount, target=blow.mention, means=means))


class _Tally:
    def __init__(self, fight: Fight) -> None:
        self.shares = {who: Share(figure.mention) for who, figure in fight.figures.items()}
        self._sides = {who: figure.side for who, figure in fight.figures.items()}
        self._last_struck_by: dict[str, Share | None] = {}
        self._fallen: set[str] = set()

    def _share(self, event: Event) -> Share:
        return self.shares.setdefault(event.who, Share(event.mention))

    def take(self, passage: Passage) -> None:
        striker: Share | None = None
        for event in passage.events:
            kind, who = event.kind, event.who
            if kind == "damage":
                self._share(event).taken.add(_amount(event))
                striker = self._last_struck_by[who] = self._share(passage.head) if passage.may_reach(who) else None
                if striker:
                    striker.blows += 1
                    striker.dealt.add(_amount(event))
                    best = _best(passage, event)
                    striker.best = best if not striker.best or best[:2] > striker.best[:2] else striker.best
            elif kind == "healed" and passage.style == "deed":
                own = passage.head.kind not in ("use", "use.area", "react", "trait.acts", "trait.acts.on")
                bought = any(each.kind == "hero.heal" and each.who == who for each in passage.events)
                self._share(event if own or bought else passage.head).healed.add(_amount(event))
            elif kind == "deferred" and striker:
                self._last_struck_by[who] = striker
            elif kind in FALLS and who not in self._fallen:
                self._fallen.add(who)
                self._credit(passage, who, striker)
            elif kind in ("status.ok", "restored"):
                self._fallen.discard(who)
                self._last_struck_by.pop(who, None)

    def _credit(self, passage: Passage, who: str, striker: Share | None) -> None:
        """A minion can die of a blow to its fellow, and a blow can be felt only later."""
        if passage.style == "correction":
            return
        struck = any(event.kind == "damage" and event.who == who for event in passage.events)
        by = striker if striker and not struck and who != passage.who else self._last_struck_by.get(who)
        if by and self._sides.get(by.who.id, "") != self._sides.get(who):
            by.felled += 1


def reckon(latest_first: Iterable[Passage], fight: Fight) -> Reckoning:
    """For the fight that was begun last. `fight` is as the same seat knows it."""
    passages = []
    for passage in latest_first:
        if not passage.undone:
            passages.append(passage)
            if passage.head.kind in ("start", "loaded", "retry"):
                break
    tally, winner = _Tally(fight), ""
    for passage in reversed(passages):
        tally.take(passage)
        if passage.head.kind.startswith("decided."):
            winner = passage.head.kind.removeprefix("decided.")
    return Reckoning(winner if fight.standing_sides <= {winner} else "", fight.round, list(tally.shares.values()))
