"""Initiative points (section I). Points are counted in quarters throughout."""

from collections.abc import Collection, Iterable
from itertools import count, islice
from typing import Any, Literal

from msgspec.structs import replace

from engine.base.messages import Phrase, Terms, Text, joined, msg
from engine.base.refusal import Refusal
from engine.grid.cells import whole_cells
from engine.kernel.play import Play
from engine.kernel.steps import Step
from engine.kernel.systems import keys
from engine.model.actions import Effort, Payment
from engine.model.display import Columns, Count, Panel
from engine.model.figure import SURPRISED, Figure, Weapon, WeaponKeys
from engine.model.options import Option
from engine.model.records import Quarters, Record
from engine.model.squads import in_squads
from engine.model.state import Part
from engine.order.one_at_a_time import OneAtATime, TurnQueue, places
from engine.order.ties import best_member, by_initiative, initiative_of, leaders, tell_ties
from engine.rules import turns

COLUMNS = Option("columns", Literal["down", "up"], "down", "Which way a round goes through the columns (I3).")
KEEP_UNSPENT = Option("keep_unspent", bool, False, "Action points left at a pass become reaction points (I7).")
BORROW = Option(
    "borrow_reaction", bool, False, "With no points in an extra column, a figure defends from its next column (I6)."
)

POINT = 4
COSTS = {"minor": 1, "quick": 1, "simple": 2, "normal": 2, "long": 3, "complex": 4, "full": 4}
HEFTS = {"light": 1, "medium": 2, "heavy": 4}
DODGE = REACTION = 2
ORDINARY_INITIATIVE = 6
TABLES = ("action", "reaction")
ORDINARY_COLUMNS = ("lower", "middle", "upper")

COLUMN = Terms("column", ORDINARY_COLUMNS)
FIRST_EXTRA = Phrase("column.extra.first", "extra")
EXTRA_COLUMN = Phrase("column.extra", "extra {number}")
PAID = {
    "action": Phrase("cost.points.action", "{points} action, leaving {left}"),
    "reaction": Phrase("cost.points.reaction", "{points} reaction, leaving {left}"),
}
BORROWED = Phrase("cost.points.borrowed", "{points} from {column}, leaving {left}")


def column_key(column: int) -> str:
    return ORDINARY_COLUMNS[column] if column < 3 else f"extra{column - 2}"


def column_name(column: int) -> Text:
    if column < 3:
        return COLUMN(column_key(column))
    return FIRST_EXTRA() if column == 3 else EXTRA_COLUMN(number=column - 2)


def _dealing_order() -> Iterable[int]:
    """I1, I2: the column that each successive point goes to."""
    yield from (0, 1, 2) * 3
    for height in count(3):
        yield from [height] * height
        yield from range(height + 1)


def deal(initiative: int) -> tuple[int, ...]:
    dealt = list(islice(_dealing_order(), max(0, initiative)))
    return tuple(dealt.count(column) for column in range(max([2, *dealt]) + 1))


class Purse(Record, frozen=True):
    """A figure's whole points by column, and the quarters left of each table in the current column."""

    points: tuple[int, ...] = (0, 0, 0)
    action: int = 0
    reaction: int = 0
    borrowed: int = 0
    """I6: quarters that the next column in which it has points must pay back."""

    def quarters(self, column: int) -> int:
        return POINT * self.points[column] if column < len(self.points) else 0

    def opened(self, column: int) -> "Purse":
        quarters = self.quarters(column)
        repaid = min(quarters, self.borrowed)
        return Purse(self.points, quarters, quarters - repaid, self.borrowed - repaid)


class Ledger(Record, Part, frozen=True, tag="points"):
    purses: dict[str, Purse] = {}
    column: int | None = None
    to_come: tuple[int, ...] = ()


def _dealt(play: Play, figure: Figure) -> tuple[int, ...]:
    """Q1: each member of a squad gets points of its own, from the squad's initiative."""
    return deal(initiative_of(play, best_member(play, figure)))


