"""Finding the table in what a spreadsheet saved: its delimiter, its header and its rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine.base.messages import msgs
from engine.base.refusal import Refusal
from engine.base.text import clean, excerpt
from engine.content.parse_errors import explained

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
ROWS = 10_000
HEADER_WITHIN = 50
_INVISIBLE = re.compile(r"[\u200b\u2060\xad]|\x1b\[[0-9;]*m")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    above: list[Row]
    header: Row
    rows: list[Row]


def _tidy(cell: str) -> str:
    text = " ".join(clean(_INVISIBLE.sub("", cell)).split())
    return formula[1] if (formula := re.fullmatch(r'="(.*)"', text)) else text


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Those that hold anything."""
    if text.count('"') % 2 == 0:
        mark = re.escape(delimiter)
        text = re.sub(f'(?<=[^{mark}\n ]") +(?={mark}|$)', "", text, flags=re.M)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells) and any(tidy := [_tidy(cell) for cell in cells]):
                yield Row(line, tidy)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            "line {line}: a quoted value is broken or too long ({why}). Check its quotes.",
            line=line,
            why=explained(error),
        ) from None


def _delimiter(given: str) -> str:
    delimiter = DELIMITERS.get(given.lower(), given.replace("\\t", "\t"))
    if len(delimiter) != 1 or delimiter in '"\r\n\0':
        raise Refusal(
            "--delimiter {given} won't do. Give one character, or comma, semicolon or tab.", given=excerpt(given)
        )
    return delimiter


def read(text: str, delimiter: str | None, column: Callable[[str], str | None]) -> Sheet | None:
    """None if no row looks like a header. `column` gives the known name for a heading."""
    if stated := re.match(r'"?sep=(.)"?[ \t,;]*\n', text, re.I):
        text, delimiter = text[stated.end() - 1 :], delimiter or stated[1]
    headers: dict[str, tuple[int, int]] = {}
    for mark in [_delimiter(delimiter)] if delimiter else DELIMITERS.values():
        for number, line in islice(_filled_lines(text), HEADER_WITHIN):
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
                known = {column(_tidy(cell)) for cell in cells[:500]} - {None}
                if "name" in known and len(known) > headers.get(mark, (0, 0))[0]:
                    headers[mark] = len(known), number
    if not headers:
        return None
    best, number = max(headers.values(), key=lambda each: each[0])
    marks = [mark for mark, (count, _) in headers.items() if count == best]
    if len(used := [mark for mark in marks if mark in text]) > 1:
        raise Refusal(
            "both {one} and {other} could part its columns. Say which, as in --delimiter ';'.",
            one=repr(used[0]),
            other=repr(used[1]),
        )
    lines = text.split("\n")
    above = [Row(n, [_tidy(line)]) for n, line in _filled_lines("\n".join(lines[: number - 1]))]
    header, *rows = islice(_rows("\n" * (number - 1) + "\n".join(lines[number - 1 :]), (used or marks)[0]), ROWS + 2)
    if len(rows) > ROWS:
        raise Refusal(
            msgs(
                "it has more than {count} row, which is the limit. Remove some.",
                "it has more than {count} rows, which is the limit. Remove some.",
                ROWS,
            )
        )
    return Sheet(above, header, rows)


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(' \t,;|"'))
