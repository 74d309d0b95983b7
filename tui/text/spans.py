"""Styled text as plain data. Nothing here is ever read as markup, so users' text stays text."""

import re
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from rich.cells import cached_cell_len, cell_len, chop_cells, set_cell_size

from engine.base.messages import Message
from tui.text.values import Value

Act = Callable[[], object]


class Span(Value, frozen=True):
    text: str
    role: str = ""
    """Names from `ink.ROLES`, separated by spaces."""
    click: Act | None = None


Row = list[Span]
_text = attrgetter("text")


def picked_out(sentence: Message, role: str = "", /, **parts: Span) -> Row:
    """A whole sentence, some of whose facts have a style of their own. Its other facts must be no user's text."""
    pieces = re.split(r"\{(\w+)\}", str(sentence))
    return [parts[piece] if at % 2 else Span(piece, role) for at, piece in enumerate(pieces) if piece]


def width_of(row: Iterable[Span]) -> int:
    return sum(map(cached_cell_len, map(_text, row)))


def quote_commands(text: str) -> str:
    """The engine's messages put commands in backticks."""
    return re.sub(r"`([^`]+)`", r"“\1”", text)


def cut(text: str, width: int) -> str:
    """Exactly so wide, with an ellipsis if it had to be shortened."""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def fit(row: Iterable[Span], width: int, role: str = "") -> Row:
    """The row padded or shortened to exactly this width."""
    fitted: Row = []
    for span in row:
        if (size := cached_cell_len(span.text)) > width:
            return [*fitted, span._replace(text=cut(span.text, width) if width else "")]
        fitted.append(span)
        width -= size
    return [*fitted, Span(" " * width, role)]


def flow(chunks: Iterable[Row], width: int, gap: str = "  ", indent: int = 0) -> list[Row]:
    """Lay chunks out in rows without breaking any."""
    rows: list[Row] = []
    used = 0
    for chunk in chunks:
        size = width_of(chunk)
        if rows and used + len(gap) + size <= width:
            rows[-1] += [Span(gap), *chunk] if gap else chunk
            used += len(gap) + size
        else:
            rows.append([Span(" " * indent), *chunk] if rows and indent else list(chunk))
            used = width_of(rows[-1])
    return rows


def wrap(row: Iterable[Span], width: int, indent: int = 2) -> list[Row]:
    """Break at spaces, and within a word that no row could hold. Widths are in cells."""
    row = list(row)
    if width_of(row) <= width:
        return [row]
    rows: list[Row] = [[]]
    used = 0
    for span in row:
        for word, blank in _words(span.text, max(2, width - indent)):
            if word and used and used + cell_len(word) > width:
                rows.append([Span(" " * indent)] if indent else [])
                used = indent
            text = word + blank[: max(0, width - used - cell_len(word))]
            rows[-1].append(span._replace(text=text))
            used += cell_len(text)
    return rows


def _words(text: str, longest: int) -> Iterator[tuple[str, str]]:
    """Each word or piece of one, with the spaces after it."""
    for word, blank in re.findall(r"(?=.)([^ ]*)( *)", text):
        *pieces, last = chop_cells(word, longest) or [word]
        yield from ((piece, "") for piece in pieces)
        yield last, blank


def tail(text: str, width: int) -> str:
    """As much of the end as fits."""
    text = text[-4 * width :]
    while (over := cell_len(text) - width) > 0:
        text = text[(over + 1) // 2 :]
    return text


def beside(left: list[Row], right: list[Row], gap: int = 1) -> list[Row]:
    width = max(map(width_of, left), default=-gap) + gap
    count = max(len(left), len(right))
    left, right = (rows + [[]] * (count - len(rows)) for rows in (left, right))
    return [fit(first, width) + second for first, second in zip(left, right, strict=True)]


def rule(width: int, *title: Span) -> Row:
    heading = [Span("─ ", "line"), *title, Span(" ")] if title else []
    return fit([*heading, Span("─" * max(0, width - width_of(heading)), "line")], width)


def clickable(rows: list[Row], click: Act | None) -> list[Row]:
    return [[span if span.click else Span(span.text, span.role, click) for span in row] for row in rows]
