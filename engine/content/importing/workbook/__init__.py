"""Rosters in workbooks. Each sheet reads as it would when saved as CSV."""

import csv
import io
import subprocess
import sys
from pathlib import Path

import msgspec

from engine.base.messages import Message, msg
from engine.base.refusal import Refusal, at
from engine.base.text import excerpt, some
from engine.content.importing import roster, sheet
from engine.content.importing.pieces import Piece, check_crowd
from engine.content.kinds import WORKBOOK
from engine.grid.cells import column_name
from engine.model.figure import Side

BYTES = 16 * 2**20
SECONDS = 60
_DAMAGED, _LOCKED = 3, 4
_FAULTS = {
    _DAMAGED: msg("this workbook is damaged, or is another kind of archive. Save it again, or save the sheet as CSV."),
    _LOCKED: msg("this workbook has a password. Save it without one."),
}
_TOO_LARGE = msg("this workbook is too large to read. Copy the roster alone to a new one, or save the sheet as CSV.")


class _Page(msgspec.Struct):
    name: str
    hidden: bool
    rows: list[list[str]]
    unworked: list[tuple[int, int]]
    """The row and the column of each formula that has no value."""


def _pages(data: bytes) -> list[_Page]:
    """A few bytes of workbook can ask for any amount of memory, so a process of its own reads them."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("cells.py"))]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_LARGE) from None
    if done.returncode:
        raise Refusal(_FAULTS.get(done.returncode, _TOO_LARGE))
    return msgspec.json.decode(done.stdout, type=list[_Page])


def _table(page: _Page) -> sheet.Sheet | None:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(page.rows)
    if not (table := sheet.read(text.getvalue(), ",", roster.column)):
        return None
    return table._replace(above=[row._replace(cells=[row.cells[0].strip(",")]) for row in table.above])


def read(data: bytes, side: Side | None) -> Piece:
    whole, pages, remarks = Piece(WORKBOOK), [page for page in _pages(data) if page.rows], list[Message]()
    for page in pages:
        place = msg("sheet {name}", name=excerpt(page.name))
        with at(place):
            if page.hidden or not (table := _table(page)):
                hidden, other = msg("Dropped {place}, which is hidden."), msg("Dropped {place}, which is no roster.")
                remarks.append((hidden if page.hidden else other).filled(place=place))
                continue
            if not table.rows and len(pages) > 1:
                continue
            piece = roster.read(table, side)
        lines = list(piece.remarks)
        if cells := [f"{column_name(x)}{y + 1}" for y, x in page.unworked]:
            lines.append(msg("Took {cells} as empty: a formula there has an error or no value.", cells=some(cells)))
        remarks += [msg("{place}: {line}", place=place, line=line) if len(pages) > 1 else line for line in lines]
        check_crowd(len(recruits := [*whole.recruits, *piece.recruits]))
        whole = whole._replace(recruits=recruits, listed=whole.listed | piece.listed, sided=whole.sided or piece.sided)
    if not whole.recruits:
        raise Refusal("no sheet holds a roster. It needs a header row with a column called 'name', and a row under it.")
    return whole._replace(remarks=remarks)
