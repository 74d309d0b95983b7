"""What is kept from one state to the next, or shared among seats, is what would have been worked out afresh."""

import sys
from contextlib import suppress

import pytest
from msgspec.structs import astuple

from engine import Refusal
from engine.referee import View
from tests.support import SKIRMISH, table_of
from tests.support.player import RandomPlayer, rule_sets
from tests.support.screen import Bench
from tui.drawing.footer import share_out
from tui.panes.side import side
from tui.slim import postponing

MIXES = list(rule_sets().values())[::13]


def looks(bench: Bench) -> list:
    parts = (*side(bench.ui, 42, 33), *side(bench.ui, 34, 21), bench.ui.log.rows(40, 12))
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
