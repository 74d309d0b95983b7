"""Weighing the attacks that a figure could make, from where it stands or after a walk."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, cast

from msgspec.structs import replace

from engine.autopilot import uses, vantage
from engine.autopilot.aims import PUSHING_PLACES
from engine.autopilot.appraisal import Appraisal
from engine.autopilot.worth import EXPOSED, FRIEND, IN_CONTACT, STEP, TOKEN, Gain, blow_worth, shoots
from engine.base.caching import cached_property
from engine.base.refusal import Refusal
from engine.grid import rough
from engine.grid.board import COVER, GOOD_COVER
from engine.grid.cells import UNIT, Cell, around, distance
from engine.grid.paths import Routes, search
from engine.grid.shapes import square
from engine.kernel.parser import verbs
from engine.kernel.play import Play
from engine.model import areas
from engine.model.abilities import Mode
from engine.model.actions import Attack, Effort
from engine.model.figure import Figure, Weapon
from engine.model.space import beside_cover, box_round, cover, facing, gap, out_of_reach, threats
from engine.referee.seat_odds import guessing
from engine.referee.view import View
from engine.rules import ammunition, turns, walking
from engine.rules.commands.attack import Strike, effort_of
from engine.rules.commands.movement import Move
from engine.rules.commands.use import Use
from engine.rules.walking import WEIGHED

IN_COVER, PROVOKING = 0.015, 0.15
GANGING_UP = 0.25
"""A blow counts this much more for each friend beside the target, whose defences wear out."""
MAGAZINE = 0.5
"""The share of an action that a whole magazine costs: the fight may be over before it needs a reload."""
NEAREST_TARGETS, SHOOTING_PLACES, MELEE_PLACES = 4, 2, 2
WARY_ROUNDS = 2
"""For so long a side may wait to be charged. After that it attacks, or two such sides would never meet."""
SPARING_ROUNDS, IN_HAND = 4, 2
"""For so long a figure keeps the strength for this many more efforts. After that it fights until it drops."""


class Option(NamedTuple):
    worth: float
    """For each whole action spent."""
    cell: Cell
    command: Strike | Use
    gain: Gain = "harm"
    spare: bool = False
    """Whether it leaves the turn's attack to be made."""


def loaded(figure: Figure, weapon: Weapon) -> bool:
    return any(ammunition.can_fire(figure, weapon, mode) for mode in (None, *weapon.modes))


def _on_one(appraisal: Appraisal, play: Play, attack: Attack) -> float:
    worth = blow_worth(play, attack)
    return worth + uses.of_weapon(appraisal, play, attack) if attack.weapon.hit else worth


def _worth(appraisal: Appraisal, play: Play, attack: Attack) -> float:
    """With an area, enemies caught count for it and friends against."""
    me, area = play.figure(attack.who), attack.weapon.area
    if not area:
        return _on_one(appraisal, play, attack)
    caught = areas.Spread(play.fight, me, area, play.figure(attack.target).at).figures
    worths = ((each, _on_one(appraisal, play, replace(attack, target=each.id))) for each in caught if each.active)
    return sum(worth if me.opposes(each) else -FRIEND * worth for each, worth in worths)


