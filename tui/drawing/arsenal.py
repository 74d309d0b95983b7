"""A figure's weapons and abilities, as one numbered list."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.base.messages import joined, tr, trs, worded
from engine.model import VALUE, Ability
from engine.referee import Entry
from tui.text.spans import Act, Row, Span, clickable, flow, quote_commands, width_of, wrap

ENTRY = "entry"
"""The name of the actions that take up a weapon or an ability by its number."""
KEYED = 9
"""Those after it are reached through the menu."""


def _reaction(entry: Entry) -> bool:
    return isinstance(entry.means, Ability) and entry.means.cost == "reaction"


def price(entry: Entry) -> str:
    """What it takes of the turn, and of any resources."""
    spends = (f"{worded(VALUE(name))} ×{'?' if amount is None else amount}" for name, amount in entry.spends.items())
    return str(joined(tr("reaction") if _reaction(entry) else entry.cost, *spends, by=","))


def _name(entry: Entry) -> Row:
    key = Span(f"{entry.number} ", "dim" if entry.why_not or entry.number > KEYED else "key")
    return [key, Span(worded(entry.name), "dim" * bool(entry.why_not)), Span(f" {entry.stock}".rstrip(), "dim")]


def _long(entry: Entry, about: str, column: int, width: int) -> list[Row]:
    name = _name(entry)
    gap = Span(" " * max(1, column - width_of(name)))
    return wrap([*name, gap, Span(str(joined(price(entry), about, by="·")), "dim")], width)


def listing(
    entries: Sequence[Entry],
    size: tuple[int, int],
    use: Callable[[Entry], object] | None,
    more: Act | None,
) -> list[Row]:
    """The fullest form that fits: with prices and reasons, with prices, names alone, or the first few and `more`."""
    width, height = size
    column = min(width // 2, 2 + max((width_of(_name(each)) for each in entries), default=0))
    idle = all(each.why_not for each in entries) and len({each.why_not for each in entries if not _reaction(each)}) < 2

    def why(entry: Entry) -> str:
        return "" if idle or _reaction(entry) else quote_commands(str(entry.why_not))

    def live(entry: Entry, rows: list[Row]) -> list[Row]:
        return clickable(rows, partial(use, entry) if use else None)

    for reasons in (True, False) if len(entries) <= height else ():
        rows = [row for each in entries for row in live(each, _long(each, why(each) * reasons, column, width))]
        if len(rows) <= height:
            return rows
    names = [row for each in entries for row in live(each, [_name(each)])]
    for shown in range(len(names), -1, -1):
        rest = trs("and {count} more", "and {count} more", len(names) - shown)
        rest = rest if shown else tr("weapons and abilities")
        tail = [[Span("0 ", "key", more), Span(rest, "dim", more)]] * (shown < len(names))
        rows = [line for row in flow(names[:shown] + tail, width) for line in wrap(row, width)]
        if len(rows) <= height:
            return rows
    return []
