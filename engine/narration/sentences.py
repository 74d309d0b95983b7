"""Turning an event into a sentence."""

from typing import NamedTuple

from engine.base.messages import Message, signed
from engine.base.text import counted
from engine.model.events import Event, Roll
from engine.narration.english import SENTENCES


class Sentence(NamedTuple):
    """Words, then any dice, each with whether it is a hit, then the result."""

    tone: str
    words: str
    dice: tuple[tuple[int, bool], ...] = ()
    result: str = ""

    @property
    def text(self) -> str:
        faces = f"[{' '.join(str(face) for face, _ in self.dice)}]" if self.dice else ""
        return " ".join(filter(None, (self.words, faces, self.result)))


def terms(roll: Roll) -> list[str]:
    """G3: each modifier with its reason."""
    found = [f"{signed(modifier.value)} ({modifier.reason})" for modifier in roll.modifiers]
    return found + [f"edge: {reason}" for reason in roll.edges] + [f"bane: {reason}" for reason in roll.banes]


def recipe(roll: Roll) -> str:
    if roll.formula:
        stat = f" {signed(roll.base)}" if roll.base else ""
        return ", ".join([roll.formula + stat, *terms(roll)])
    pool = counted(roll.pool, "die")
    if roll.dice and len(roll.dice) > roll.pool:
        pool += f" and {len(roll.dice) - roll.pool} more for {'1s' if roll.purpose == 'breakage' else '6s'}"
    return f"{roll.base} {' '.join(terms(roll))} = {pool}" if roll.modifiers else pool


def _result(roll: Roll) -> str:
    parts = [
        counted(roll.hits, "more 1" if roll.purpose == "breakage" else "hit") if roll.hits is not None else "",
        f"total {roll.total}" if roll.total is not None else "",
        f"tier {roll.tier}" if roll.tier else "",
        roll.glitch and f"a {roll.glitch}",
        "entered by hand" * roll.entered,
    ]
    return ", ".join(filter(None, parts))


def narrate(event: Event) -> Sentence:
    if event.kind in SENTENCES:
        facts = {"who": event.mention if event.who else "", **event.facts, **event.secrets}
        tone, words = SENTENCES[event.kind][0], str(Message(f"event.{event.kind}", facts))
    else:
        tone, words = "plain", f"{event.mention}: {event.kind}" if event.who else event.kind
    if not (roll := event.roll):
        return Sentence(tone, words)
    made = f" {recipe(roll)}" if roll.basis or roll.formula else ""
    dice = tuple((face, 0 < roll.needs <= face) for face in roll.dice)
    return Sentence(tone, f"{words}:{made}{',' * bool(made and not dice)}", dice, _result(roll))
