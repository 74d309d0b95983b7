"""Fitting a preview into its room: two columns where they fit, and the least important parts left out."""

from collections.abc import Callable, Sequence
from typing import Literal

from tui.text.spans import Row, beside, width_of, wrap
from tui.text.values import Value

TWO_COLUMNS = 64
GAP = 3
Draw = Callable[[int], list[Row]]


class Form(Value, frozen=True):
    """One way to draw a part, for any width."""

    rank: float
    """The lower, the sooner it is given room."""
    draw: Draw


class Part(Value, frozen=True):
    forms: Sequence[Form]
    """From the briefest to the fullest. One of them is shown, or none."""
    place: Literal["left", "right", "note"] = "note"


def note(rank: float, row: Row) -> Part:
    return Part([Form(rank, lambda width: wrap(row, width))] if row else [])


def _arranged(shown: list[tuple[str, Draw]], width: int, height: int) -> list[Row]:
    """A note goes beside or under the shorter column if it fits there, and otherwise runs the whole width."""
    lefts, rights, notes = ([draw for place, draw in shown if place == wanted] for wanted in ("left", "right", "note"))
    if width >= TWO_COLUMNS and lefts:
        left = [row for draw in lefts for row in draw(width * 9 // 20)]
        wide = max(width // 3, *map(width_of, left))
        room = width - wide - GAP
        right, below = [row for draw in rights for row in draw(room)], list[Row]()
        for draw in notes:
            if len(right) < len(left) and len(right) + len(draw(room)) <= len(left) + len(draw(width)):
                right += draw(room)
            elif len(left) < len(right) and len(draw(wide)) == 1:
                left += draw(wide)
            else:
                below += draw(width)
        rows = beside(left, right, GAP + wide - max(map(width_of, left))) + below
        if len(rows) <= height:
            return rows
    return [row for draw in (*lefts, *rights, *notes) for row in draw(width)]


def _once(draw: Draw) -> Draw:
    """`functools.cache` takes longer to set up than most parts do to draw."""
    drawn: dict[int, list[Row]] = {}
    return lambda width: drawn[width] if width in drawn else drawn.setdefault(width, draw(width))


def lay_out(parts: Sequence[Part], width: int, height: int) -> list[Row]:
    """Parts keep their order. Each grows to its next form, in order of rank, if all still fits."""
    offers = [(form.rank, at, _once(form.draw)) for at, part in enumerate(parts) for form in part.forms]
    offers.sort(key=lambda offer: offer[:2])

    def arranged(chosen: dict[int, Draw]) -> list[Row]:
        return _arranged([(parts[at].place, chosen[at]) for at in sorted(chosen)], width, height)

    if len(fullest := arranged({at: draw for _, at, draw in offers})) <= height:
        return fullest
    chosen: dict[int, Draw] = {}
    rows: list[Row] = []
    for _, at, draw in offers:
        trial = chosen | {at: draw}
        drawn = arranged(trial)
        if len(drawn) <= height or not chosen:
            chosen, rows = trial, drawn
    return rows[:height]
