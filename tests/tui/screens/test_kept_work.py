"""What is kept from one state to the next, or shared among seats, is what would have been worked out afresh."""

import sys
from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import astuple

from engine import Refusal
from engine.base.language import speaking
from engine.referee import View
from engine.table import catalogues
from tests.support import SKIRMISH, table_of
from tests.support.player import RandomPlayer, rule_sets
from tests.support.screen import Bench, sample
from tui.control.controller import Controller
from tui.drawing.footer import share_out
from tui.modes.figure_keys import figure_actions
from tui.panes.count import count
from tui.panes.side import side
from tui.panes.title import title
from tui.slim import postponing

MIXES = list(rule_sets().values())[::13]


def looks(bench: Bench) -> list:
    parts = (*side(bench.ui, 42, 33), *side(bench.ui, 34, 21), bench.ui.log.rows(40, 12), [title(bench.ui, 99)])
    return [[(span.text, span.role) for span in row] for part in parts for row in part]


@pytest.mark.parametrize("seed", range(len(MIXES)))
def test_a_seat_that_has_watched_all_along_shows_what_a_newcomer_would(seed: int) -> None:
    table = table_of(SKIRMISH + MIXES[seed], seed=seed)
    player, benches = RandomPlayer(table, seed), [Bench(table, table.seat(name)) for name in ("GM", "Mira", "watch")]
    for _ in range(15):
        with suppress(Refusal):
            table.send(player.line())
        for bench in benches:
            ui = bench.ui
            ui.catch_up()
            own = View.of(table.fight, ui.seat, ui.view.mine, table.history.standing, table.history.owners)
            assert astuple(table.view(ui.seat)) == astuple(own)
            shown, new = looks(bench), Bench(table, ui.seat)
            new.ui.view, new.ui.selected = own, ui.selected
            new.ui._reword()
            new.ui.selected = ui.selected
            assert shown == looks(new)
            featured, every = (share_out(actions, 999)[0] for actions in (ui.mode.featured(), ui.mode.actions()))
            assert [(each.keys, each.label) for each in featured] == [(each.keys, each.label) for each in every]


def test_a_postponed_module_loads_when_it_is_called(monkeypatch) -> None:
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    with postponing("colorsys"):
        from colorsys import rgb_to_hsv
    assert "colorsys" not in sys.modules
    assert rgb_to_hsv(1, 0, 0) == (0, 1, 1) and "colorsys" in sys.modules


def drawn(ui: Controller, width: int) -> list:
    rows = (count(ui, 2 * width), *(row for part in side(ui, width, 33) for row in part))
    return [[(span.text, span.role) for span in row] for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_shared_rows_never_reach_a_seat_that_would_draw_others(seed: int) -> None:
    """The seats differ in their eyes, their selection, their language and their size."""
    table = sample("docks", "start", "hand Thug Jack", seed=seed)
    player, finnish = RandomPlayer(table, seed), catalogues.load("fi")
    seats = list(product(("GM", "Jack", "Mira", "watch"), (None, finnish), (42, 34)))
    uis = [Bench(table, table.seat(name)).ui for name, *_ in seats]
    for _ in range(8):
        for ui, (_, language, width) in zip(uis, seats, strict=True):
            with speaking(language):
                ui.catch_up()
                alone = Bench(table, ui.seat).ui
                alone.view = View.of(table.fight, ui.seat, ui.view.mine, table.history.standing, table.history.owners)
                alone._reword()
                alone.selected = ui.selected
                assert drawn(ui, width) == drawn(alone, width)
        with suppress(Refusal):
            table.send(player.line())


def test_a_shared_row_is_clicked_for_the_seat_that_clicks() -> None:
    table = sample("docks", "deal Mira AS", "start")
    mira, watcher = (Bench(table, table.seat(name)) for name in ("Mira", "watch"))
    assert count(Bench(table, table.seat("watch")).ui, 80) is count(watcher.ui, 80)
    card = next(span.click for row in side(mira.ui, 42, 33).roster for span in row if span.text == "A♠")
    watcher.do(card)
    assert (watcher.ui.selected, watcher.ui.mode, mira.ui.mode) == ("Mira", watcher.ui.resting, mira.ui.resting)
    mira.do(card)
    assert mira.ui.mode is not mira.ui.resting and "A♠" in mira.text


@pytest.mark.parametrize("seed", range(len(MIXES)))
def test_the_footer_misses_no_key_of_a_figure_that_waits(seed: int) -> None:
    table = table_of(SKIRMISH + MIXES[seed], "start", seed=seed)
    player, ui = RandomPlayer(table, seed), Bench(table).ui
    for _ in range(12):
        with suppress(Refusal):
            table.send(player.line())
        ui.catch_up()
        for who in filter(ui.view.sidelined, ui.view.fight.figures):
            ui.select(who)
            featured, every = (share_out(figure_actions(ui, brief), 999)[0] for brief in (True, False))
            assert [each.label for each in featured] == [each.label for each in every]
