"""What effects, traits and ground are worth to one figure's side. No ability or trait is known by its name."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from engine.autopilot import foresight, trait_worth, vantage
from engine.autopilot.worth import DROP, EXPOSED, FRIEND, IN_CONTACT, TOKEN, Tally, blow_worth, life, life_on, shoots
from engine.base import limits
from engine.dice.chances import Spread
from engine.formulas import Effect, effects, parse_effects, parse_test
from engine.formulas.effects import CARDS
from engine.formulas.trees import Formula
from engine.grid.bodies import Body
from engine.grid.cells import Cell
from engine.grid.light import Lamp
from engine.kernel.play import Play
from engine.model import areas, books, forcing, resources
from engine.model.abilities import Trait, When
from engine.model.actions import Attack, Cause
from engine.model.figure import PRONE, Condition, Figure
from engine.model.space import gap, out_of_reach, threats
from engine.model.traits import traits_of, zones_at
from engine.referee.odds import least_to_drop
from engine.rules import ammunition, conditions, harm, zones
from engine.rules.abilities.striking import weapon_named
from engine.rules.effects.blows import track_named
from engine.rules.effects.forced import CRASH
from engine.rules.effects.making import lamp_cell
from engine.rules.effects.running import once
from engine.rules.falling import FALL_DAMAGE

PATIENT_ROUNDS, LAST_STRAW = 12, 24
"""Between these rounds it comes to care for nothing but harming the enemy, so that healers too end their fights."""
HORIZON = 3
"""The rounds that a lasting thing is counted for."""
SPANS = {"turn": 1, "save": 1.8, "": HORIZON}
LATER, LEAVING = 0.8, 0.5
"""What is to come counts for less, and for less again in a zone that can be walked out of."""
OFTEN: dict[When | None, float] = {
    **dict.fromkeys(("round start", "turn start", "turn end"), 1),
    **dict.fromkeys(("attacked", "hit", "blow", "hurt"), 0.5),
    "down": 0.1,
}
"""How many times a round each moment is taken to come."""
SCRATCH = 0.2
"""The share of a track whose loss needs no healing."""
RAISED, SUMMONED, RESOURCE, NEARER = 0.9, 0.6, 0.06, 0.004
DEEPEST = 2
"""How many traits deep it follows what one sets off."""

Wounds = dict[tuple[str, str], Spread]
"""The damage so far, by figure and track."""


class Appraisal:
    def __init__(self, play: Play, me: Figure) -> None:
        self.play, self.me = play, me
        self.patience = min(1, max(0, (LAST_STRAW - play.fight.round) / (LAST_STRAW - PATIENT_ROUNDS)))
        self._depth = 0
        self._lives: dict[tuple[str, str], tuple[int, int]] = {}
        self._changes: dict[tuple[str, str, bool, int], float] = {}
        self._traits: dict[tuple[str, str, bool, int], float] = {}

    def stake(self, figure: Figure) -> float:
        """How much the figure's good is its own."""
        return 1 if figure.side == self.me.side else -1 if figure.opposes(self.me) else 0.3

    def _favour(self, figure: Figure) -> float:
        return self.stake(figure) * self.patience * figure.active

    # Effects

    def of(self, play: Play, texts: Iterable[str], cause: Cause, on: str, half: bool = False) -> Tally:
        """Short of those that happen once a use."""
        tally, wounds = Tally(), Wounds()
        for effect in (each for text in texts if text for each in parse_effects(text)):
            lands = {"self": cause.user, "target": cause.target}.get(effect.who, on)
            if not lands or once(effect, cause) or (half and not (isinstance(effect, effects.Damage) and lands == on)):
                continue
            chance = foresight.likelihood(play, effect.test, cause, lands) if effect.test else 1
            if chance and isinstance(effect, effects.Damage):
                key = lands, track_named(play, effect.track)
                wounds[key] = _added(wounds.get(key), foresight.blow(play, effect, cause, lands, half), chance)
            elif chance:
                tally.add(self._effect(play, effect, cause, play.figure(lands)), chance)
        for (who, track), damage in wounds.items():
            tally.add(self.harm(play.figure(who), damage, track))
        return tally

    def once(self, play: Play, text: str, cause: Cause, on: Figure) -> Tally:
        """Those that happen once a use."""
        tally = Tally()
        for effect in parse_effects(text) if text else ():
            if isinstance(effect, effects.Zone | effects.Summon):
                made = self._zone(play, effect, cause, on) if isinstance(effect, effects.Zone) else self._summon(effect)
            elif lamp_cell(effect, cause):
                made = self._effect(play, effect, cause, on)
            else:
                continue
            tally.add(made, foresight.likelihood(play, effect.test, cause, on.id) if effect.test else 1)
        return tally

    def _effect(self, play: Play, effect: Effect, cause: Cause, on: Figure) -> Tally:
        amounts = foresight.amounts(play, effect.amount, cause) if hasattr(effect, "amount") else {}
        mean = sum(max(0, amount) * chance for amount, chance in amounts.items())
        match effect:
            case effects.Heal():
                return Tally(
                    "heal", self._heal(on, mean, track_named(play, effect.track)) * self.stake(on) * self.patience
                )
            case effects.Shield() if 2 * on.shield < mean:
                added = mean - on.shield
                danger = 0.6 if threats(play.fight, on) else 0.4
                return Tally("shield", danger * added / (life(play, on) + mean) * self._favour(on))
            case effects.Soften():
                return Tally("shield", self._soften(play.figure(cause.user), cause.numbers.get("blow"), round(mean)))
            case effects.Condition():
                rounds = SPANS[effect.lasts] if effect.rounds is None else self._rounds(play, effect.rounds, cause)
                worth = self._change(on, effect.label, True) * rounds * LATER
                return Tally("curse" if on.opposes(self.me) else "bless", min(worth, 1 + DROP))
            case effects.Cure():
                held = next((each for each in on.conditions if each.label.casefold() == effect.label.casefold()), None)
                rounds = min(HORIZON, held.rounds or SPANS.get(held.lasts, 1)) if held else 0
                return Tally("cure", (held and self._change(on, held.label, False) * rounds * LATER) or 0)
            case effects.Push() | effects.Pull() | effects.Slide() | effects.Step():
                return self._moved(play, effect, cause, on, round(mean))
            case effects.Gain() | effects.Lose():
                by = round(mean) if isinstance(effect, effects.Gain) else -round(mean)
                return Tally("supply", self._supply(on, effect.name, by) * self._favour(on))
            case effects.Light() if mean >= 1:
                board, at = play.fight.board, lamp_cell(effect, cause)
                lamp = Lamp(Body.on(board, at) if at else on.body(board), min(round(mean), limits.LAMP_RADIUS))
                return Tally("light", vantage.of_lamp(play.fight, self.me, lamp))
            case effects.Strike():
                return Tally("harm", self._strike(play, effect.weapon, cause, on))
        return Tally()

    def _rounds(self, play: Play, formula: Formula, cause: Cause) -> float:
        return sum(min(HORIZON, max(0, n)) * chance for n, chance in foresight.amounts(play, formula, cause).items())

    def harm(self, figure: Figure, damage: Spread, track: str) -> Tally:
        play, stake = self.play, self.stake(figure)
        if not figure.active:
            return Tally("harm", -0.2 * max(0, stake) * sum(chance for amount, chance in damage.items() if amount > 0))
        if (figure.id, track) not in self._lives:
            most = 4 * sum(gauge.full for gauge in play.combat.gauges(play, figure))
            self._lives[figure.id, track] = life_on(play, figure, track), least_to_drop(play, figure, track, most)
        (left, fatal), shield = self._lives[figure.id, track], figure.shield * (track == play.combat.tracks[0])
        share = sum(min(max(amount - shield, amount / 2), left) * chance for amount, chance in damage.items()) / left
        drop = sum(chance for amount, chance in damage.items() if amount - shield >= fatal)
        own = figure.id == self.me.id
        tally = Tally("harm", -(share + DROP * drop) * stake * (self.patience if own else FRIEND if stake > 0 else 1))
        tally.risk = drop * own
        return tally

    def _heal(self, figure: Figure, amount: float, track: str) -> float:
        play = self.play
        if figure.status == "dead" or amount <= 0:
            return 0
        after = play.combat.healed(play, figure, round(amount), track)
        if not figure.active:
            return RAISED * (harm.status_of(play, after) in ("ok", "dying"))
        gauge = harm.gauges(play, figure)[play.combat.tracks.index(track)]
        restored, lost = min(amount, gauge.full - gauge.left), min(1, 1 - gauge.left / max(1, gauge.full))
        return 2 * max(0, lost - SCRATCH) * restored / (max(1, gauge.left) + restored)

    def _soften(self, figure: Figure, blow: int | None, amount: int) -> float:
        blow, track = blow or life(self.play, figure) // 3 + 1, self.play.combat.tracks[0]
        softened = self.harm(figure, {max(0, blow - amount): 1}, track)
        return softened.worth - self.harm(figure, {blow: 1}, track).worth

    def _supply(self, figure: Figure, name: str, by: int) -> float:
        """For the figure. Each unit of a resource is worth less than the last."""
        fight = self.play.fight
        if (held := resources.held(fight, figure, name)) is not None:
            users = [figure] if name in figure.resources else [figure, *fight.allies(figure)]
            if not any(name in ability.spend for each in users for ability in each.abilities):
                return 0
            later = resources.changed(fight, figure, name, by)
            after = resources.held(later, later.figures[figure.id], name) or 0
            units = range(min(held, after), max(held, after))[:20]
            return sum(RESOURCE / (1 + unit) for unit in units) * (1 if by > 0 else -1)
        if name == CARDS:
            return 2 * TOKEN * max(-2, min(0, by)) * (name == fight.rules.order)
        if name not in figure.values:
            return 0
        has = figure.values[name]
        return -TOKEN * max(-has, min(by, 4)) if name == "tokens" else RESOURCE * max(-has, min(by, 3)) / (1 + has)

    def _strike(self, play: Play, name: str, cause: Cause, on: Figure) -> float:
        user = play.figure(cause.user)
        target = play.fight.figures.get(cause.target) if on.id == user.id else on
        weapon = weapon_named(user, name)
        if not (weapon and target and target.active and target.id != user.id and ammunition.can_fire(user, weapon)):
            return 0
        if out_of_reach(play.fight, user, target, weapon):
            return 0
        return -self.stake(target) * blow_worth(play, Attack(user.id, target.id, weapon))

    def _summon(self, effect: effects.Summon) -> Tally:
        fight = self.play.fight
        model, called = books.find(effect.name, fight.book.reserve), [e for e in fight.figures.values() if e.summoned]
        if not model or len(called) >= limits.SUMMONED or len(fight.figures) >= limits.FIGURES:
            return Tally()
        worth = SUMMONED if model.weapons or model.abilities else SUMMONED / 4
        return Tally("summon", worth / (1 + sum(each.active and each.side == self.me.side for each in called)) ** 2)

    # Traits

    def _cause(self, holder: Figure, trait: Trait) -> Cause:
        """The nearest enemy stands for the other figure of a moment."""
        fight = self.play.fight
        other = min(fight.enemies(holder), key=lambda enemy: gap(fight, holder, enemy), default=None)
        return Cause(holder.id, other.id if other else "", trait.name)

    def _trait(self, play: Play, trait: Trait, holder: Figure, entering: bool = False) -> float:
        """That the figure has it for a round, or comes into its zone."""
        if not trait.exists_under(play.fight.rules.combat):
            return 0
        cause, often = self._cause(holder, trait), float(trait.on == "enter") if entering else OFTEN.get(trait.on, 0)
        worth = 0 if entering else trait_worth.of_trait(play, trait, holder, cause) * self._favour(holder)
        if often and self._depth < DEEPEST:
            self._depth += 1
            worth += often * self.of(play, (trait.do,), cause, holder.id).worth
            self._depth -= 1
        return worth * (foresight.likelihood(play, parse_test(trait.only_if), cause, holder.id) if trait.only_if else 1)

    def _named(self, name: str, holder: Figure, entering: bool = False) -> float:
        """A zone's trait, which adds nothing to a figure that has it in another way."""
        key = name, holder.id, entering, self._depth
        if key not in self._traits:
            trait, holder = self.play.fight.book.traits.get(name), self.play.figure(holder.id)
            had = (
                trait
                and not entering
                and (trait.everyone or holder.has(name) or (trait in holder.traits and not trait.aura))
            )
            self._traits[key] = self._trait(self.play, trait, holder, entering) if trait and not had else 0
        return self._traits[key]

    def _lot(self, figure: Figure) -> float:
        """A round of all the traits and conditions that it has."""
        play = self.play.fork()
        play.put(figure)
        traits = sum(self._trait(play, trait, figure) for trait in traits_of(play.fight, figure))
        return traits + trait_worth.by_the_rules(play, figure) * self._favour(figure)

    def _change(self, figure: Figure, label: str, gained: bool) -> float:
        """A round with a condition, or without it. One that is in force already adds nothing."""
        key = figure.id, label, gained, self._depth
        if key not in self._changes:
            figure, trait = self.play.figure(figure.id), books.find(label, self.play.fight.book.traits)
            others = tuple(each for each in figure.conditions if each.label.casefold() != label.casefold())
            changed = replace(figure, conditions=others)
            if gained:
                changed = conditions.bearing(changed, Condition(trait.name if trait else label.lower()))
            same = not figure.active or len(changed.conditions) == len(figure.conditions)
            self._changes[key] = 0 if same else self._lot(changed) - self._lot(figure)
        return self._changes[key]

    # Ground

    def _zone(self, play: Play, effect: effects.Zone, cause: Cause, on: Figure) -> Tally:
        fight = play.fight
        if not (trait := books.find(effect.trait, fight.book.traits)) or len(fight.zones) >= limits.ZONES:
            return Tally()
        rounds = HORIZON if effect.rounds is None else self._rounds(play, effect.rounds, cause)
        user, aim = play.figure(cause.user), cause.aim or on.at
        worth = 0.0
        for each in areas.Spread(fight, user, cause.area, aim).figures if cause.area else areas.caught(fight, [aim]):
            if each.active and trait.name not in zones_at(fight, each):
                inside = self._named(trait.name, each) + trait_worth.of_ground(
                    fight, trait, each, self.me
                ) * self._favour(each)
                worth += min(1, inside * rounds * LEAVING + self._named(trait.name, each, True) * LEAVING / 2)
        return Tally("zone", worth if rounds else 0)

    def ground(self, figure: Figure, path: tuple[Cell, ...]) -> float:
        """What zones make of going this way, and of staying at its end."""
        fight = self.play.fight
        if not fight.zones:
            return 0
        there = replace(figure, at=path[-1]) if path else figure
        entered = sum(self._named(zone.trait, figure, True) for zone in zones.entered(fight, figure, figure.at, path))
        return entered + sum(self._named(name, figure) for name in dict.fromkeys(zones_at(fight, there)))

    def place(self, figure: Figure, path: tuple[Cell, ...], forced: bool = False) -> float:
        """That any figure ends up there. Shooters want room, and the others want an enemy to strike."""
        fight, there = self.play.fight, replace(figure, at=path[-1]) if path else figure
        near, worth = threats(fight, there), 0.0
        for each in (*near, *[there] * len(near)):
            worth += self._favour(each) * (-EXPOSED / 2 if shoots(each) else 0)
        if not shoots(there):
            away = min((gap(fight, there, enemy) for enemy in fight.enemies(there)), default=0)
            worth += self._favour(there) * (IN_CONTACT * bool(near) - NEARER * away)
        if fight.board.heights:
            friend = figure.side == self.me.side and figure.id != self.me.id
            worth += 0 if friend else self._favour(there) * vantage.of_place(fight, there, fight.enemies(there))
        if forced and (fight.board.heights or figure.aloft):
            worth += self._fall(figure, forcing.fall_along(fight, figure, path))
        return worth + self.ground(figure, path)

    def _fall(self, figure: Figure, cells: int) -> float:
        """V6."""
        if not cells:
            return 0
        blow = effects.Damage(cells * self.play.option(FALL_DAMAGE), resisted=True)
        damage = foresight.blow(self.play, blow, Cause(self.me.id, figure.id), figure.id, False)
        return self.harm(figure, damage, self.play.combat.tracks[0]).worth + self._change(figure, PRONE, True) * LATER

    def _moved(self, play: Play, effect: Effect, cause: Cause, on: Figure, cells: int) -> Tally:
        fight, willing = play.fight, isinstance(effect, effects.Step)
        cells -= 0 if willing else play.stat(on, "stability")
        if cells < 1 or not on.active or (willing and play.forbidder(on, "move")):
            return Tally()
        way = effect.way if isinstance(effect, effects.Force) else ""
        rise = forcing.pull_rise(fight, on, cause, cells) if way == "vertical" else cells * (way == "up")
        moved = forcing.lifted(fight, on, rise)
        if isinstance(effect, effects.Step | effects.Slide):
            ways = forcing.ways(fight, moved, min(cells, 3), willing)
            best = max(self.place(moved, path, not willing) for path in ((), *map(ways.path, ways.lengths)))
            return Tally("step" if on.id == self.me.id else "force", best - self.place(on, ()))
        if isinstance(effect, effects.Pull):
            course = forcing.pulled(fight, moved, cause, cells)
        else:
            course = forcing.Course() if way else forcing.pushed(fight, on, cause, cells)
        tally = Tally("force", self.place(moved, course.path, True) - self.place(on, ()))
        if course.left and "collisions" in play.grants:
            damage = {course.left + (0 if course.into else CRASH): 1.0}
            for who in filter(None, (on.id, course.into)):
                tally.parts["force"] += self.harm(play.figure(who), damage, self.play.combat.tracks[0]).worth
        return tally


def _added(before: Spread | None, blow: Spread, chance: float) -> Spread:
    """The damage after one more blow, which comes with this chance."""
    if before is None and chance == 1:
        return blow
    total: Spread = defaultdict(float)
    for amount, share in (before or {0: 1.0}).items():
        total[amount] += share * (1 - chance)
        for more, part in blow.items():
            total[min(limits.NUMBER, amount + more)] += share * chance * part
    return total
