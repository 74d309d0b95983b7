"""What moves on the map, frame by frame, from the events that a seat was told."""

from collections.abc import Iterator, Sequence

from engine.base.messages import Mention
from engine.grid import Cell, holds, line, parse_cell
from engine.model import Event
from engine.referee import View
from tui.text.values import Value

WALKS = ("move", "stepped")
SHOVES = ("pushed", "pulled", "slid")
SHOTS = ("attack.ranged", "attack.area", "use", "use.area")
LONGEST = 6
"""The frames of one walk or shot. A longer way is covered in strides."""
FLASH = 3


class Frame(Value, frozen=True):
    places: dict[str, Cell] = {}
    """Figures that have yet to arrive."""
    shots: tuple[Cell, ...] = ()
    struck: frozenset[str] = frozenset()


STILL = Frame()


def _strides(cells: Sequence[Cell]) -> Sequence[Cell]:
    return cells if len(cells) <= LONGEST else [cells[n * len(cells) // LONGEST] for n in range(LONGEST)]


def _aims(event: Event, places: dict[str, Cell]) -> list[Cell]:
    if "at" in event.facts:
        return [parse_cell(str(event.facts["at"]))]
    named = event.facts.get("targets", event.facts.get("target"))
    targets = named if isinstance(named, list | tuple) else [named]
    return [places[each.id] for each in targets if isinstance(each, Mention) and each.id in places]


def frames(before: View, after: View, events: Sequence[Event]) -> Iterator[Frame]:
    """Only figures that show both before and after take part, and only on cells in sight.

    The first frame costs next to nothing, so that it doesn't hold up the first repaint.
    """
    old, new = before.fight.figures, after.fight.figures
    events = [each for each in events if each.kind in (*WALKS, *SHOVES, *SHOTS, "damage")]
    events = [each for each in events if each.who in old and each.who in new]
    late = {each.who: old[each.who].at for each in events if each.kind in WALKS + SHOVES}
    if late:
        yield Frame(dict(late))

    def in_sight(cell: Cell) -> bool:
        return any(not view.lit or (view.fight.board.holds(cell) and holds(view.lit, cell)) for view in (before, after))

    struck = frozenset(each.who for each in events if each.kind == "damage")
    for event in events:
        who = event.who
        if event.kind in SHOTS:
            places = {name: figure.at for name, figure in new.items()} | late
            flights = [_strides(line(places[who], aim)[1:-1]) for aim in _aims(event, places)]
            for step in range(max(map(len, flights), default=0)):
                yield Frame(dict(late), tuple(filter(in_sight, (way[step] for way in flights if step < len(way)))))
        elif event.kind != "damage" and "to" in event.facts:
            end = parse_cell(str(event.facts["to"]))
            way = after.way(who, late[who], end) if event.kind in WALKS else line(late[who], end)[1:]
            for cell in _strides([cell for cell in way[:-1] if in_sight(cell)]):
                yield Frame(late | {who: cell})
            late[who] = end if in_sight(end) else new[who].at
    yield from [Frame(struck=struck)] * (FLASH if struck else 0)
