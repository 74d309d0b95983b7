"""The token die."""

from tui.text.spans import Row, Span, beside

PIPS = ("", "4", "08", "048", "0268", "02468", "023568")
"""For each face, the places of its pips in a square of nine."""


def _face(face: int, large: bool) -> list[Row]:
    """A face that has no pattern, such as 0, has its number between four hollow pips."""
    width = 9 if large else 7
    if 0 < face <= 6:
        lines = [" ".join("●" if str(3 * y + x) in PIPS[face] else " " for x in range(3)) for y in range(3)]
    else:
        lines = ["○   ○", str(face), "○   ○"]
    rows = [[Span(line.center(width), "face")] for line in lines]
    return [[Span("▄" * 9, "ivory")], *rows, [Span("▀" * 9, "ivory")]] if large else rows


def die(tokens: int, large: bool = False, pair: bool = False) -> list[Row]:
    """Past six, a second die joins the first if there is room for a `pair`."""
    return beside(_face(6, large), _face(tokens - 6, large)) if pair and 6 < tokens <= 12 else _face(tokens, large)


def small_die(tokens: int, width: int = 3, filled: bool = True) -> Span:
    return Span(str(tokens).center(width), "face" if tokens else "chip-spent" if filled else "dim")


def tumbling(rows: list[Row]) -> list[list[Row]]:
    """The frames in which a drawn die turns on its edge, and comes round to this face."""

    def narrowed(span: Span, by: int) -> Row:
        if span.role not in ("face", "ivory"):
            return [span]
        return [
            Span(" " * by),
            span._replace(text=span.text[by:-by].replace("●", "·").replace("○", "·")),
            Span(" " * by),
        ]

    return [[[piece for span in row for piece in narrowed(span, by)] for row in rows] for by in (1, 3, 2, 1)]
