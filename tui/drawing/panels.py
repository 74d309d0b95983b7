"""The shapes of `engine.model.display`: dice, cards, gauges and tables of points."""

from collections.abc import Callable
from functools import partial, reduce

from rich.cells import cell_len

from engine.base.messages import tr
from engine.model import BACK, CardRow, Columns, Die, Gauge, Note, Panel
from tui.text.spans import Row, Span, beside, clickable, cut, flow, wrap

PIPS = ("", "4", "08", "048", "0268", "02468", "023568")
"""For each face, the places of its pips in a square of nine."""
OPEN_FRAME = ("╭{}╮", "│{}│", "╰{}╯")
QUARTERS = "○◔◑◕●"
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def faces(tokens: int) -> list[int]:
    """Past six, a second die joins the first."""
    return [tokens] if tokens <= 6 else [6, min(6, tokens - 6)]


def small_die(tokens: int) -> str:
    return "".join(chr(0x267F + face) if face else "·" for face in faces(tokens))


def die(tokens: int, narrow: bool = False, framed: bool = True) -> list[Row]:
    rows: list[Row] = []
    gap, role = "" if narrow else " ", "token bold" if tokens else "line"
    for face in faces(tokens):
        pips = [gap.join("●" if str(3 * y + x) in PIPS[face] else " " for x in range(3)) for y in range(3)]
        if framed:
            bar = "─" * (len(pips[0]) + 2 * len(gap))
            lines = [f"╭{bar}╮", *(f"│{gap}{line}{gap}│" for line in pips), f"╰{bar}╯"]
            rows = beside(rows, [[Span(line, role)] for line in lines], 0)
        else:
            rows = beside(
                rows, [[Span(edges.format(line), role)] for edges, line in zip(OPEN_FRAME, pips, strict=True)], 0
            )
    return rows


def card_text(card: str) -> Span:
    if card == BACK:
        return Span("▒▒", "dim")
    return Span(card[:-1] + SUITS.get(card[-1], card[-1]), "harm bold" if card[-1] in "HD" or card == "RJ" else "bold")


def cards(row: CardRow, width: int, play: Callable[[str], object] | None = None) -> list[Row]:
    """Three rows high. A card that can be played now has a bright frame; cards overlap when room is short."""
    drawn: list[Row] = [[], [], []]
    overlap = sum(len(card) + 2 for card in row.cards) > width
    for number, card in enumerate(row.cards, 1):
        face, frame = card_text(card), "key" if card in row.playable and card != BACK else "dim"
        bar, whole = ("━" if frame == "key" else "─") * len(face.text), not overlap or number == len(row.cards)
        lines = [
            [Span(f"╭{bar}{'╮' * whole}", frame)],
            [Span("│", frame), face, Span("│" * whole, frame)],
            [Span(f"╰{bar}{'╯' * whole}", frame)],
        ]
        drawn = beside(drawn, clickable(lines, play and partial(play, card)), 0)
    for _ in range(row.slots - len(row.cards)):
        drawn = beside(drawn, [[Span(line, "line")] for line in ("╭┄┄╮", "┆  ┆", "╰┄┄╯")], 0)
    return drawn