def _columns(purses: Iterable[Purse]) -> set[int]:
    """Those in which any of them has points."""
    return {column for purse in purses for column, points in enumerate(purse.points) if points}


def _purse(play: Play, who: str) -> Purse:
    return play.part(Ledger).purses.get(who) or Purse(_dealt(play, play.figure(who)))


def _put_purse(play: Play, who: str, purse: Purse) -> None:
    ledger = play.part(Ledger)
    play.put_part(replace(ledger, purses={**ledger.purses, who: purse}))


def _points(quarters: int) -> float:
    return quarters / POINT


def _too_dear(play: Play, who: str, table: str, quarters: int) -> Refusal:
    figure, cost, has = play.figure(who), _points(quarters), _points(getattr(_purse(play, who), table))
    if table == "action":
        return Refusal(
            "That costs {cost} action points, and {who} has {has}. Do less, or `pass`.", cost=cost, who=figure, has=has
        )
    return Refusal(
        "That costs {cost} reaction points, and {who} has {has}. Do less, or `pass`.", cost=cost, who=figure, has=has
    )


def _charge(play: Play, who: str, table: str, quarters: int) -> Text:
    purse = _purse(play, who)
    left = getattr(purse, table) - quarters
    if left < 0:
        raise _too_dear(play, who, table, quarters)
    _put_purse(play, who, replace(purse, **{table: left}))
    return PAID[table](points=_points(quarters), left=_points(left))


class PointsKeys(WeaponKeys, frozen=True):
    points: Quarters | None = None

    def prices(self) -> tuple[str, ...]:
        return ("points",)


def _weapon_cost(weapon: Weapon) -> int:
    """I5."""
    points = PointsKeys.of(weapon).points
    return round(POINT * points) if points else HEFTS[weapon.bulk]


def _lender(play: Play, who: str) -> int | None:
    """I6: the column that the figure may borrow from now."""
    ledger = play.part(Ledger)
    purse, column = ledger.purses.get(who), ledger.column or 0
    if not purse or column < 3 or purse.quarters(column) or not play.option(BORROW):
        return None
    return _first_column(play, purse)


def _first_column(play: Play, purse: Purse) -> int | None:
    """It pays back what is borrowed: in this round if the extra columns come first, or else in the next."""
    own = (each for each, points in enumerate(purse.points) if points)
    return (max if play.option(COLUMNS) == "down" else min)(own, default=None)


def _defence_price(play: Play, who: str, cost: int) -> Text | None:
    """I6. None if the figure can't pay."""
    purse = _purse(play, who)
    if cost <= purse.reaction:
        return PAID["reaction"](points=_points(cost), left=_points(purse.reaction - cost))
    if (lender := _lender(play, who)) is None:
        return None
    left = purse.reaction + purse.quarters(lender) - purse.borrowed - cost
    return BORROWED(points=_points(cost), column=column_name(lender), left=_points(left)) if left >= 0 else None


def _pay_defence(play: Play, who: str, cost: int) -> None:
    purse = _purse(play, who)
    if cost > purse.reaction and (lender := _lender(play, who)) is not None:
        short = cost - purse.reaction
        _put_purse(play, who, replace(purse, reaction=0, borrowed=purse.borrowed + short))
        play.confide("points.borrowed", who, points=_points(short), column=column_name(lender))
    else:
        _charge(play, who, "reaction", cost)


class DealPoints(Record, Step, frozen=True, tag="points.deal"):
    def run(self, play: Play) -> None:
        purses = {
            each.id: Purse(_dealt(play, each), borrowed=_purse(play, each.id).borrowed) for each in play.fight.present
        }
        used = _columns(purses.values())
        play.put_part(Ledger(purses, None, tuple(sorted(used, reverse=play.option(COLUMNS) == "down"))))
        tell_ties(play, {who: total for who in leaders(play) if (total := sum(purses[who].points))})


