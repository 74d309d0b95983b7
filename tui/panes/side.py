"""Shares out the side column among the selected figure, the roster and the log, which has what is left."""

from functools import partial
from typing import NamedTuple

from engine.model import Figure, Panel
from tui.control.controller import Controller
from tui.drawing.cards import OnPlay
from tui.drawing.panels import indented, margin
from tui.panes import selected
from tui.panes.roster import roster
from tui.text.spans import Row, Span, fit, width_of

ROOMY = 28
"""From this height the die and the cards are large, and blank rows part things."""
ROSTER_ROWS = 6
"""It is sure of so many, which hold twelve figures."""


class Parts(NamedTuple):
    nameplate: list[Row] = []
    die: list[Row] = []
    hand: list[Row] = []
    allowance: list[Row] = []
    vitals: list[Row] = []
    roster: list[Row] = []

    @property
    def height(self) -> int:
        return len(self.nameplate + max(self.die, self.hand, self.allowance, key=len) + self.vitals + self.roster)


def _tray(shapes: list[Panel], width: int, large: bool, play: OnPlay) -> Parts:
    edge = margin(width)
    inner = width - 2 * edge
    die = selected.token_die(shapes, inner, large)
    taken = max(map(width_of, die)) + edge if die else 0
    hand = selected.hand(shapes, inner - taken, large, play)
    allowance = [] if hand else selected.allowance(shapes, inner - taken, large)
    tray = max(map(len, (die, hand, allowance)))
    if hand:
        hand += [[]] * (tray - len(hand))
    else:
        allowance += [[]] * (tray - len(allowance))
    die = [fit([Span(" " * edge), *row], edge + taken) for row in die + [[]] * (tray - len(die))]
    return Parts([], die, hand, allowance)


def _selected(ui: Controller, figure: Figure, width: int, height: int, roomy: bool) -> Parts:
    shapes, inner, gap = ui.view.panels(figure.id), width - 2 * margin(width), list[Row]([[]] * roomy)
    tray = shapes, width, roomy and width > 40, ui.play_card if figure.id in ui.view.mine else None
    parts = ui.reuse("tray", tray, partial(_tray, *tray))
    parts = parts._replace(nameplate=indented([selected.nameplate(ui, figure, inner)], width))
    room = max(2, height - parts.height - 2 * roomy)
    return parts._replace(vitals=indented(gap + selected.vitals(ui, figure, shapes, inner, room, roomy) + gap, width))


def side(ui: Controller, width: int, height: int) -> Parts:
    roomy, count = height >= ROOMY, len(ui.view.fight.figures)
    spare = height - max(4, height // 4) - 2 * roomy
    sure = min(count, ROSTER_ROWS, max(2, height // 3))
    parts = _selected(ui, ui.figure, width, spare - sure, roomy) if ui.figure else Parts()
    room = max(sure, spare - parts.height)
    room = room if room - 2 * count > 2 else min(room, count)
    rows = [[Span(" " * (margin(width) - 1)), *row] for row in roster(ui, width - 2 * margin(width) + 2, room)]
    return parts._replace(roster=[[], *rows, []] if roomy else rows)
