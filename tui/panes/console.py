"""Under the map: what the mode has to say, and the log."""

from engine.base.messages import tr, trs
from tui.control.controller import Controller
from tui.drawing import preview
from tui.text.spans import Row, Span, clickable, rule, wrap

LOG_WIDTH = 118
"""Longer rows are hard to follow."""


def console(ui: Controller, width: int, height: int, with_log: bool = True) -> list[Row]:
    """The preview takes the rows it needs, and the log has the rest."""
    inner = max(1, width - 2)
    refusal = (
        preview.refused(ui.message, inner)
        if ui.message
        else wrap([Span(ui.notice, "good")], inner)
        if ui.notice
        else []
    )
    if ui.coach and not refusal and (tip := ui.coach(ui)):
        refusal = wrap([Span(tr("Tip:") + " ", "good bold"), Span(tip, "good")], inner)
    body = [row for row in ui.mode.preview(inner) if row not in refusal]
    body = body[: max(1, height - 1 - len(refusal))] + refusal
    rows = [rule(width, *ui.mode.title()), *([Span(" "), *row] for row in body)]
    if (room := height - len(rows) - 1) > 0 and with_log:
        log = ui.log.rows(min(inner, LOG_WIDTH), room)
        title = (
            trs("Log, {count} row back", "Log, {count} rows back", ui.log.back)
            if ui.log.back
            else tr("Log · PgUp scrolls, L shows all")
        )
        rows += clickable([rule(width, Span(title, "dim"))], ui.show_log)
        rows += [[]] * (room - len(log)) + [[Span(" "), *row] for row in log]
    return rows
