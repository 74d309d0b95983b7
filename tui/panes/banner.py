"""The top of the board: the title, the round, the hero tokens, the count, and who is to act."""

from functools import partial

from rich.cells import cell_len

from engine.base.messages import tr, trs
from engine.model import SIDE, WATCH, Count
from engine.referee import View
from tui.control.controller import Controller
from tui.text.spans import Row, Span, cut, fit, width_of


def _count(count: Count, width: int) -> Row:
    """If it is too long, stops that are past give way, so that the current one shows."""
    wordy = 2 * sum(len(str(stop)) > 2 for stop in count.stops) > len(count.stops)
    stops: list[Row] = []
    for number, stop in enumerate(count.stops):
        role = "key" if number == count.current else "bold" if number in count.held else "dim"
        text = f" [{stop}]" if number == count.current else f" {stop}"
        stops.append([Span(" ·" * bool(wordy and number), "on-bar dim"), Span(text, f"on-bar {role}")])
    first, over = 0, sum(map(width_of, stops)) - width
    while first < (count.current or 0) and over + 2 * bool(first) > 0:
        first, over = first + 1, over - width_of(stops[first])
    row = [Span(" …" * bool(first), "on-bar dim"), *(span for stop in stops[first:] for span in stop)]
    return row if width_of(row) <= width else fit(row, width)


def _pool(ui: Controller) -> Row:
    if not (pool := ui.view.pool):
        return []
    pips = "●" * pool.tokens if 0 < pool.tokens <= 6 else "○" if not pool.tokens else f"● {pool.tokens}"
    return [Span(" " + tr("Hero") + " ", "on-bar", ui.show_pool), Span(f"{pips} ", "on-bar heroes", ui.show_pool)]


def _turn(ui: Controller, view: View) -> Row:
    fight = view.fight
    if not fight.running:
        stage = tr("Before the fight.") if fight.phase == "setup" else tr("The fight is over.")
        frozen = tr("The figures are frozen.") if fight.frozen else tr("Figures move freely.")
        return [Span(f"{stage} {frozen}", "dim")]
    won = (tr("Decided: the {side} win.", side=SIDE(side)) for side in fight.standing_sides)
    row = [Span(f"{next(won, tr('Decided:'))} ", "heading")] if fight.decided else []
    if fight.phase == "pause" and not fight.prompt:
        return [*row, Span(tr("Round {round} is over.", round=fight.round))]
    row.append(Span(tr("Waiting for") if fight.prompt else tr("Now"), "dim"))
    for number, who in enumerate(view.awaited or [tr("the GM")]):
        figure = fight.figures.get(who)
        role, click = (f"{figure.side} bold", partial(ui.select, who)) if figure else ("bold", None)
        row += [Span(", " if number else " ", "dim"), Span(ui.name_of(who), role, click)]
    return row + [Span("   " + tr("Next") + " ", "dim"), Span(str(view.count.next))] * bool(view.count.next)


def _seat(ui: Controller) -> Row:
    """At a shared table: whose screen this is, or for the GM who else is here."""
    if ui.difficulty:
        return [Span(tr("Difficulty: {estimate}", estimate=ui.difficulty) + " ", "notice")]
    if ui.eyes != ui.seat:
        through = tr("Through {who}'s eyes", who=ui.name_of(ui.eyes.name))
        return [Span(f" {through} ", "notice chosen")]
    if not ui.seat.gm:
        place = tr("Watching") if ui.seat.name == WATCH else tr("You are {who}", who=ui.name_of(ui.seat.name))
        return [Span(f"{place} ", "dim")]
    others = ui.table.seated.total() - ui.table.seated[ui.seat.name]
    return [Span(trs("{count} connected", "{count} connected", others) + " ", "dim")] if ui.table.seated else []


def banner(ui: Controller, width: int, height: int) -> list[Row]:
    view = ui.view
    fight, pool = view.fight, _pool(ui)
    stage = [Span(" " + tr("Round {round}", round=fight.round) + " ", "on-bar")] if fight.running else []
    count = _count(view.count, width - width_of(pool + stage) - 12) if fight.running else []
    room = width - width_of(pool + stage + count) - 1
    title = [Span(" " + cut(fight.title, min(room, cell_len(fight.title) + 1)), "on-bar bold")]
    top = fit(title + stage + count, width - width_of(pool), "on-bar") + pool
    had = [fight.named(who) for who in view.pool.benefited] if view.pool else []
    right = [Span(" " + tr("Benefit had: {who}", who=had) + " ", "heroes", ui.show_pool)] if had else _seat(ui)
    return [top, fit([Span(" "), *_turn(ui, view)], width - width_of(right)) + right]
