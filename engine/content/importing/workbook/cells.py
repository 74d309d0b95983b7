"""A program that turns the workbook on its input into JSON: each sheet's cells, as text.

It exits with 3 for a damaged file, with 4 for a locked one, and in any other way for one that is too large.
"""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MEMORY = 2**30
UNPACKED = 64 * 2**20
CELLS = 2_000_000
_EXCESS = re.compile("exceed|limit|too (large|many|big)|alloc|memory", re.I)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Place = tuple[int, int]
Merge = tuple[Place, Place]


def text(value: object) -> str:
    """A date is marked, as it is often a mangled list such as 3/10/20 and must not pass for one."""
    if isinstance(value, float):
        return re.sub(r"(\.[0-9]{3})$", r"\g<1>0", f"{value:.12g}")
    return " ".join(str(value).split()) if isinstance(value, str | int) else f"date {value}"


def open_merges(archive: zipfile.ZipFile, name: str) -> Iterator[Merge]:
    """Calamine gives none for OpenDocument."""
    for table in fromstring(archive.read("content.xml")).iter(f"{_TABLE}table"):
        y = 0
        for row in table.iter(f"{_TABLE}table-row") if table.get(f"{_TABLE}name") == name else ():
            x = 0
            for cell in row:
                if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    yield (y, x), (y + rows - 1, x)
                x += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            y += int(row.get(f"{_TABLE}number-rows-repeated", 1))


def unworked(archive: zipfile.ZipFile, name: str) -> Iterator[Place]:
    """Excel's formulas that have an error or no value, which calamine gives as empty cells."""
    with suppress(KeyError, StopIteration):
        sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        link = next(v for each in sheets if each.get("name") == name for k, v in each.items() if k.endswith("}id"))
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        part = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        for cell in fromstring(archive.read(part[1:] if part[0] == "/" else f"xl/{part}")).iterfind(".//{*}c"):
            empty = cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str"
            if (empty or cell.get("t") == "e") and (at := re.fullmatch(r"([A-Z]+)([0-9]+)", cell.get("r", ""))):
                yield int(at[2]) - 1, sum((ord(letter) - 64) * 26**n for n, letter in enumerate(at[1][::-1])) - 1


def pages(data: bytes) -> Iterator[dict[str, Any]]:
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive and sum(each.file_size for each in archive.infolist()) > UNPACKED:
        raise MemoryError
    book, room = CalamineWorkbook.from_filelike(io.BytesIO(data)), CELLS
    for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheet = book.get_sheet_by_name(about.name)
        bottom, right = sheet.end or (0, 0)
        if (room := room - (bottom + 1) * (right + 1)) < 0:
            raise MemoryError
        rows = [list(map(text, row)) for row in sheet.to_python(skip_empty_area=False)]
        is_open = archive and "content.xml" in archive.namelist()
        merges = open_merges(archive, about.name) if archive and is_open else sheet.merged_cell_ranges or ()
        for (top, x), (last, _) in merges:  # a merged cell holds for each of its rows
            for row in rows[top + 1 : last + 1] if x <= right else ():
                row[x] = rows[top][x] if any(row) else ""
        yield {
            "name": about.name,
            "hidden": about.visible != SheetVisibleEnum.Visible,
            "rows": rows,
            "unworked": list(unworked(archive, about.name)) if archive else [],
        }


def main() -> int:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        json.dump(list(pages(sys.stdin.buffer.read())), sys.stdout)
    except MemoryError:
        return 1
    except Exception as error:
        return 4 if isinstance(error, PasswordError) else 1 if _EXCESS.search(str(error)) else 3
    return 0


if __name__ == "__main__":
    sys.exit(main())
