"""What players notice of an attack that has one end out of their sight."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.base.messages import Mention
from engine.model.events import Event

_AT_THE_UNSEEN = {"attack.melee": "unseen.melee", "attack.ranged": "unseen.ranged"}


def glimpse(kind: str, seen: Mention, privy: tuple[str, ...]) -> Event:
    """An event about the figure in sight, for all but the GM and those who are `privy` to the whole."""
    return Event(kind, seen.id, audience="others", privy=privy, renamed=seen.renamed)


def glimpses_of(event: Event, unseen: Collection[str], hero: bool) -> tuple[Event, ...]:
    """What stands in for an event that is kept from players. The cost shows only if a `hero` paid it."""
    target = event.facts.get("target")
    if not isinstance(target, Mention) or (event.who in unseen) == (target.id in unseen):
        return ()
    if event.who in unseen:
        return (glimpse("unseen.miss", target, event.privy),) if event.kind == "miss" else ()
    if event.kind not in _AT_THE_UNSEEN:
        return ()
    facts = {"weapon": event.facts["weapon"], **(event.secrets if hero else {})}
    return (replace(glimpse(_AT_THE_UNSEEN[event.kind], event.mention, event.privy), facts=facts),)