def bar(gauge: Gauge, width: int, role: str, steps: bool = False) -> Row:
    """What is left, from the left. With `steps`, a tick stands wherever a further loss costs a die."""
    ticks = range(gauge.full - gauge.free - gauge.step, 0, -gauge.step) if steps and gauge.step else range(0)
    if len(ticks) > width // 3:
        ticks = range(0)
    width = min(width - len(ticks), gauge.full) if steps else width
    filled = max(0, min(width, -(-gauge.left * width // gauge.full)))
    if gauge.left < gauge.full and width > 1:
        filled = min(filled, width - 1)
    places = {round(tick * width / gauge.full) for tick in ticks}
    row: Row = []
    for x in range(width):
        row += [Span("│", "dim")] * (x in places) + [Span("■", role) if x < filled else Span("·", "line")]
    return row


def gauge_row(gauge: Gauge, width: int, role: str) -> Row:
    numbers = f" {gauge.left}/{gauge.full}"
    return [Span(cut(str(gauge.label), 9), "dim"), *bar(gauge, width - 15, role, steps=True), Span(numbers)]


def _heads(table: Columns, width: int) -> Row:
    short = [
        name[:2] + number if (number := "".join(filter(str.isdigit, name))) else name[:3]
        for name in map(str, table.names)
    ]
    return [
        Span(f"{'▶' * (at == table.current)}{name}".ljust(width), "key" if at == table.current else "dim")
        for at, name in enumerate(short)
    ]


def _pip_columns(table: Columns) -> list[Row]:
    """A row for each point, and a pip for each quarter of it."""
    rows = [[Span(str(table.label), "bold")], _heads(table, 5)]
    for first in range(0, max(table.full), 4):
        pips = [
            ("●" * left + "○" * (full - left))[first : first + 4]
            for full, left in zip(table.full, table.left, strict=True)
        ]
        rows.append([Span(text.ljust(5), "key" if at == table.current else "dim") for at, text in enumerate(pips)])
    return rows


def point_tables(tables: list[Columns], width: int) -> list[Row]:
    """Side by side if they fit. If not, a row each, where one circle stands for a point and fills by quarters."""
    if not tables or 5 * sum(len(table.names) for table in tables) <= width:
        return reduce(beside, map(_pip_columns, tables), [])
    room = (width - 9) // len(tables[0].names)
    rows = [[Span(" " * 9), *_heads(tables[0], room)]]
    for table in tables:
        rows.append([Span(cut(str(table.label), 9), "bold")])
        for at, (full, left) in enumerate(zip(table.full, table.left, strict=True)):
            circles = "".join(QUARTERS[max(0, min(4, left - first))] for first in range(0, full, 4))
            rows[-1].append(
                Span(
                    cut(circles if len(circles) < room else f"{left / 4:g}", room),
                    "key" if at == table.current else "dim",
                )
            )
    return rows


def _card_line(row: CardRow, play: Callable[[str], object] | None) -> Row:
    faces = [card_text(card)._replace(click=play and partial(play, card)) for card in row.cards]
    return [
        Span(str(row.label), "dim"),
        *(span for face in faces or [Span(tr("empty"), "dim")] for span in (Span(" "), face)),
    ]


def figure_panels(
    panels: list[Panel], width: int, play: Callable[[str], object] | None, short: bool = False
) -> list[Row]:
    """The die stands to the left of whatever is narrow enough to go beside it. `short` saves rows."""
    left: list[Row] = []
    for panel in panels:
        if isinstance(panel, Die):
            caption = tr("{penalty} dice", penalty=panel.caption) if panel.face else tr("no tokens")
            drawn = die(panel.face, narrow=panel.face > 6 and width < 44, framed=not short)
            left = [*drawn, [Span(caption.center(9), "token")]]
    room = width - (sum(len(span.text) for span in left[0]) + 1 if left else 0)
    right: list[Row] = []
    below = point_tables([panel for panel in panels if isinstance(panel, Columns)], width)
    notes: list[Row] = []
    for panel in panels:
        match panel:
            case CardRow() if short and panel.slots:
                right.append(_card_line(panel, play))
            case CardRow():
                drawn = cards(panel, room - cell_len(str(panel.label)) - 1, play)
                right += beside(
                    [[], [Span(str(panel.label), "dim")]],
                    drawn if panel.cards or panel.slots else [[], [Span(tr("empty"), "line")], []],
                )
            case Gauge():
                below.append(gauge_row(panel, width, "token"))
            case Note():
                notes.append([Span(f"{panel.label} ", "dim"), Span(str(panel.text))])
    if len(right) < len(left):
        right, notes = right + [line for row in notes for line in wrap(row, room)], []
    notes = flow(notes, width) if short else notes
    return below + beside(left, right) + [line for row in notes for line in wrap(row, width)]
