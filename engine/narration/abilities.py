"""Abilities and traits explain themselves, in sentences made from their data."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from engine.base.messages import Message, Text, joined, msg, msgc, msgs, signed, tr, worded
from engine.base.text import plain
from engine.formulas import parse_formula
from engine.kernel.play import Rehearsed
from engine.model.abilities import Ability, Area, Formula, Mode, Susceptibility, Trait, Zone
from engine.model.actions import Attack
from engine.model.figure import Figure, Weapon
from engine.model.state import Fight
from engine.model.terms import CONDITION, VALUE
from engine.model.traits import traits_of
from engine.narration import clauses
from engine.narration.clauses import AFTERWARDS, OF_ABILITY, OF_TRAIT
from engine.referee.resolving import Preview
from engine.referee.view import View, staged

_MODIFIED = {
    "attack": msg("attacks"),
    "defence": msg("defence"),
    "test": msg("tests"),
    "resist": msg("resistance rolls"),
    "initiative": msg("initiative"),
    "attacked": msg("attacks on it"),
    "damage": msg("damage"),
    "walk": msg("walking"),
}
_FORBIDDEN = {
    "move": msgc("what a trait forbids", "move"),
    "attack": msgc("what a trait forbids", "attack"),
    "use": msg("use abilities"),
    "defend": msgc("what a trait forbids", "defend"),
    "react": msgc("what a trait forbids", "react"),
}
_MOMENTS = {
    "fight start": msg("at the start of the fight"),
    "round start": msg("at the start of each round"),
    "turn start": msg("at the start of its turn"),
    "turn end": msg("at the end of its turn"),
    "attacked": msg("when it is attacked"),
    "hit": msg("when its attack lands"),
    "blow": msg("when a blow is about to land on it"),
    "hurt": msg("when it is hurt"),
    "down": msg("when it goes down"),
    "enter": msg("when it enters the zone"),
}
_COSTS = {
    "attack": msg("attack action"),
    "simple": msg("simple action"),
    "complex": msg("complex action"),
    "free": msgc("cost of an ability", "free"),
    "reaction": msg("reaction"),
}
_SHAPES = {
    "burst": msg("burst {size}"),
    "line": msg("line {size}"),
    "cone": msg("cone {size}"),
    "cube": msg("cube {size}"),
    "around": msg("within {size} of the user"),
}
_ONLY = {"enemies": msg("enemies only"), "allies": msg("allies only")}
_AURAS = {
    "all": msg("Others within {cells} and in sight have this."),
    "enemies": msg("Enemies within {cells} and in sight have this."),
    "allies": msg("Allies within {cells} and in sight have this."),
}
_DEGREES = {"double": msg("double"), "half": msg("half"), "all": msgc("share of damage", "all")}


def _sentence(clause: Text) -> str:
    words = str(clause)
    return tr("{clause}.", clause=words[:1].upper() + words[1:])


def _bonus(value: Formula) -> str:
    tree = parse_formula(value)
    if isinstance(tree, int):
        return signed(tree)
    written = clauses.amount(tree)
    return written if written.startswith("−") else f"+{written}"


def _modifiers(trait: Trait) -> list[Message]:
    """Rolls that it changes alike are named together."""
    alike: dict[Formula, list[Message]] = {}
    for key, what in _MODIFIED.items():
        if value := getattr(trait, key):
            alike.setdefault(value, []).append(what)
    worded: dict[Formula, Message] = {"edge": msg("an edge on {rolls}"), "bane": msg("a bane on {rolls}")}
    return [
        (worded.get(value) or msg("{bonus} to {rolls}", bonus=_bonus(value))).filled(rolls=rolls)
        for value, rolls in alike.items()
    ]


def trait(trait: Trait) -> str:
    """What it does, and then its own text."""
    test = trait.only_if and clauses.test(trait.only_if, OF_TRAIT)
    said: list[Text] = []
    if changes := joined(*_modifiers(trait), by=","):
        said.append(msg("{changes} while {test}", changes=changes, test=test) if test else changes)
    if trait.forbid:
        ban = msg("it can't {deeds:or}", deeds=[_FORBIDDEN[each] for each in trait.forbid])
        said.append(msg("{changes} while {test}", changes=ban, test=test) if test else ban)
    if trait.on and trait.do:
        form = msg("{when}, if {test}, {effects}", test=test) if test else msg("{when} {effects}")
        said.append(form.filled(when=_MOMENTS[trait.on], effects=clauses.effects(trait.do, OF_TRAIT)))
    said += [msg("its zone is difficult ground")] * trait.difficult + [msg("its zone blocks sight")] * trait.smoke
    aura = _AURAS[trait.affects].filled(cells=clauses.cells(trait.aura)) if trait.aura else None
    everyone = msg("Everyone has this.") if trait.everyone else None
    only = msg("Only under {systems:or} combat.", systems=trait.combat) if trait.combat else None
    return worded(joined(*map(_sentence, said), aura, everyone, only, trait.text) or msg("It does nothing by itself."))


def named_trait(each: Trait) -> str:
    return tr("{name}: {facts}", name=CONDITION(each.name), facts=trait(each))


def traits_behind(view: View, seen: Preview) -> list[str]:
    """The traits that change a previewed roll, or the defence and the damage of its attack."""
    if not (roll := seen.roll) or roll.who not in view.fight.figures:
        return []
    play, modifiers = staged(view).fork(), list(roll.modifiers)
    holders = [play.figure(roll.who)]
    if attack := seen.attack:
        holders = [play.figure(attack.who), play.figure(attack.target)]
        with suppress(Rehearsed):
            modifiers += play.bonuses(holders[0], "damage", attack)
            modifiers += play.bonuses(holders[1], "defence", attack)
    reasons = (*(each.reason for each in modifiers), *roll.edges, *roll.banes)
    named = {each if isinstance(each, str) else each.facts.get("name") for each in reasons}
    had = (each for holder in holders for each in traits_of(view.fight, holder))
    return [*dict.fromkeys(named_trait(each) for each in had if each.name in named)]


def traits_in_defence(view: View, attack: Attack) -> list[str]:
    """The traits that change its target's defence."""
    return [named_trait(each) for each in traits_of(view.fight, view.fight.figures[attack.target], "defence")]


