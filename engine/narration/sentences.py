"""Turning an event into a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.base.messages import Fact, Given, Message, Text, Verbatim, msg, signed, tr, trs, worded
from engine.base.typed import key_label, setting_word
from engine.kernel.retelling import retold
from engine.model.events import Event, Roll
from engine.model.state import GM
from engine.narration.english import SENTENCES

_EDITED = {"set": "number", "party.sheet": "number", "edit.rule": "value"}
"""The events that tell of an edited key, each with the fact that is its value."""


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
    return [
        *(f"{signed(modifier.value)} ({worded(modifier.reason)})" for modifier in roll.modifiers),
        *(tr("edge: {reason}", reason=reason) for reason in roll.edges),
        *(tr("bane: {reason}", reason=reason) for reason in roll.banes),
    ]


def recipe(roll: Roll) -> str:
    if roll.formula:
        stat = f" {signed(roll.base)}" if roll.base else ""
        return ", ".join([roll.formula + stat, *terms(roll)])
    if (more := len(roll.dice) - roll.pool) > 0:
        face = 1 if roll.purpose == "breakage" else 6
        pool = trs(
            "{count} die and {more} more for {face}s",
            "{count} dice and {more} more for {face}s",
            roll.pool,
            more=more,
            face=face,
        )
    else:
        pool = trs("{count} die", "{count} dice", roll.pool)
    return f"{roll.base} {' '.join(terms(roll))} = {pool}" if roll.modifiers else pool


def _result(roll: Roll) -> Iterator[str]:
    if roll.hits is not None and roll.purpose == "breakage":
        yield trs("{count} more 1", "{count} more 1s", roll.hits)
    elif roll.hits is not None:
        yield trs("{count} hit", "{count} hits", roll.hits)
    if roll.total is not None:
        yield tr("total {total}", total=roll.total)
    if roll.tier:
        yield tr("tier {tier}", tier=roll.tier)
    if roll.glitch:
        yield tr("a glitch") if roll.glitch == "glitch" else tr("a critical glitch")
    if roll.entered:
        yield tr("entered by hand")


def reasoned(who: Given, reason: Text) -> Message:
    """Why the autopilot moves. A house rule or a save of format 1 gives the words that follow the figure's name."""
    return reason.filled(who=who) if isinstance(reason, Message) else msg("{who} {reason}", who=who, reason=reason)


def _edited(key: str, field: str, facts: dict[str, Fact]) -> dict[str, Fact]:
    """A key and its value, which saves hold as they were typed. The command `set` gives a number, and no such key."""
    value = facts.get(field)
    return {"key": Verbatim(key_label(key)), field: Verbatim(setting_word(key, value))} if type(value) is str else {}


def narrate(event: Event) -> Sentence:
    if event.kind in SENTENCES:
        who = msg("GM") if event.who == GM else event.mention if event.who else ""
        facts: dict[str, Fact] = {"who": who, **event.facts, **event.secrets}
        if event.kind == "auto" and isinstance(reason := facts.get("reason"), str | Message):
            facts["reason"] = reasoned(who, reason)
        elif event.kind in ("say", "whisper") and isinstance(said := facts.get("text"), str):
            facts["text"] = Verbatim(said)
        elif event.kind in ("undo", "redo") and isinstance(line := facts.get("command"), str):
            facts["command"] = Verbatim(retold(line))
        elif event.kind in _EDITED and isinstance(key := facts.get("key"), str):
            facts |= _edited(key, _EDITED[event.kind], facts)
        tone, words = SENTENCES[event.kind][0], str(Message(f"event.{event.kind}", facts))
    else:
        tone, words = "plain", f"{event.mention}: {event.kind}" if event.who else event.kind
    if not (roll := event.roll):
        return Sentence(tone, words)
    made = f" {recipe(roll)}" if roll.basis or roll.formula else ""
    dice = tuple((face, 0 < roll.needs <= face) for face in roll.dice)
    return Sentence(tone, f"{words}:{made}{',' * bool(made and not dice)}", dice, ", ".join(_result(roll)))