class Weighing:
    """One figure's options at one moment."""

    def __init__(self, view: View, who: str) -> None:
        self.view, self.me = view, view.fight.figures[who]
        self.enemies = sorted(view.fight.enemies(self.me), key=lambda enemy: gap(view.fight, self.me, enemy))
        self.play = guessing(view, *(enemy.id for enemy in self.enemies))
        self.appraisal = Appraisal(self.play, self.me)
        self._standings: dict[Cell, float] = {}
        self._grounds: dict[Cell, float] = {}
        self._vantages: dict[Cell, float] = {}
        self._friends_beside: dict[str, int] = {}

    @cached_property
    def reach(self) -> dict[Cell, int]:
        return {self.me.at: 0, **(self.view.reach(Move, self.me.id) or {})}

    @cached_property
    def wary(self) -> bool:
        """Whether to let the enemy come: nobody is in melee yet, and they can't win by shooting."""
        fight, ours = self.view.fight, [self.me, *self.view.fight.allies(self.me)]
        return (
            fight.round <= WARY_ROUNDS
            and not all(map(shoots, self.enemies))
            and sum(map(shoots, self.enemies)) <= sum(map(shoots, ours))
            and not any(threats(fight, each) for each in ours)
        )

    @cached_property
    def charge(self) -> int:
        """From how far an enemy as quick as this figure could walk up and strike."""
        order = self.play.order
        return order.allowance(self.play, self.me.id) + 1 - (round(1 / order.step_share) if order.step_share else 0)

    @cached_property
    def strides(self) -> tuple[int, ...]:
        """The dearest climb that it can make in a turn: walking, and then running if the rules have that."""
        if not self.view.fight.board.heights:
            return (0,)
        walk = max(1, self.play.order.allowance(self.play, self.me.id))
        return (walk, *[self.play.stat(self.me, "run")] * self.view.offers(verbs()["run"]))

    def vantage(self, cell: Cell) -> float:
        fight, known = self.view.fight, self._vantages
        if cell not in known and (vantage.matters(fight) or self.me.aloft):
            known[cell] = vantage.of_place(fight, replace(self.me, at=cell), self.enemies[:NEAREST_TARGETS])
        return known.get(cell, 0)

    def brink(self, cell: Cell) -> float:
        return vantage.at_brink(self.view.fight, replace(self.me, at=cell), self.enemies[:NEAREST_TARGETS])

    def beyond_charge(self, cell: Cell) -> bool:
        there = replace(self.me, at=cell)
        return all(gap(self.view.fight, there, enemy) > self.charge for enemy in self._chargers)

    @cached_property
    def _chargers(self) -> list[Figure]:
        return [enemy for enemy in self.enemies if not shoots(enemy)]

    def prudent(self, option: Option) -> bool:
        """Where steps are paid for, a long charge buys few blows and is answered with many."""
        return not (self.play.order.step_share and self.wary and 2 * self.reach[option.cell] > self.charge)

    @cached_property
    def _routes(self) -> Routes:
        fight, me = self.view.fight, self.me
        far = (max(self.reach.values()) + 1) * UNIT
        return search(fight.board, me.at, walking.gait(fight, me), walking.barred(fight, me), far)

    def ground(self, cell: Cell) -> float:
        """What zones make of walking to this cell and staying there."""
        if not self.view.fight.zones:
            return 0
        if cell not in self._grounds:
            path = () if cell == self.me.at else self._routes.path(cell) if cell in self._routes.lengths else (cell,)
            self._grounds[cell] = self.appraisal.ground(self.me, path)
        return self._grounds[cell]

    @cached_property
    def shunned(self) -> set[Cell]:
        """The cells of the zones that would do it harm."""
        cells = {cell for zone in self.view.fight.zones for cell in zone.cells}
        return {cell for cell in cells if self.appraisal.ground(self.me, (cell,)) < 0}

    def covered(self, cell: Cell) -> int:
        fight, there = self.view.fight, replace(self.me, at=cell)
        shooters = [enemy for enemy in self.enemies[:NEAREST_TARGETS] if shoots(enemy)]
        return (
            sum(cover(fight, there, enemy) for enemy in shooters)
            if shooters and beside_cover(fight, cell, there.size)
            else 0
        )

    def standing(self, cell: Cell) -> float:
        """What it is worth to end up on this cell, attack aside."""
        if cell not in self._standings:
            fight, there = self.view.fight, replace(self.me, at=cell)
            provoking = len(self.play.combat.provoked(self.play, self.me, there)) if cell != self.me.at else 0
            exposed = shoots(there) * (len(threats(fight, there)) + (not self.beyond_charge(cell)))
            risk = IN_CONTACT * len(threats(fight, there)) + PROVOKING * provoking + EXPOSED * exposed
            self._standings[cell] = IN_COVER * self.covered(cell) - risk + self.ground(cell) + self.vantage(cell)
        return self._standings[cell]

    def _places(self, weapon: Weapon, target: Figure) -> list[Cell]:
        """Here if the weapon reaches, and the few other cells that look best by geometry alone."""
        fight, me, reach = self.view.fight, self.me, self.reach
        limit, measure = (weapon.limit or 999) + target.size + me.size - 2, fight.rules.diagonals
        near = (
            reach
            if len(reach) <= WEIGHED
            else self.view.reach_within(Move, me.id, *box_round(fight, target, me, limit))
        )
        away = {cell: distance(cell, target.at, measure) for cell in near if cell != me.at}
        cells = [cell for cell, far in away.items() if far <= limit]
        if weapon.melee:
            cells.sort(key=lambda cell: rough.across(cell, target.at) not in self._friends_at)
        else:
            easy = weapon.range[0] if weapon.range else max(keys.easy_range() for keys in weapon.readings)
            ideal = min(easy or 6, limit)
            beside = self._beside_enemies
            promise = {
                cell: 3 * (cell in beside) + 0.4 * max(0, away[cell] - ideal) + 0.15 * reach[cell] for cell in cells
            }
            cells.sort(key=promise.__getitem__)
            if sheltered := next(filter(self._sheltered.__contains__, cells), None):
                cells = [
                    sheltered,
                    *sorted(
                        (cell for cell in cells if cell != sheltered),
                        key=lambda cell: (promise[cell], cell not in self._sheltered),
                    ),
                ]
        if len(cells) > WEIGHED:
            cells = [*islice(facing(fight, me, target, cells), WEIGHED)]
        if fight.zones:
            cells.sort(key=lambda cell: -self.ground(cell))
        workable = (
            cell
            for cell in facing(fight, me, target, cells)
            if not out_of_reach(fight, replace(me, at=cell), target, weapon)
        )
        most = MELEE_PLACES if weapon.melee else SHOOTING_PLACES
        found = [*islice(workable, PUSHING_PLACES if weapon.hit and fight.board.heights else most)]
        if vantage.matters(fight):
            least = max(map(self.vantage, (me.at, *found)))
            better = sorted((cell for cell in cells if self.vantage(cell) > least), key=self.vantage, reverse=True)
            found += islice(
                (cell for cell in better if not out_of_reach(fight, replace(me, at=cell), target, weapon)), 1
            )
        return [me.at] * (not out_of_reach(fight, me, target, weapon)) + found

    @cached_property
    def _sheltered(self) -> set[Cell]:
        covers = rough.cells_near(self.view.fight.board, COVER + GOOD_COVER, self.me.at, max(self.reach.values()) + 1)
        return {cell for each in covers for cell in around(each)}

    @cached_property
    def _friends_at(self) -> set[Cell]:
        return {ally.at for ally in self.view.fight.allies(self.me)}

    @cached_property
    def _beside_enemies(self) -> set[Cell]:
        near = rough.nearer_than(max(self.reach.values()) + 3, self.me.at, (enemy.at for enemy in self.enemies))
        return {cell for at in near for cell in square(at, 1)}

    def ganging_up(self, target: str) -> float:
        if target not in self._friends_beside:
            fight, me = self.view.fight, self.me
            enemy = fight.figures[target]
            beside = threats(fight, enemy) if enemy.present else ()
            self._friends_beside[target] = sum(each.side == me.side and each.id != me.id for each in beside)
        return 1 + GANGING_UP * self._friends_beside[target]

    def rate(self, worth: float, share: float, cell: Cell, more: float = 0) -> float:
        """For each whole action that it takes, with the walk to this cell."""
        share = share + self.reach[cell] * self.play.order.step_share + more
        return worth / share + self.standing(cell) - self.standing(self.me.at) - STEP * self.reach[cell]

    def _collapses(self, trial: Play, effort: Effort) -> bool:
        """Whether the effort would leave the figure with too little to defend itself."""
        for _ in range(1 + IN_HAND):
            trial.combat.action_ends(trial, self.me.id, effort)
        return not trial.figure(self.me.id).active

    def paid(self, effort: Effort) -> tuple[Play, float] | None:
        """The state once the action is paid for, and the share of a whole action that it took."""
        play = self.play.fork()
        try:
            payment = turns.spend(play, self.me.id, effort)
        except Refusal:
            return None
        for system in play.systems:
            system.action_begins(play, self.me.id, effort)
        if play.fight.round <= SPARING_ROUNDS and self._collapses(play.fork(), effort):
            return None
        return play, payment.share

    def _weigh(self, paid: tuple[Play, float], cell: Cell, strike: Strike, weapon: Weapon) -> Option:
        (before, share), me = paid, self.me
        play, attack = before.fork(), Attack(me.id, strike.target, weapon, mode=ammunition.mode_of(weapon, strike.mode))
        if cell != me.at:
            play.change(me.id, at=cell)
        for system in play.systems:
            system.attack_declared(play, attack)
        worth = _worth(self.appraisal, play, attack)
        earned = play.figure(me.id).values.get("tokens", 0) - me.values.get("tokens", 0)
        if strike.haste and share < 1:
            worth = (
                worth + _worth(self.appraisal, play, replace(attack, mod=-2 * earned))
            ) / 2  # the second fares worse
        shots = MAGAZINE * ammunition.shots_needed(attack.mode) / weapon.ammo if weapon.ammo else 0
        return Option(
            self.rate(worth * self.ganging_up(strike.target) - TOKEN * earned, share, cell, shots), cell, strike
        )

    def _uses(self, weapon: Weapon, mode: Mode | None) -> Iterator[Option]:
        """Haste is weighed only for the best of them."""
        plain = self.paid(effort_of(weapon, False, mode))
        hasted = self.paid(effort_of(weapon, True, mode)) if "haste" in self.play.grants else None
        if not (paid := plain or hasted):
            return
        strike = Strike(self.me.id, "", weapon.name, haste=not plain, mode=mode.name if mode else "")
        found = [
            self._weigh(paid, cell, replace(strike, target=target.id), weapon)
            for target in self.enemies[:NEAREST_TARGETS]
            for cell in self._places(weapon, target)
        ]
        yield from found
        if found and plain and hasted:
            best = max(found, key=lambda option: option.worth)
            yield self._weigh(hasted, best.cell, replace(cast(Strike, best.command), haste=True), weapon)

    def options(self) -> Iterator[Option]:
        for weapon in self.me.weapons:
            for mode in (None, *weapon.modes):
                if ammunition.can_fire(self.me, weapon, mode):
                    yield from self._uses(weapon, mode)

    def once_reloaded(self, weapon: Weapon) -> float:
        """What the best attack is worth that only a lack of shots rules out."""
        wanting = (
            mode
            for mode in (None, *weapon.modes)
            if ammunition.shots_left(self.me, weapon) < ammunition.shots_needed(mode) <= (weapon.ammo or 0)
        )
        return max((option.worth for mode in wanting for option in self._uses(weapon, mode)), default=0)

    @property
    def harmless(self) -> bool:
        """Whether its blows would come to next to nothing, even from close by."""
        me, worth = self.me, 0.0
        for enemy in self.enemies[:NEAREST_TARGETS]:
            play = self.play.fork()
            smaller, larger = sorted((me, enemy), key=lambda each: each.size)  # so that both stay on the map
            play.change(smaller.id, at=larger.at)
            worth = max([worth, *(_on_one(self.appraisal, play, Attack(me.id, enemy.id, each)) for each in me.weapons)])
        return worth < TOKEN

    def can_afford_attack(self) -> bool:
        return any(
            self.paid(effort_of(weapon, haste, mode))
            for weapon in self.me.weapons
            for mode in (None, *weapon.modes)
            for haste in (False, True)
        )
