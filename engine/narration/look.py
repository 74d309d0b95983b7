"""Descriptions of the board, a figure and a cell, from one seat's view and in its language."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.base.messages import Message, Text, decimal, joined, msg, tr, trs, worded
from engine.base.typed import key_word, value_word
from engine.grid.board import EDGES, GROUND
from engine.grid.brushes import neighbour
from engine.grid.cells import Cell, cell_name
from engine.model import resources, stats
from engine.model.display import BACK, CardRow, Columns, Die, Gauge, Note, Panel
from engine.model.extras import EXTRAS
from engine.model.figure import DEFENDING, DELAYING, EXPOSED, RUNNING, SURPRISED, Figure, Weapon
from engine.model.prompts import BLOCK_WITH
from engine.model.space import measured
from engine.model.state import Prompt
from engine.model.terms import CONDITION, GEAR, LOOK, SIDE, STAT
from engine.model.traits import traits_of
from engine.narration import abilities, fittings
from engine.referee.view import View, staged
from engine.rules import conditions, victory

STANCES = {
    DEFENDING: msg("defending"),
    RUNNING: msg("running"),
    EXPOSED: msg("out of cover"),
    SURPRISED: msg("surprised"),
    DELAYING: msg("delaying"),
}
_SIDES = {
    "north": msg("{edge} to the north"),
    "east": msg("{edge} to the east"),
    "south": msg("{edge} to the south"),
    "west": msg("{edge} to the west"),
}


def states(figure: Figure) -> list[str]:
    """Its conditions, the stances that it is in, and its squad."""
    stances = [word for mark, word in STANCES.items() if mark in figure.marks]
    found = (*[msg("hidden")] * figure.hidden, *map(conditions.described, figure.conditions), *stances)
    return [*map(worded, found), *[f"[{worded(figure.squad)}]"] * bool(figure.squad)]


def _typed(way: str) -> str:
    """An answer as it is typed: a choice, with any weapon or extras."""
    if way.startswith(BLOCK_WITH):
        return f"{value_word('block', 'choice')} {key_word('with')} {worded(way.removeprefix(BLOCK_WITH))}"
    choice, *extras = way.split(" ")
    if extras and all(word in EXTRAS for word in extras):
        return " ".join([value_word(choice, "choice"), *map(key_word, extras)])
    return value_word(way, "choice")


def _asking(view: View, prompt: Prompt) -> str:
    ways = [*prompt.choices, *(way for way in prompt.notes if way not in prompt.choices)]
    choices = [f"{_typed(way)} ({note})" if (note := prompt.notes.get(way)) else _typed(way) for way in ways]
    who = view.fight.named(prompt.who)
    if prompt.dice:
        return tr(
            "{question} {who} answers the faces, or {choices:or}.", question=prompt.text, who=who, choices=choices
        )
    return tr("{question} {who} answers {choices:or}.", question=prompt.text, who=who, choices=choices)


def arrivals(view: View) -> Text:
    """The next few reinforcements, between rounds or while the fight waits for them. A player's view has none."""
    lull = victory.in_lull(view.fight)
    due = [*fittings.arrivals(view)][:3] if lull or view.fight.phase in ("setup", "pause") else []
    return joined(*due, msg("`reinforce NAME now` brings one on at once, and `end` closes the fight.") if lull else "")


def waiting(view: View) -> str:
    """What the table waits for."""
    fight, prompt = view.fight, view.fight.prompt
    if prompt:
        return (
            _asking(view, prompt) if prompt.choices else tr("Waiting for {who} to answer.", who=fight.named(prompt.who))
        )
    match fight.phase:
        case "round":
            return tr("To act: {names}.", names=map(fight.named, view.acting)) if view.acting else tr("To act: the GM.")
        case "setup":
            return tr("The fight has not begun: the GM says `start`.")
        case "pause":
            return tr("Round {number} is over: the GM says `next`.", number=fight.round)
    return tr("The fight is over.")


def headline(view: View, who: str) -> str:
    figure = view.fight.figures[who]
    state = [LOOK(view.look(who)), *states(figure), *fittings.of_height(view, figure)]
    return tr(
        "{who} ({side}) at {at}: {state:,}", who=figure, side=SIDE(figure.side), at=cell_name(figure.at), state=state
    )


