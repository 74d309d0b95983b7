"""A workbook reads as its sheets would when saved as CSV."""

import zipfile
from pathlib import Path

import pytest

from engine import Refusal
from engine.content.importing import combine

Rows = list[list[str | float]]
CREW: Rows = [["The crew"], [], ["Name", "Side", "body", "weapon"], ["Ann", "heroes", 4.0, "axe"], ["Bo", "", 2, "bow"]]


def packed(path: Path, parts: dict[str, str]) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def xlsx(folder: Path, *sheets: Rows, more: str = "", merged: str = "") -> Path:
    def cell(value: str | float, at: str) -> str:
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{at}"><f>{value}*1</f><v>{value}</v></c>'

    numbers = range(len(sheets))
    listed = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in numbers)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers)
    top = f'<Relationship Id="w" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{top}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' * bool(merged)
    for n, rows in enumerate(sheets):
        lines = ("".join(cell(each, f"{'ABCDE'[x]}{y}") for x, each in enumerate(row)) for y, row in enumerate(rows, 1))
        data = "".join(f"<row>{line}</row>" for line in lines) + more
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData>{merges}</worksheet>"
    return packed(folder / "crew.xlsx", parts)


def ods(folder: Path, rows: Rows) -> Path:
    def cell(value: str | float) -> str:
        span = ' table:number-rows-spanned="2"' * (value == "heroes")
        if value == "":
            return "<table:covered-table-cell/>"
        return f'<table:table-cell office:value-type="string"{span}><text:p>{value}</text:p></table:table-cell>'

    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = f'<office:document-content {spaces}><table:table table:name="S">{body}</table:table>'
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    return packed(folder / "crew.ods", parts | {"content.xml": content + "</office:document-content>"})


def test_a_title_floats_formulas_and_merged_cells(tmp_path: Path) -> None:
    (plain := tmp_path / "crew.csv").write_text("name,side,body,weapon\nAnn,heroes,4,axe\nBo,heroes,2,bow\n")
    for path in (xlsx(tmp_path, CREW, merged="B4:B5"), ods(tmp_path, CREW)):
        assert combine([path]).fight == combine([plain]).fight


def test_every_sheet_is_read_or_reported(tmp_path: Path) -> None:
    broken = '<row><c r="B3" t="e"><v>#REF!</v></c></row>'
    fight, report = combine([xlsx(tmp_path, [["Notes"]], [["name"], ["Ann"]], [["name"], ["Rat"]], more=broken)])
    said = " ".join(map(str, report))
    assert list(fight.names) == ["Ann", "Rat"] and "'S0', which is no roster" in said and "B3" in said


@pytest.mark.parametrize(
    ("more", "words"),
    [("", "sheet 'S0'.*line 5.*no side"), ('<row><c r="XFD1048576"><v>1</v></c></row>', "too large")],
)
def test_a_fault_is_named(tmp_path: Path, more: str, words: str) -> None:
    with pytest.raises(Refusal, match=words):
        combine([xlsx(tmp_path, CREW, more=more)])


def test_a_small_file_that_unpacks_to_a_huge_one(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match="too large"):
        combine([xlsx(tmp_path, CREW, more=" " * 2**26)])
