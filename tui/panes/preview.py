"""Under the map: what the mode has to say."""

from collections.abc import Sequence
from functools import partial

from engine.base.messages import tr
from tui.control.controller import Controller
from tui.drawing.footer import button
from tui.drawing.panels import indented, margin
from tui.drawing.preview import refused
from tui.input.keys import Action, Tip, shown
from tui.text.spans import Row, Span, flow, width_of, wrap

TALLEST, FEWEST = 10, 4
"""The rows of a preview that can choose what to leave out, and the fewest of those that its mode is left."""


def _remark(ui: Controller, width: int) -> list[Row]:
    if ui.message:
        return refused(ui.message, width)
    if ui.notice:
        return wrap([Span(ui.notice, "good")], width)
    tip = ui.coach(ui) if ui.coach else None
    return _tip(ui, tip, width) if tip else []


def _press(ui: Controller, keys: Sequence[str]) -> None:
    for key in keys:
        ui.mode.press(key)


def _tip(ui: Controller, tip: Tip, width: int) -> list[Row]:
    """Its keys are caps. A click on one presses all up to it."""
    rows = wrap([Span(f" {tr('Tip')} ", "chip-good"), Span(f" {tip.text}", "good")], width, 0)
    caps = [
        [Span(f" {shown(key)} ", "chip-now", partial(_press, ui, tip.keys[:count]))]
        for count, key in enumerate(tip.keys, 1)
    ]
    press = flow([[Span(tr("Press"), "bold")], *caps], width, " ") if caps else []
    return rows[:-1] + flow([rows[-1], *press], width, " ")


def _heading(title: Row, width: int) -> list[Row]:
    """It breaks between its facts if it can."""
    whole = all(width_of([span]) <= width - 2 for span in title)
    if not whole:
        return wrap(title, width)
    rows = flow(([span] for span in title), width, "")
    return [[first._replace(text=first.text.removeprefix(" · ")), *rest] for first, *rest in rows]


def preview(ui: Controller, width: int, height: int, keys: Sequence[Action], most: int = TALLEST) -> list[Row]:
    """At its foot are the `keys` that the last line has no room for. At rest, it doesn't grow for them."""
    inner = max(1, width - 2 * margin(width))
    remark = _remark(ui, inner)
    heading = _heading(ui.mode.title(), inner)
    buttons = flow(([key, label._replace(role="dim")] for key, label in map(button, keys)), inner)
    kept = 0 if (ui.coach and remark) or ui.mode.crowded() else 2  # a tip takes their room, and not that of the odds
    body = ui.mode.fitted(inner, max(FEWEST, most - len(heading + remark + buttons[:kept])))
    rows = heading + [row for row in body if row not in remark] + remark
    spare = max(0, height - len(rows) - 1) if ui.mode is ui.resting else max(kept, most - len(rows))
    buttons = buttons[:spare]
    return indented(rows + [[]] * (height - len(rows) - len(buttons)) + buttons, width)
