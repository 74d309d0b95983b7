"""The title bar: the fight, the round, what the sides hold in common, and who is at the table."""

from collections.abc import Iterator

from engine.base.messages import tr, trs, worded
from engine.model import SIDE, WATCH
from tui.control.controller import Controller
from tui.drawing.chips import shortened
from tui.text.spans import Row, Span, width_of

SHORTEST_TITLE = 10


def _pool(ui: Controller, brief: bool) -> Row:
    if not (pool := ui.view.pool):
        return []
    pips = (" " * (not brief)).join("●" * pool.tokens) if pool.tokens <= 6 else f"● {pool.tokens}"
    row = [Span((tr("Hero") if brief else tr("Hero tokens")) + " ", "dim"), Span(pips or "○", "key")]
    if pool.benefited:
        had = [ui.view.labels.get(who, "··") if brief else ui.name_of(who) for who in pool.benefited]
        row.append(Span("  " + tr("Benefit had: {who}", who=had), "heroes"))
    return [span._replace(click=ui.show_pool) for span in row]


def _shared(ui: Controller, brief: bool) -> Iterator[Row]:
    for side, held in ui.view.shared.items():
        for number, (name, left) in enumerate(held.items()):
            whose = [Span(f"{SIDE(side)}: ", "dim")] * (not number and not brief)
            yield [*whose, Span(f"{shortened(worded(name), 8 if brief else 20)} ", side), Span(str(left), "bold")]


def _clock(ui: Controller) -> Row:
    """The time that is left to whoever this seat waits for."""
    times = [left for who in ui.view.awaited if (left := ui.table.clock.left(who)) is not None]
    return (
        [Span(f" {min(times) // 60}:{min(times) % 60:02} ", "chip-now" if min(times) <= 10 else "bold")]
        if times
        else []
    )


def _seat(ui: Controller, brief: bool) -> Row:
    """At a shared table: whose screen this is, or for the GM who else is here."""
    if ui.difficulty:
        return [Span(tr("Difficulty: {estimate}", estimate=ui.difficulty), "notice")]
    if ui.eyes != ui.seat:
        through = tr("Through {who}'s eyes", who=shortened(ui.name_of(ui.eyes.name), 16))
        return [Span(f" {through} ", "chip-now")]
    if not ui.seat.gm:
        name = shortened(ui.name_of(ui.seat.name), 16)
        return [Span(tr("Watching") if ui.seat.name == WATCH else tr("You are {who}", who=name), "dim")]
    if not (seated := +ui.table.seated):
        return []
    if brief:
        return [Span(trs("{count} connected", "{count} connected", seated.total() - seated[ui.seat.name]), "dim")]
    return [Span(tr("At the table"), "dim"), *(Span(f"  {shortened(ui.name_of(name), 12)}") for name in seated)]


def title(ui: Controller, width: int) -> Row:
    """Where room is short the wording is, and then the first things on the right give way."""
    fight = ui.view.fight
    stage = [Span("   " + tr("Round {round}", round=fight.round), "dim")] if fight.running else []
    room = width - width_of(stage) - 2
    for brief in (False, True):
        gap = Span(" " * (2 if brief else 4))
        pieces = [[gap, *row] for row in (*_shared(ui, brief), _pool(ui, brief), _seat(ui, brief), _clock(ui)) if row]
        if sum(map(width_of, pieces)) + min(len(worded(fight.title)), 24) <= room:
            break
    while pieces and sum(map(width_of, pieces)) + SHORTEST_TITLE > room:
        del pieces[0]
    right = [span for piece in pieces for span in piece]
    left = [Span(" " + shortened(worded(fight.title), room - width_of(right)), "bold"), *stage]
    return [*left, Span(" " * (width - 1 - width_of(left + right))), *right]
