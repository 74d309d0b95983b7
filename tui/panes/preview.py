"""Under the map: what the mode has to say."""

from engine.base.messages import tr
from tui.control.controller import Controller
from tui.drawing.panels import indented, margin
from tui.drawing.preview import refused
from tui.text.spans import Row, Span, wrap


def _remark(ui: Controller, width: int) -> list[Row]:
    if ui.message:
        return refused(ui.message, width)
    if ui.notice:
        return wrap([Span(ui.notice, "good")], width)
    tip = ui.coach(ui) if ui.coach else ""
    return wrap([Span(tr("Tip:") + " ", "good bold"), Span(tip, "good")], width) if tip else []


def preview(ui: Controller, width: int) -> list[Row]:
    inner = max(1, width - 2 * margin(width))
    remark = _remark(ui, inner)
    body = [row for row in ui.mode.preview(inner) if row not in remark]
    heading = wrap(title, inner) if (title := ui.mode.title()) else []
    return indented(heading + body + remark, width)
