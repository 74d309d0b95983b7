"""The title bar: the fight, the round, what the sides hold in common, and who is at the table."""

from collections.abc import Iterator
from functools import partial

from engine.base.messages import tr, trs, worded
from engine.commands import Away
from engine.model import SIDE, WATCH
from engine.table import STATES, people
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
    """At a shared table: whose screen this is."""
    if ui.difficulty:
        return [Span(tr("Difficulty: {estimate}", estimate=ui.difficulty), "notice")]
    if ui.eyes != ui.seat:
        through = tr("Through {who}'s eyes", who=shortened(ui.name_of(ui.eyes.name), 16))
        return [Span(f" {through} ", "chip-now")]
    if ui.seat.name in ui.table.away:
        return [Span(f" {tr('Away: Z brings you back')} ", "chip-now", partial(ui.submit, Away()))]
    if not ui.seat.gm:
        name = shortened(ui.name_of(ui.seat.name), 16)
        return [Span(tr("Watching") if ui.seat.name == WATCH else tr("You are {who}", who=name), "dim")]
    return []


def _short_name(ui: Controller, seat: str, width: int) -> str:
    """If it would be cut to the same as another hero's, the letters of its token."""
    name = shortened(ui.name_of(seat), width)
    rivals = (each.id for each in ui.view.fight.figures.values() if each.hero and each.id != seat)
    return ui.view.labels.get(seat, name) if name in (shortened(ui.name_of(who), width) for who in rivals) else name


def _people(ui: Controller, brief: bool, width: int) -> Row:
    """The others, by name. With little room, those who are here are only counted, and then so are the rest."""
    if not ui.table.seated:
        return []
    others = {seat: state for seat, state in people(ui.table).items() if seat != ui.seat.name}

    def named(seat: str) -> Span:
        name, state = _short_name(ui, seat, 8 if brief else 12), others[seat]
        return Span(f" {name}", "bold") if state == "here" else Span(f" {name} ({STATES[state]})", "notice")

    absent = [named(seat) for seat, state in others.items() if state != "here"]
    count = Span(" " + trs("{count} connected", "{count} connected", len(others) - len(absent)), "dim")
    forms = [[Span(tr("At the table"), "dim")] * (not brief) + [*map(named, others)], [count, *absent]]
    forms += [[*absent[:1], Span(f" +{len(others) - 1}", "dim")]] * bool(absent)
    row = next((row for row in forms if not brief or width_of(row) <= width // 3), forms[-1]) if others else [count]
    return [span._replace(click=partial(ui.mode.press, "@") if ui.mode is ui.resting else None) for span in row]


def title(ui: Controller, width: int) -> Row:
    view, fight, table = ui.view, ui.view.fight, ui.table
    names = [each.name for each in fight.figures.values()], view.labels
    of_fight = fight.title, fight.running, fight.round, view.shared, view.pool, names
    of_seats = list(people(table).items()), bool(table.seated), ui.eyes, ui.difficulty, ui.mode is ui.resting
    return ui.reuse("title", (width, of_fight, of_seats, _clock(ui)), partial(_title, ui, width))


def _title(ui: Controller, width: int) -> Row:
    """Where room is short the wording is, and then the first things on the right give way."""
    fight = ui.view.fight
    stage = [Span("   " + tr("Round {round}", round=fight.round), "dim")] if fight.running else []
    room = width - width_of(stage) - 2
    for brief in (False, True):
        gap = Span(" " * (2 if brief else 4))
        rows = (*_shared(ui, brief), _pool(ui, brief), _people(ui, brief, width), _seat(ui, brief), _clock(ui))
        pieces = [[gap, *row] for row in rows if row]
        if sum(map(width_of, pieces)) + min(len(worded(fight.title)), 24) <= room:
            break
    while pieces and sum(map(width_of, pieces)) + min(len(worded(fight.title)), SHORTEST_TITLE) > room:
        del pieces[0]
    right = [span for piece in pieces for span in piece]
    left = [Span(" " + shortened(worded(fight.title), room - width_of(right)), "bold"), *stage]
    return [*left, Span(" " * (width - 1 - width_of(left + right))), *right]