def board(view: View) -> list[str]:
    fight = view.fight
    title = joined(
        msg("{title}, {width}×{height} cells.", title=fight.title, width=fight.board.width, height=fight.board.height),
        msg("Round {number}.", number=fight.round) if fight.running else None,
        msg("Hero tokens: {tokens}.", tokens=view.pool.tokens) if view.pool else None,
    )
    return [
        str(title),
        *map(str, fittings.of_board(view)),
        *(headline(view, who) for who in fight.figures),
        waiting(view),
    ]


def _panel(panel: Panel) -> str:
    match panel:
        case Gauge():
            return tr("{track}: {left} of {full} left", track=panel.label, left=panel.left, full=panel.full)
        case CardRow() if BACK in panel.cards:
            return trs("{row}: {count} card", "{row}: {count} cards", len(panel.cards), row=panel.label)
        case CardRow():
            return f"{worded(panel.label)}: {' '.join(panel.cards) or tr('empty')}"
        case Columns():
            columns = (
                f"{name} {decimal(quarters / 4)}" for name, quarters in zip(panel.names, panel.left, strict=True)
            )
            return f"{worded(panel.label)}: {', '.join(columns)}"
        case Die():
            return tr("Tokens: {face}", face=panel.face) + (f" ({panel.caption})" if panel.caption else "")
        case Note():
            return f"{worded(panel.label)}: {worded(panel.text)}"


def weapon(view: View, figure: Figure, weapon: Weapon) -> str:
    name = f"{worded(weapon.name)} ({GEAR(weapon.kind)})"
    return f"{name}: {weapon_facts(view, figure, weapon)}" if view.knows(figure.id) else name


def weapon_facts(view: View, figure: Figure, weapon: Weapon) -> str:
    facts = joined(
        staged(view).combat.describe(staged(view), figure, weapon),
        msg("range {bands}", bands="/".join(map(str, weapon.range))) if weapon.range else None,
        msg("reach {cells}", cells=weapon.reach) if weapon.melee and weapon.reach > 1 else None,
        msg("speed {speed}", speed=weapon.speed) if weapon.speed > 1 else None,
        f"{GEAR(weapon.area.shape)} {weapon.area.size}" if weapon.area else None,
        *weapon.tags,
        *abilities.of_weapon(weapon),
        by=",",
    )
    return worded(facts)


class Particular(NamedTuple):
    """An entry of a figure's sheet: as a line of text, and in parts for a screen to lay out."""

    topic: Message
    line: str
    name: Text = ""
    text: Text = ""
    amounts: tuple[tuple[Text, int], ...] = ()


def figure(view: View, who: str) -> list[str]:
    """The figure's sheet."""
    shapes = map(_panel, (*view.gauges(who), *view.panels(who)))
    return [headline(view, who), *shapes, *(each.line for each in particulars(view, who))]


def particulars(view: View, who: str) -> Iterator[Particular]:
    """All that its gauges and panels don't show. Of a stranger, the view holds only what anyone can see."""
    play, subject = staged(view), view.fight.figures[who]
    for each in subject.conditions:
        if each.lasts:
            name, lasts = CONDITION(each.label), conditions.duration(play, each)
            yield Particular(msg("Conditions"), f"{name} {lasts}", name, lasts)
    if view.knows(who):
        yield from _stats(view, subject)
    yield from _gear(view, subject)
    yield from _character(view, subject)


def _entry(topic: Message, name: Text, text: Text) -> Particular:
    return Particular(topic, tr("{name}: {facts}", name=name, facts=text), name, text)


def _amounts(topic: Message, amounts: Iterable[tuple[Text, int]]) -> Particular:
    amounts = tuple(amounts)
    listed = tr("{things:,}", things=[f"{worded(name)} {amount}" for name, amount in amounts])
    return _entry(topic, topic, listed)._replace(amounts=amounts)


