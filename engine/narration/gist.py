"""A passage at a glance: what was done, what came of it, and the dice."""

from collections.abc import Iterator, Sized
from itertools import groupby
from typing import NamedTuple

from engine.base.messages import Mention, Verbatim, tr, trc, trs
from engine.model.events import Event, Roll
from engine.narration import headlines
from engine.narration.passages import FALLS, Passage, lateness
from engine.narration.sentences import narrate, reasoned

Said = tuple[str, str]
"""A tone, and words."""
MOST_FACES = 60
"""Of one roll. Its sentence has them all."""


class Throw(NamedTuple):
    before: str
    dice: tuple[tuple[int, bool], ...]
    """Each with whether it is a hit."""
    after: str = ""
    pool: bool = False
    opposes: bool = False
    """Whether it answers the throw before it."""


class Gist(NamedTuple):
    who: str
    """The figure or seat whose chip leads it, if any."""
    lead: str
    outcome: tuple[Said, ...] = ()
    others: tuple[tuple[str, tuple[Said, ...]], ...] = ()
    """What became of each of several figures, by name."""
    throws: tuple[Throw, ...] = ()
    falls: tuple[str, ...] = ()
    late: tuple[str, ...] = ()
    """A sentence for each figure that the clock answered or moved for."""


def _faces(roll: Roll) -> tuple[tuple[int, bool], ...]:
    """A pool is sorted. A foe's roll tells only how many hits it has, and those are its highest dice."""
    if roll.hits is None:
        return tuple((face, False) for face in roll.dice)
    dice, hits = sorted(roll.dice, reverse=True), roll.hits
    needs = roll.needs or (dice[hits - 1] if 0 < hits <= len(dice) and dice[hits - 1] not in dice[hits:] else 0)
    return tuple((face, 0 < needs <= face) for face in dice)


def _left_out(dice: Sized) -> list[str]:
    more = len(dice) - MOST_FACES
    return [trs("{count} more die", "{count} more dice", more)] if more > 0 else []


def _brief(event: Event) -> str:
    said = narrate(event)
    result = ", ".join(filter(None, (*_left_out(said.dice), said.result)))
    return said._replace(dice=said.dice[:MOST_FACES], result=result).text


def _throws(passage: Passage) -> Iterator[Throw]:
    """Where several figures roll against it, each roll is named, and their resistance is left to the sentences."""
    thrown = False
    several = len({event.who for event in passage.events if event.roll} - {passage.who}) > 1
    for event in passage.events:
        if not (roll := event.roll) or event.kind in ("roll.breakage", "roll.scatter", "roll.recharge"):
            continue
        if event.kind == "roll.resist" and roll.hits is not None:
            if event.who != passage.who and roll.hits and not several:
                yield Throw(trs("{count} hit resists", "{count} hits resist", roll.hits), ())
            continue
        opposes = thrown and event.kind in ("roll.dodge", "roll.block", "roll.intercept")
        before = {"roll.damage": tr("damage"), "roll.withstand": trc("saving throw", "save")}.get(event.kind, "")
        before = before or tr("rolled") * (roll.total is not None and bool(roll.dice))
        after = [] if roll.total is None or roll.dice == (roll.total,) else [tr("total {total}", total=roll.total)]
        after += [tr("tier {tier}", tier=roll.tier)] if roll.tier else []
        after += [tr("a glitch") if roll.glitch == "glitch" else tr("a critical glitch")] if roll.glitch else []
        after += [tr("no dice")] * (not roll.dice and not after)
        after[:0] = _left_out(roll.dice)
        if several and event.who != passage.who:
            before, opposes = f"{event.mention}:", False
        remarks = f"({', '.join(after)})" if after and roll.dice else ", ".join(after)
        faces = _faces(roll)[:MOST_FACES]
        if opposes and remarks == tr("no dice"):
            before, remarks = tr("against no dice"), ""
        elif opposes:
            before = trc("between two rolls", "against")
        yield Throw(before, faces, remarks, roll.hits is not None, opposes)
        thrown = True