class Points(OneAtATime):
    name = "points"
    summary = "Initiative is dealt into columns of action and reaction points, spent in quarters."
    reads = keys(stats="initiative reaction", weapon="heft points")
    lessons = (
        (
            "Points",
            "A round is played column by column. In each, a figure spends action points on its turn and reaction "
            "points to defend. A pip is a quarter: one step, or a light weapon's blow.",
        ),
    )
    step_share = 1 / COSTS["simple"]
    options = (COLUMNS, KEEP_UNSPENT, BORROW)
    grants = frozenset({"quick", "normal", "long", "full", "reaction"})

    def round_begins(self, play: Play) -> None:
        play.then(DealPoints())

    def advance(self, play: Play) -> None:
        ledger, queue = play.part(Ledger), play.part(TurnQueue)
        if queue.current or queue.waiting or not ledger.to_come:
            super().advance(play)
            return
        column = ledger.to_come[0]
        purses = {who: purse.opened(column) for who, purse in ledger.purses.items()}
        play.put_part(Ledger(purses, column, ledger.to_come[1:]))
        for who in play.fight.figures:
            turns.wipe_marks(play, who, "round")  # R12: what happens once a round happens once a column
        totals = {who: sum(purse.points) for who, purse in purses.items() if purse.action}
        play.put_part(TurnQueue("", in_squads(play.fight, by_initiative(play, totals))))
        play.call("points.column", totals, column=column_name(column))

    def spent(self, play: Play, who: str) -> bool:
        return not _purse(play, who).action

    def pay(self, play: Play, who: str, effort: Effort) -> Payment:
        """I4, I5, P5."""
        if not effort.reaction:
            self.claim(play, who)
        cost = _weapon_cost(effort.weapon) if effort.weapon else COSTS[effort.size]
        cost = (cost + 1) // 2 if effort.haste else cost
        return Payment(_charge(play, who, TABLES[effort.reaction], cost), share=cost / COSTS["simple"])

    def finish(self, play: Play, who: str) -> None:
        """I7."""
        purse = _purse(play, who)
        kept = purse.action if play.option(KEEP_UNSPENT) else 0
        _put_purse(play, who, replace(purse, action=0, reaction=purse.reaction + kept))
        super().finish(play, who)

    def allowance(self, play: Play, who: str) -> int:
        walked = play.figure(who).marks.get(self.walk_mark, 0)
        return whole_cells(walked, play.fight.rules.diagonals) + _purse(play, who).action

    def walked(self, play: Play, who: str, cells: int) -> None:
        play.cost = _charge(play, who, "action", cells)

    def defences(self, play: Play, who: str, offered: tuple[str, ...]) -> dict[str, Text]:
        price = _defence_price(play, who, DODGE)
        return {"dodge": price} if price and SURPRISED not in play.figure(who).marks else {}

    def pay_defence(self, play: Play, who: str, defence: str) -> None:
        _pay_defence(play, who, DODGE)

    def block_cost(self, play: Play, who: str, weapon: Weapon) -> Text | None:
        return None if SURPRISED in play.figure(who).marks else _defence_price(play, who, _weapon_cost(weapon))

    def pay_block(self, play: Play, who: str, weapon: Weapon) -> None:
        _pay_defence(play, who, _weapon_cost(weapon))

    def reaction_cost(self, play: Play, who: str) -> Text | None:
        return _defence_price(play, who, REACTION)

    def pay_reaction(self, play: Play, who: str) -> None:
        _pay_defence(play, who, REACTION)

    def defenceless(self, play: Play, who: str) -> Text:
        if SURPRISED in play.figure(who).marks:
            return msg("it is surprised")
        purse, column = _purse(play, who), play.part(Ledger).column or 0
        if (lender := _lender(play, who)) is not None:
            return msg("it has too little left to borrow from the {column} column", column=column_name(lender))
        if not purse.quarters(column):
            return msg("it has no points in the {column} column", column=column_name(column))
        return msg("it has {points} reaction points left", points=_points(purse.reaction))

    def join(self, play: Play, who: str) -> None:
        ledger, purse = play.part(Ledger), _purse(play, who)
        if ledger.column is not None:
            _put_purse(play, who, purse.opened(ledger.column))
            super().join(play, who)
            down = play.option(COLUMNS) == "down"
            later = {
                n for n, has in enumerate(purse.points) if has and (n < ledger.column if down else n > ledger.column)
            }
            play.put_part(replace(play.part(Ledger), to_come=tuple(sorted({*ledger.to_come, *later}, reverse=down))))

    def leave(self, play: Play, who: str) -> None:
        super().leave(play, who)
        ledger = play.part(Ledger)
        play.put_part(replace(ledger, purses={each: purse for each, purse in ledger.purses.items() if each != who}))

    def fight_ends(self, play: Play) -> None:
        super().fight_ends(play)
        play.put_part(Ledger())

    def set_value(self, play: Play, who: str, key: str, number: float) -> bool:
        if key in TABLES:
            if number * POINT % 1 or who not in play.part(Ledger).purses:
                raise Refusal("Points are set in quarters, such as 1.25, for a figure that is in the round.")
            _put_purse(play, who, replace(_purse(play, who), **{key: int(number * POINT)}))
        return key in TABLES

    def figure_values(self, play: Play, who: str, known: bool = True) -> dict[str, Any]:
        purse = _purse(play, who)
        left = {table: getattr(purse, table) / POINT for table in TABLES}
        return (
            {"points": list(purse.points), **{key: int(n) if n == int(n) else n for key, n in left.items()}}
            if known
            else {}
        )

    def _column(self, play: Play) -> int | None:
        return play.part(Ledger).column if play.fight.phase == "round" else None

    def fight_values(self, play: Play) -> dict[str, Any]:
        column = self._column(play)
        return {"count": None if column is None else column_key(column)}

    def count(self, play: Play) -> Count:
        column = self._column(play)
        now = places(play, self.acting(play))
        if column is not None:
            now = [(joined(column_name(column), squad, by="·"), who) for squad, who in now or [("", ())]]
        later = places(play, play.part(TurnQueue).waiting)
        return Count.of(now, later + [(column_name(each), ()) for each in play.part(Ledger).to_come])

    def brief(self, play: Play, who: str, known: bool) -> Text:
        purse = _purse(play, who)
        left = msg("act {action} react {reaction}", action=_points(purse.action), reaction=_points(purse.reaction))
        return left if known and play.fight.running else ""

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        if not known:
            return
        ledger, purse = play.part(Ledger), _purse(play, who)
        names = tuple(map(column_name, range(len(purse.points))))
        for table, label in zip(TABLES, (msg("Action"), msg("Reaction")), strict=True):
            full = [POINT * points for points in purse.points]
            left = [n if column in ledger.to_come or not play.fight.running else 0 for column, n in enumerate(full)]
            if (now := ledger.column) is not None and now < len(full):
                left[now] = getattr(purse, table)
                full[now] = max(full[now], left[now])
            if table == "reaction" and purse.borrowed and (lender := _first_column(play, purse)) is not None:
                left[lender] = max(0, left[lender] - purse.borrowed)
            yield Columns(label, names, tuple(full), tuple(left), ledger.column)

    def public_parts(self, play: Play, seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        yield from super().public_parts(play, seen, known)
        ledger = play.part(Ledger)
        purses = {who: purse for who, purse in ledger.purses.items() if who in known}
        ours = _columns(purses.values())
        now = ledger.column
        if play.fight.memory and not any(ledger.purses[who].quarters(now or 0) for who in seen if who in ledger.purses):
            now = None  # the column is played only out of sight
        ordinary = Purse(deal(ORDINARY_INITIATIVE)).opened(now or 0)  # for odds to assume
        purses = dict.fromkeys(seen, ordinary) | purses
        yield Ledger(purses, now, tuple(column for column in ledger.to_come if column in ours))
