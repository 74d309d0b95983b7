"""What a player knows: a fight and its events, built afresh field by field from what they may see.

Views, previews, completions and refusals for a player are all worked out on that fight, so none of them
can depend on a secret. A field added to the state stays secret until it is named here.
"""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from engine.base import limits
from engine.base.caching import Memo
from engine.base.messages import Message, Phrase, Text
from engine.grid.board import Board
from engine.grid.field import field_of_view, holds
from engine.kernel.play import Play
from engine.model import books, fog, lighting, stats, traits
from engine.model.abilities import Mode, Zone
from engine.model.actions import Attack
from engine.model.events import Event, Modifier, Roll
from engine.model.extras import EXTRAS
from engine.model.figure import DEFENDING, DELAYING, EXPOSED, RUNNING, SURPRISED, Armour, Condition, Figure, Weapon
from engine.model.prompts import QUESTIONS
from engine.model.seats import Seat
from engine.model.state import GM, Book, Fight, Prompt, Rules
from engine.model.traits import PRIVATE
from engine.rules import harm, victory

F = TypeVar("F")
PUBLIC_MARKS = (DEFENDING, DELAYING, EXPOSED, RUNNING, SURPRISED)
UNSEEN_ATTACK = Phrase("prompt.unseen_attack", "{who} is attacked from out of sight.")
UNSEEN_CAUSE = Phrase("prompt.unseen_cause", "{who} may answer something out of sight.")
UNSEEN_REASON = Phrase("modifier.unseen", "something unseen")
_APPEARANCES: Memo[int, tuple[Figure, Rules, tuple[Figure, str]]] = Memo(4 * limits.FIGURES)
"""By the figure's address, which stays its own while it is held here."""


def _outside(play: Play, figure: Figure) -> Figure:
    """A figure as it looks: what it holds and how it stands, with default stats and no wounds."""
    seen = Figure(
        figure.name,
        figure.side,
        figure.at,
        figure.size,
        stats={stats.LIGHT: radius} if (radius := lighting.carried(figure)) else {},
        armour=Armour(figure.armour.name),
        weapons=tuple(Weapon(weapon.name, weapon.kind) for weapon in figure.weapons),
        status=figure.status,
        conditions=tuple(Condition(condition.label) for condition in figure.conditions),
        marks={mark: 1 for mark in PUBLIC_MARKS if mark in figure.marks},
        own_id=figure.own_id,
        squad=figure.squad,
        flies=figure.aloft > 0,
        aloft=figure.aloft,
    )
    seen.values.update(harm.fresh_values(play, seen))
    seen.values.update({key: figure.values[key] for system in play.systems for key in system.public_values})
    return seen


def appearance(play: Play, figure: Figure) -> tuple[Figure, str]:
    """Its outside, and how hurt it looks. A command changes few figures, so the rest are remembered."""
    rules, found = play.fight.rules, _APPEARANCES.get(id(figure))
    if not found or found[1] is not rules:
        found = _APPEARANCES.keep(id(figure), (figure, rules, (_outside(play, figure), harm.wound_word(play, figure))))
    return found[2]


def _inside(figure: Figure, seen: Collection[str]) -> Figure:
    """A figure that is known in full, short of the name of anyone unseen whom a condition waits for."""
    if not (figure.conditions or figure.unhurt):
        return figure
    conditions = tuple(Condition(c.label) if c.until and c.until not in seen else c for c in figure.conditions)
    unhurt = figure.unhurt and _inside(figure.unhurt, seen)
    same = conditions == figure.conditions and unhurt is figure.unhurt
    return figure if same else replace(figure, conditions=conditions, unhurt=unhurt)


def _public_prompt(play: Play, prompt: Prompt, seen: Collection[str], known: Collection[str]) -> Prompt | None:
    """A prompt is about the figures of the step that waits on it."""
    fight = play.fight
    if prompt.who not in (*seen, GM) or fog.withheld(fight):
        gm_at_work = fight.phase == "round" and not any(name in seen for name in play.order.acting(play))
        return None if gm_at_work else Prompt(GM, "", ())
    if prompt.who not in known:
        private = prompt.kind in QUESTIONS and QUESTIONS[prompt.kind].own_choices
        return Prompt(GM, "", ()) if private else Prompt(prompt.who, prompt.kind, ())
    attack = prompt.attack
    if not prompt.dice and any(name not in seen for step in fight.steps[:1] for name in step.figures):
        text = UNSEEN_ATTACK if attack else UNSEEN_CAUSE
        return replace(prompt, text=text(who=fight.named(prompt.who)), attack=None)
    return replace(prompt, attack=_public_attack(attack, seen, known))


def _public_attack(attack: Attack | None, seen: Collection[str], known: Collection[str]) -> Attack | None:
    """Even one's own goes without the number of its use, which counts everyone's, and the traits that led to it."""
    if not attack or attack.who not in seen:
        return None
    if attack.who not in known:
        weapon = Weapon(attack.weapon.name, attack.weapon.kind)
        extras = tuple(word for word in attack.extras if word in EXTRAS and EXTRAS[word].public)
        mode = attack.mode and Mode(attack.mode.name, defence=attack.mode.defence)  # what the defender feels of it
        return Attack(attack.who, attack.target, weapon, extras, mode=mode)
    if usage := attack.usage:
        answered = _public_attack(usage.cause.attack, seen, known)
        usage = replace(usage, cause=replace(usage.cause, use=0, chain=(), attack=answered))
    return replace(attack, usage=usage, use=0, chain=())


