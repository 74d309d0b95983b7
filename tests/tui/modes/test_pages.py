"""Help and a figure's sheet."""

import pytest

from engine.narration import look
from tests.support.screen import Bench, sample, text_of
from tui.drawing.canvas import Look
from tui.drawing.legend import legend
from tui.modes.figure_sheet import sheet
from tui.text.spans import width_of


@pytest.mark.parametrize("name", ["docks", "ford", "belfry", "glasshouse", "ratking"])
def test_a_sheet_holds_every_particular_within_its_width(name: str) -> None:
    view = sample(name, "start").view()
    for who in view.fight.figures:
        rows = sheet(view, who, 60)
        assert max(map(width_of, rows)) <= 60
        for each in look.particulars(view, who):
            words = f"{each.topic} {each.name}" if each.amounts else f"{each.topic} {each.name} {each.text}"
            assert all(word in text_of(rows) for word in words.replace(" · ", " ").split())


def test_a_player_reads_no_numbers_on_a_foes_sheet() -> None:
    table = sample("docks", "start")
    text = text_of(sheet(table.view(table.seat("Jack")), "Thug", 76))
    assert "boathook" in text and "Stats" not in text and "10/10" not in text


@pytest.mark.parametrize("drawn", [Look(), Look(8, 4), Look(3, 1, False), Look(6, 3, False)])
def test_the_legend_fits_at_any_zoom(drawn: Look) -> None:
    rows = legend(76, drawn)
    assert max(map(width_of, rows)) <= 76 and "smoke" in text_of(rows) and "…" not in text_of(rows)


def test_no_page_of_help_is_cut_at_80_columns() -> None:
    bench = Bench(sample("glasshouse", "start"))
    bench.press("?")
    for _ in range(6):
        rows = bench.ui.mode.popup(80, 5000)
        assert len(text_of(rows).split()) > 30 and not any(line.endswith("…") for line in text_of(rows).splitlines())
        bench.press("tab")