def _area(area: Area) -> Message:
    if area.shape == "line" and area.width > 1:
        return msg("line {size}, {width} wide", size=area.size, width=area.width)
    return _SHAPES[area.shape].filled(size=area.size)


def cost(ability: Ability, user: Figure | None = None) -> Text:
    """Its action and all else that it takes. With a `user`, also what is left."""
    used = user.used.get(ability.name, 0) if user else 0
    parts: list[Text] = [_COSTS[ability.cost]]
    if ability.cost == "reaction" and ability.when:
        parts = [msg("reaction {when}", when=_MOMENTS[ability.when])]
    if ability.trigger:
        parts.append(msg("on any turn ({trigger})", trigger=ability.trigger.rstrip(".")))
    for name, price in ability.spend.items():
        parts.append(msg("{name} ×{amount}", amount=clauses.amount(parse_formula(price)), name=VALUE(name)))
    if ability.uses and user:
        left = max(0, ability.uses - used)
        parts.append(msgs("{left} of {count} use left", "{left} of {count} uses left", ability.uses, left=left))
    elif ability.uses:
        parts.append(msgs("{count} use a fight", "{count} uses a fight", ability.uses))
    if ability.recharge:
        recharge = msg("spent until a d6 shows {face} or more") if used else msg("recharges on {face} or more")
        parts.append(recharge.filled(face=ability.recharge))
    return joined(*parts, by=",")


def reach(ability: Ability) -> Text:
    area, far = ability.area, msg("range {bands}", bands=ability.range)
    if area:
        where = joined(far if area.shape in ("burst", "cube") else None, _area(area), by=",")
    else:
        where = {0: msg("the user alone"), 1: msg("adjacent")}.get(ability.range, far)
    where = joined(where, msg("melee within {reach}", reach=ability.reach), by=",") if ability.reach else where
    several = ability.targets > 1 and not area
    many = msgs("up to {count} target", "up to {count} targets", ability.targets) if several else None
    return joined(where, many, msg("scatters") if ability.scatter else None, _ONLY.get(ability.affects), by=",")


def contest(ability: Ability) -> Text:
    """A5, A6. It is empty for one that simply hits."""
    if save := ability.save:
        roll, needs = clauses.formula(save.roll), clauses.formula(save.needs)
        return msg("a save of {roll} against {needs}", roll=roll, needs=needs)
    if ability.roll is None:
        return ""
    roll = clauses.formula(ability.roll)
    if ability.versus == "none":
        return msg("{roll}, unopposed", roll=roll)
    if ability.versus == "defence":
        return msg("{roll} against defence", roll=roll)
    return msg("{roll} against the target's {versus}", roll=roll, versus=clauses.formula(ability.versus))


def summary(ability: Ability, user: Figure | None = None) -> str:
    """One line: its cost, its reach, and what it does when it goes well."""
    middle = ability.tiers and msg("at tier 2 {effects}", effects=clauses.effects(ability.tiers[1], OF_ABILITY))
    does = clauses.effects(ability.hit, OF_ABILITY) if ability.hit else None
    after = msg("then {effects}", effects=clauses.effects(ability.after, AFTERWARDS)) if ability.after else None
    return str(joined(cost(ability, user), reach(ability), contest(ability), middle, does, after, by="·"))


