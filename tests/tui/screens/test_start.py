"""The start screen's list and pictures."""

import pytest

from engine.base import library
from engine.table import Table
from engine.tools import listing
from tests.support.screen import Screen, sample
from tui.panes.picture import picture
from tui.text.spans import width_of

ENCOUNTERS = [path for path in library.samples().values() if path.suffix == ".toml"]


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 50)])
def test_each_sample_shows_whole_with_its_picture(size: tuple[int, int]) -> None:
    for path in ENCOUNTERS[:4]:
        table = Table.open(path, keep=True)
        table.send("start")
        table.close()
    with Screen(size=size) as screen:
        for path in reversed(ENCOUNTERS):
            screen.press("up")
            text, view, (title, note) = screen.glance(), listing.view_of(path), listing.describe(path)
            assert title == view.fight.title and f"▶ {title}" in text and "…" not in text
            assert set(note.split()) <= set(text.split())
            assert all(text.count(view.labels[each.id]) for each in view.fight.figures.values() if each.hero)


@pytest.mark.parametrize("room", [(1, 1), (9, 4), (30, 9), (44, 12), (110, 36)])
@pytest.mark.parametrize("filled", [True, False])
def test_a_picture_keeps_to_its_room(room: tuple[int, int], filled: bool) -> None:
    rows = picture(sample().view(), *room, filled)
    assert 0 < len(rows) <= room[1] and max(map(width_of, rows)) <= room[0]


def test_a_save_that_cannot_be_read_has_no_picture_and_says_why() -> None:
    library.fresh_save_path("torn").write_text("torn\npage\n")
    with Screen() as screen:
        assert "can't be opened" in screen.text
        screen.press("enter")
        assert "BATTLEBOARD" in screen.text and "Traceback" not in screen.text


def test_the_smallest_picture_keeps_every_label_whole() -> None:
    view = sample("docks", "start", "set Jack tokens 2").view()
    text = "".join(span.text for row in picture(view, 28, 9, True) for span in row)
    assert all(label in text for label in ("Ja", "Mi", "TH", "LO", "VO"))