def _outcomes(passage: Passage) -> dict[Mention, list[Said]]:
    found: dict[Mention, list[Said]] = {}
    defence: dict[str, str] = {}
    for event in passage.events:
        if event.kind in ("roll.dodge", "roll.block"):
            defence[event.who] = tr("dodged") if event.kind == "roll.dodge" else tr("blocked")
        if not (said := headlines.outcome(event)):
            continue
        about, tone, words = event.mention, said[0], str(said[1])
        if event.kind == "miss" and isinstance(target := event.facts.get("target"), Mention):
            about = target
            tone, words = ("good", defence.pop(target.id)) if target.id in defence else (tone, words)
        if not (event.kind == "unharmed" and event.who == passage.who and passage.head.kind in ("use", "react")):
            found.setdefault(about, []).append((tone, words))
    return {about: sorted(said, key=lambda each: each[0] != "harm") for about, said in found.items()}


def _round(passage: Passage) -> Gist:
    notes: list[Said] = []
    kinds = {event.kind for event in passage.events}
    if "cards.drawn" in kinds:
        notes.append(("quiet", tr("cards dealt")))
    elif "roll.initiative" in kinds:
        notes.append(("quiet", tr("initiative rolled")))
    for event in passage.events:
        if event.kind == "cards.black_joker":
            notes.append(("quiet", tr("{who} drew the black joker", who=event.mention)))
        elif event.kind == "sides.open":
            notes.append(("quiet", tr("the {side} go first", side=event.facts["side"])))
    if surprised := [event.mention for event in passage.events if event.kind == "surprised"]:
        notes.append(("quiet", trs("{who} is surprised", "{who} are surprised", len(surprised), who=surprised)))
    return Gist("", tr("Round {number}", number=passage.head.facts["number"]), tuple(notes))


def _talk(event: Event) -> Gist:
    voice = event.facts.get("speaker") or event.facts.get("seat")
    who = voice.id if isinstance(voice, Mention) else ""
    if who and event.kind == "say":
        return Gist(who, tr("“{text}”", text=Verbatim(event.facts["text"])))
    return Gist(who, _brief(event))


def gist(passage: Passage) -> Gist:
    late = [str(reasoned(event.mention, why)) for event in passage.events if (why := lateness(event))]
    if lateness(passage.head):
        return Gist("", late[0])
    return _what_happened(passage)._replace(late=tuple(dict.fromkeys(late)))


def _what_happened(passage: Passage) -> Gist:
    head = passage.head
    if passage.style == "round":
        return _round(passage)
    if passage.style == "talk":
        return _talk(head)
    falls = tuple(narrate(event).text for event in passage.events if event.kind in FALLS)
    outcomes, throws = _outcomes(passage), tuple(throw for throw, _ in groupby(_throws(passage)))
    landed = any(event.kind == "damage" and event.who in passage.targets for event in passage.events)
    if passage.style == "deed" and (deed := headlines.deed(head, landed)):
        who, lead = head.who, str(deed)
    elif passage.style == "result" and (head.mention in outcomes or head.kind in FALLS):
        who, lead = head.who, "" if head.mention not in outcomes else str(head.mention)
    else:
        who, lead = head.who if passage.style in ("deed", "result") else "", _brief(head)
        if (told := headlines.outcome(head)) and (said := (told[0], str(told[1]))) in outcomes.get(head.mention, ()):
            outcomes[head.mention].remove(said)
        falls = falls[head.kind in FALLS :]
        rest = tuple((str(about), tuple(said)) for about, said in outcomes.items() if said)
        return Gist(who, lead, (), rest, () if head.roll else throws, falls)
    subjects = passage.targets if head.kind != "cards.intercept" and passage.targets else [who]
    first = next((about for about in outcomes if [about.id] == subjects), None)
    outcome = tuple(outcomes.pop(first)) if first else ()
    return Gist(who, lead, outcome, tuple((str(about), tuple(said)) for about, said in outcomes.items()), throws, falls)