def _outcomes(ability: Ability) -> Iterator[Message]:
    if ability.joined:
        yield msg("Joining a squad mate, with no roll: {effects}.", effects=clauses.effects(ability.joined, OF_ABILITY))
    for number, effects in enumerate(ability.tiers or (), 1):
        yield msg("Tier {tier}: {effects}.", tier=number, effects=clauses.effects(effects, OF_ABILITY))
    if ability.save:
        hit, miss = msg("On a failed save: {effects}."), msg("On a successful save: {effects}.")
    else:
        hit = msg("Effect: {effects}.") if ability.roll is None else msg("On a hit: {effects}.")
        miss = msg("On a miss: {effects}.")
    if ability.hit:
        yield hit.filled(effects=clauses.effects(ability.hit, OF_ABILITY))
    if ability.miss:
        half = ability.miss.strip().lower() == "half"
        yield miss.filled(effects=msg("half the damage") if half else clauses.effects(ability.miss, OF_ABILITY))
    if ability.after:
        yield msg("Afterwards: {effects}.", effects=clauses.effects(ability.after, AFTERWARDS))


def remarks(seen: Preview) -> list[str]:
    """What a preview has to remark, and then what each outcome of its ability does."""
    return [str(each) for each in (*seen.remarks, *(_outcomes(seen.ability) if seen.ability else ()))]


def description(ability: Ability, user: Figure | None = None) -> list[str]:
    """All of it, a line for each part."""
    lines = [
        worded(ability.text),
        msg("Cost: {cost}.", cost=cost(ability, user)),
        msg("Reach: {reach}.", reach=reach(ability)),
    ]
    if dial := ability.dial:
        form = msg("Dial: {name}, from {least} to {most}.")
        if dial.default is not None:
            form = msg("Dial: {name}, from {least} to {most}, usually {usual}.", usual=clauses.formula(dial.default))
        lines.append(form.filled(name=dial.name, least=clauses.formula(dial.least), most=clauses.formula(dial.to)))
    if scatter := ability.scatter:
        form = msg("Scatter: {cells}.")
        if scatter.roll is not None:
            form = msg("Scatter: {cells}, after a roll of {roll}.", roll=clauses.formula(scatter.roll))
        lines.append(form.filled(cells=clauses.distance(scatter.cells)))
    if rolled := contest(ability):
        lines.append(msg("Roll: {contest}.", contest=rolled))
    return [str(line) for line in (*lines, *_outcomes(ability)) if line]


def mode(mode: Mode) -> Message:
    facts = joined(
        msgs("{count} shot", "{count} shots", mode.shots),
        msg("{bonus:+} to the attack", bonus=mode.attack) if mode.attack else None,
        msg("{bonus:+} to the defence", bonus=mode.defence) if mode.defence else None,
        msg("{bonus:+} damage", bonus=mode.damage) if mode.damage else None,
        msg("speed {speed}", speed=mode.speed) if mode.speed else None,
        by=",",
    )
    return msg("mode {name} ({facts})", name=mode.name, facts=facts)


def of_weapon(weapon: Weapon) -> Iterator[Message]:
    """A9: its type, ammunition, modes and effects."""
    if weapon.type:
        yield msg("{type} damage", type=weapon.type)
    if weapon.ammo:
        yield msgs("holds {count} shot", "holds {count} shots", weapon.ammo)
    if weapon.falloff and weapon.area and weapon.area.shape == "burst":
        yield msg("{amount} less damage for each cell from the centre", amount=weapon.falloff)
    elif weapon.falloff:
        yield msg("{amount} less damage for each range band past the first", amount=weapon.falloff)
    yield from map(mode, weapon.modes)
    if weapon.hit:
        yield msg("on a hit: {effects}", effects=clauses.effects(weapon.hit, OF_ABILITY))


def susceptibilities(degrees: Mapping[str, Susceptibility]) -> list[str]:
    """E2."""
    return [
        f"{tr('any') if kind == 'any' else worded(kind)} {_DEGREES.get(str(by), by)}" for kind, by in degrees.items()
    ]


def zone(zone: Zone) -> Message:
    if zone.rounds:
        return msg("zone: {trait}, {rounds}", trait=CONDITION(zone.trait), rounds=clauses.rounds(zone.rounds))
    return msg("zone: {trait}", trait=CONDITION(zone.trait))


def explained(fight: Fight, topic: str, begun: bool = False) -> list[str]:
    """The abilities and traits of this name in a seat's fight, or with `begun` those whose names begin so."""
    wanted, figures = plain(topic.strip('"')), [*fight.figures.values(), *fight.book.reserve.values()]

    def meant(name: str) -> bool:
        return any(
            word == wanted or (begun and word.startswith(wanted))
            for word in map(plain, (name, worded(CONDITION(name))))
        )

    abilities = [*(each for figure in figures for each in figure.abilities), *fight.book.abilities.values()]
    traits = [*(each for figure in figures for each in figure.traits), *fight.book.traits.values()]
    entries = [(worded(each.name), *description(each)) for each in abilities if meant(each.name)]
    entries += [(named_trait(each),) for each in traits if meant(each.name)]
    return [line for entry in dict.fromkeys(entries) for line in entry]
