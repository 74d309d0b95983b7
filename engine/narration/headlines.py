"""The short forms of events, for a line that its doer's chip leads. `english` has the whole sentences."""

from engine.base.messages import Message, Text, msg, msgs
from engine.model.events import Event

DEEDS: dict[str, Message] = {
    "attack.melee": msg("strikes at {target}"),
    "attack.ranged": msg("shoots at {target}"),
    "attack.area": msg("aims the {weapon} at {at}"),
    "attack.around": msg("attacks all around"),
    "unseen.melee": msg("strikes at something unseen"),
    "unseen.ranged": msg("shoots at something unseen"),
    "unseen.attack": msg("is attacked from out of sight"),
    "power.opportunity": msg("strikes as {target} walks away"),
    "roll.attack": msg("attacks"),
    "roll.ability": msg("uses {name}"),
    "use": msg("uses {name}"),
    "use.area": msg("unleashes {name}"),
    "react": msg("reacts with {name}"),
    "trait.acts": msg("{trait} takes effect"),
    "trait.acts.on": msg("{trait} takes effect on {target}"),
    "move": msg("moves to {to}"),
    "flew": msg("flies to height {count}"),
    "alighted": msg("lands"),
    "pass": msg("passes"),
    "delay": msg("delays"),
    "go": msg("takes the delayed turn"),
    "prone": msg("drops prone"),
    "stand": msg("stands up"),
    "open": msg("opens the door at {at}"),
    "close": msg("closes the door at {at}"),
    "defend": msg("goes on the defensive"),
    "rest": msg("rests"),
    "act": msg("does a {size} act"),
    "test": msg("tests {stats}"),
    "windup": msg("winds up the {weapon}"),
    "reload": msg("reloads the {weapon}"),
    "roll.death": msg("fights for life"),
    "roll.save": msg("tries to end {label}"),
    "hero.surges": msg("gains two surges"),
    "hero.heal": msg("spends hero tokens to recover"),
    "cards.sleeved": msg("adds to the sleeve"),
    "cards.kept": msg("waits, and keeps the card"),
    "cards.watch": msg("watches {target}"),
    "cards.observe": msg("takes in the scene"),
    "cards.emerge": msg("steps out of cover"),
    "cards.run": msg("breaks into a run"),
    "cards.dive": msg("dives for cover"),
    "cards.full_defence": msg("goes into full defence"),
    "cards.intercept": msg("tries to intercept {target}"),
}
"""What begins a passage of its own."""
_LANDED = {"attack.melee": msg("strikes {target}"), "attack.ranged": msg("shoots {target}")}

_OUTCOMES: dict[str, tuple[str, Message]] = {
    "miss": ("plain", msg("missed")),
    "unseen.miss": ("plain", msg("missed")),
    "unharmed": ("good", msg("no harm")),
    "use.withstood": ("good", msg("withstood")),
    "damage.immune": ("good", msg("immune")),
    "knocked_down": ("harm", msg("knocked down")),
    "injury": ("harm", msg("injured ({label})")),
    "suffers": ("harm", msg("{label}")),
    "condition": ("notice", msg("{label}")),
    "cured": ("good", msg("no longer {label}")),
    "unasked": ("quiet", msg("not asked ({kind}: {choice})")),
    "deferred": ("quiet", msg("still gets to act")),
    "shield": ("good", msg("shielded")),
    "shield.took": ("quiet", msg("on the shield")),
    "softened": ("good", msg("blow softened")),
    "healed": ("good", msg("recovers")),
    "status.ok": ("good", msg("back in the fight")),
    "grit.survives": ("good", msg("holds on")),
    "pushed": ("plain", msg("pushed to {to}")),
    "pushed.up": ("plain", msg("thrown into the air")),
    "pushed.down": ("plain", msg("forced down")),
    "fell": ("harm", msg("falls {count}")),
    "pulled": ("plain", msg("pulled to {to}")),
    "slid": ("plain", msg("slid to {to}")),
    "stepped": ("plain", msg("steps to {to}")),
    "collided": ("plain", msg("slams into {target}")),
    "crashed": ("plain", msg("slams into an obstacle")),
    "summoned": ("notice", msg("summons {target}")),
    "light.made": ("notice", msg("a new light")),
    "light.shed": ("notice", msg("sheds light")),
    "light.doused": ("notice", msg("a light goes out")),
    "light.lost": ("notice", msg("its light goes out")),
    "zone": ("notice", msg("a zone of {trait}")),
    "use.scattered": ("notice", msg("scatters to {at}")),
    "natural.20": ("notice", msg("a natural 20")),
    "natural.1": ("notice", msg("a natural 1")),
    "sides.again": ("notice", msg("a critical hit")),
    "stopped": ("notice", msg("stops short")),
    "lost": ("notice", msg("an action is lost")),
    "gained": ("good", msg("{name} +{amount}")),
    "lost.some": ("plain", msg("{name} −{amount}")),
    "hero.save": ("good", msg("saved by a hero token")),
    "cards.unnoticed": ("plain", msg("doesn't see it coming")),
    "cards.too_late": ("plain", msg("too late")),
    "cards.race.won": ("good", msg("quicker")),
    "cards.race.tied": ("plain", msg("at the same moment")),
    "cards.race.lost": ("plain", msg("slower")),
}


def _known(template: Message, event: Event) -> Message | None:
    """Filled in, unless a fact that it needs is kept from this seat."""
    facts = event.facts | event.secrets
    needed = (part.partition("}")[0] for part in template.key.split("{")[1:])
    return Message(template.key, facts) if all(facts.get(name, "") != "" for name in needed) else None


def deed(event: Event, landed: bool) -> Message | None:
    """None if only its whole sentence will do."""
    if landed and event.kind in _LANDED:
        return _known(_LANDED[event.kind], event)
    fuller = {"use": msg("uses {name} on {targets}"), "act": msg("acts: {what}")}.get(event.kind)
    if fuller and event.facts.get("targets") not in ((), (event.mention,)) and (found := _known(fuller, event)):
        return found
    return _known(DEEDS[event.kind], event) if event.kind in DEEDS else None


def outcome(event: Event) -> tuple[str, Text] | None:
    """The tone and the few words for what became of `event.who`, if it is worth a headline."""
    kind, count = event.kind, event.facts.get("count")
    if kind == "damage":
        return "harm", _known(msg("{amount} {track}"), event) or _known(msg("{look}"), event) or msg("a hit")
    if kind == "healed" and (exact := _known(msg("recovers {amount} {track}"), event)):
        return "good", exact
    if kind in ("cards.lost.pain", "cards.lost.effect") and isinstance(count, int):
        return "quiet", msgs("loses {count} card", "loses {count} cards", count)
    if kind == "roll.test" and (verdict := _known(msg("{outcome}"), event)):
        return "plain", verdict
    if kind in _OUTCOMES and (words := _known(_OUTCOMES[kind][1], event)):
        return _OUTCOMES[kind][0], words
    return None