def _zones(fight: Fight, known: Collection[str], as_heroes: bool) -> tuple[Zone, ...]:
    """The parts that are in sight. Only its maker knows how long a zone will last."""
    if not fight.zones:
        return ()
    eyes = [figure for figure in fight.figures.values() if figure.id in known and figure.status != "dead"]
    fields = [fog.lit(fight)] if fight.memory and as_heroes else []
    if fight.memory and not as_heroes:
        fields = [field_of_view(fight.board, figure.at, figure.body(fight.board)) for figure in eyes]
    stood_on = {cell for figure in eyes for cell in figure.cells}
    zones = []
    for zone in fight.zones:
        cells = tuple(
            c
            for c in filter(fight.board.holds, zone.cells)
            if not fight.memory or c in stood_on or any(holds(f, c) for f in fields)
        )
        if cells:
            zones.append(replace(zone, cells=cells) if zone.maker in known else Zone(zone.trait, cells))
    return tuple(zones)


def _with_felt_auras(fight: Fight, figures: dict[str, Figure], known: Collection[str]) -> dict[str, Figure]:
    """The aura of a figure in sight is known while it takes in one of those who are known."""
    for source, trait in traits.auras(fight):
        outside = source.id in figures and source.id not in known
        if outside and any(traits.in_aura(fight, source, trait, fight.figures[who]) for who in known if who in figures):
            figures[source.id] = replace(figures[source.id], traits=(*figures[source.id].traits, trait))
    return figures


def _book(fight: Fight, figures: Collection[Figure], known: Collection[str], zones: Collection[Zone]) -> Book:
    """Everyone's rules, the traits of conditions and zones in sight, and what the known figures' own effects name."""
    book = fight.book
    if not (book.traits or book.reserve):
        return Book()
    shown = {condition.label for figure in figures for condition in figure.conditions} | {zone.trait for zone in zones}
    own = books.needed(book, (figure for figure in figures if figure.id in known))
    shown |= own.traits.keys()
    return replace(own, traits={name: trait for name, trait in book.traits.items() if trait.everyone or name in shown})


def known_fight(
    play: Play, known: Collection[str], sighted: Collection[str] | None = None, board: Board | None = None
) -> Fight:
    """The fight for one who knows these figures in full. Unless told otherwise, they see what the heroes do."""
    fight = play.fight
    seen = {*known, *(fog.in_view(fight, fight.figures.values()) if sighted is None else sighted)}
    figures = {
        name: _inside(figure, seen) if name in known else appearance(play, figure)[0]
        for name, figure in fight.figures.items()
        if name in seen
    }
    parts = [part for system in play.systems for part in system.public_parts(play, figures.keys(), known)]
    figures, zones = _with_felt_auras(fight, figures, known), _zones(fight, known, sighted is None)
    sides = {figures[who].side for who in figures if who in known} | ({"heroes"} if sighted is None else set())
    return Fight(
        fight.title,
        fight.rules,
        board or fog.public_board(fight.memory or fight.board),
        figures,
        fight.phase,
        fight.round,
        fight.frozen,
        victory.is_public(fight),
        parts={part.tag(): part for part in parts},
        prompt=fight.prompt and _public_prompt(play, fight.prompt, figures, known),
        veiled=True,
        book=_book(fight, figures.values(), known, zones),
        shared={side: pool for side, pool in fight.shared.items() if side in sides},
        shared_left={side: left for side, left in fight.shared_left.items() if side in sides},
        zones=zones,
    )


def known_event(event: Event, seat: Seat, mine: Collection[str]) -> Event | None:
    """The event as this seat gets it, if it does. A visible foe's dice are public; the stats behind them are not."""
    if event.seats and seat.name not in event.seats:
        return None
    if event.audience == "others":
        return None if seat.gm or seat.name in event.privy else event
    if seat.gm:
        return event
    facts = {name: _told(fact, mine) for name, fact in event.facts.items()}
    if event.audience == "all" or seat.name in event.privy or (event.audience == "veiled" and event.who in mine):
        return replace(event, facts=facts, roll=event.roll and _unnamed(event.roll, mine))
    if event.audience == "gm":
        return None
    roll = event.roll and _bare(event.roll)
    return Event(event.kind, event.who, facts, roll=roll, audience="veiled", renamed=event.renamed)


def _told(fact: F, mine: Collection[str]) -> F | Message:
    """A trait that is someone else's secret goes unnamed."""
    private = isinstance(fact, Message) and fact.key == PRIVATE.key and fact.facts.get("holder") not in mine
    return UNSEEN_REASON() if private else fact


def _unnamed(roll: Roll, mine: Collection[str]) -> Roll:
    """Without the reasons that give away a figure out of sight, or a trait of someone else's."""

    def told(reason: Text) -> Text:
        return _told(reason, mine)

    modifiers = (Modifier(UNSEEN_REASON() if each.about else told(each.reason), each.value) for each in roll.modifiers)
    edges, banes = tuple(map(told, roll.edges)), tuple(map(told, roll.banes))
    return replace(roll, modifiers=tuple(modifiers), edges=edges, banes=banes)


def _bare(roll: Roll) -> Roll:
    return Roll(
        roll.who, roll.purpose, dice=roll.dice, hits=roll.hits, tier=roll.tier, glitch=roll.glitch, entered=roll.entered
    )