def _stats(view: View, subject: Figure) -> Iterator[Particular]:
    play, topic = staged(view), msg("Stats")
    usual = (*play.combat.stats, *play.combat.derived, *stats.COMMON, "pain_threshold")
    names = dict.fromkeys([*(stat for stat in usual if play.stat(subject, stat)), *subject.stats])
    yield _amounts(topic, ((STAT(stat), play.stat(subject, stat)) for stat in names))
    if subject.values["edge"] or subject.stats.get("edge"):
        yield _entry(topic, msg("Edge left"), str(subject.values["edge"]))
    for each in play.wounds(subject.id):
        yield _entry(topic, msg("Penalty"), msg("{dice} for {reason}", dice=-each.value, reason=each.reason))


def _gear(view: View, subject: Figure) -> Iterator[Particular]:
    armour = subject.armour
    protection = msg("protection {amount}", amount=armour.protection) if armour.protection else None
    impact = None if armour.impact is None else msg("impact {amount}", amount=armour.impact)
    if facts := joined(armour.name, protection, impact, *armour.tags, by=","):
        yield _entry(msg("Gear"), msg("Armour"), facts)
    for each in subject.weapons:
        known = weapon_facts(view, subject, each) if view.knows(subject.id) else ""
        line = tr("Weapon: {facts}", facts=weapon(view, subject, each))
        yield Particular(msg("Gear"), line, each.name, joined(GEAR(each.kind), known, by=","))


def _character(view: View, subject: Figure) -> Iterator[Particular]:
    shared = resources.of_side(view.fight, subject.side)
    for topic, amounts in ((msg("Skills"), subject.skills), (msg("Its side shares"), shared)):
        if amounts:
            yield _amounts(topic, amounts.items())
    for name, kinds in ((msg("Immune"), subject.immune), (msg("Weak"), subject.weak)):
        if things := abilities.susceptibilities(kinds):
            yield _entry(msg("Nature"), name, tr("{things:,}", things=things))
    yield from (_entry(msg("Nature"), *each) for each in fittings.of_figure(subject))
    if subject.squad:
        squad = tr("{squad}, as a minion", squad=subject.squad) if subject.minion else subject.squad
        yield _entry(msg("Nature"), msg("Squad"), squad)
    for ability in subject.abilities:
        facts = abilities.summary(ability, subject)
        line = tr("Ability: {name}: {facts}", name=ability.name, facts=facts)
        yield Particular(msg("Abilities"), line, ability.name, facts)
    auras = (trait for trait in subject.traits if trait.aura)
    for trait in {each.name: each for each in (*traits_of(view.fight, subject), *auras)}.values():
        line = tr("Trait: {facts}", facts=abilities.named_trait(trait))
        yield Particular(msg("Traits"), line, CONDITION(trait.name), abilities.trait(trait))


def _occupant(view: View, figure: Figure) -> str:
    flight = fittings.of_height(view, figure) if view.clearance(figure.id) else ()
    return ", ".join(map(str, (worded(figure.name), LOOK(view.look(figure.id)), *flight)))


def cell(view: View, at: Cell) -> str:
    ground, edges = view.fight.board, []
    for side, words in _SIDES.items():
        if kind := ground.between.get((at, neighbour(at, side))):
            edges.append(words.filled(edge=GROUND(EDGES[kind])))
    standing = [_occupant(view, each) for each in view.fight.figures.values() if at in each.cells]
    notes = [tr("note: {text}", text=note)] if (note := view.fight.notes.get(cell_name(at))) else []
    zones = [str(abilities.zone(each)) for each in view.fight.zones if at in each.cells]
    zones += [tr("aura: {trait}", trait=CONDITION(each.trait)) for each in view.auras if at in each.cells]
    return "; ".join(
        [
            str(joined(GROUND(ground.describe(at)), *edges, *fittings.of_cell(view, at), by=",")),
            *zones,
            *standing,
            *notes,
        ]
    )


def ruler(view: View, a: Cell, b: Cell) -> str:
    (away, seen), ends = measured(view.fight, a, b), {"a": cell_name(a), "b": cell_name(b)}
    if seen:
        return trs("{a} to {b}: {count} cell, in sight.", "{a} to {b}: {count} cells, in sight.", away, **ends)
    return trs("{a} to {b}: {count} cell, out of sight.", "{a} to {b}: {count} cells, out of sight.", away, **ends)
