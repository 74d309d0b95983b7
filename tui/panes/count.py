"""Whose turn it is, and the rest of the round as a row of figures."""

from collections.abc import Hashable
from functools import cache, partial

from rich.cells import cell_len

from engine.base.messages import tr, trs, worded
from engine.model import SIDE, Count
from tui.control.controller import Controller
from tui.control.errands import Errand
from tui.drawing.chips import chip, shortened
from tui.text.spans import Row, Span, width_of

THEN = Span(" › ", "dim")
CROWD = 3
"""Where room is short, a stop still shows so many of its figures."""


def is_ours(ui: Controller, who: str) -> bool:
    """Whether it is for this seat to decide what the figure does."""
    return who in ui.view.mine and not ui.left_to_player(who) and who not in ui.table.pilot.piloted


def deciders(ui: Controller) -> Hashable:
    """All that `is_ours` depends on besides the view."""
    return ui.table.pilot.piloted, tuple(filter(ui.left_to_player, ui.view.awaited))


def whose_turn(ui: Controller, room: int) -> str:
    """In the fullest words that fit."""
    fight, awaited = ui.view.fight, ui.view.awaited
    if not (figures := [fight.figures[who] for who in awaited if who in fight.figures]):
        return tr("The GM's turn")
    first, several = figures[0], len(figures) > 1
    if fight.prompt:
        return tr("{who} must answer", who=shortened(worded(first.name), max(6, room - 12)))
    if not several or (first.squad and all(each.squad == first.squad for each in figures)):
        return tr(
            "{who}'s turn", who=shortened(worded(first.squad if several and first.squad else first.name), room - 7)
        )
    wordings = [tr("{names} to act", names=figures)]
    if all(each.side == first.side for each in figures):
        wordings.append(tr("The {side} act", side=SIDE(first.side)))
    counted = trs("{count} to act", "{count} to act", len(figures))
    return next((words for words in wordings if cell_len(words) <= room), counted)


def _lead(ui: Controller, width: int, ours: bool) -> Row:
    """Gold when the table waits for this seat."""
    fight = ui.view.fight
    won = (tr("Decided: the {side} win.", side=SIDE(side)) for side in fight.standing_sides)
    row = [Span(f"{next(won, tr('Decided:'))} ", "heading")] if fight.decided else []
    if fight.phase == "pause" and not fight.prompt:
        return [*row, Span(tr("Round {round} is over.", round=fight.round), "bold")]
    words = tr("Your turn") if ours and not ui.eyes.gm and not fight.prompt else whose_turn(ui, max(20, width // 4))
    return [*row, Span(f" ▶ {words} ", "chip-now" if ours else "chip-plain", Errand("go_to_next")), Span("  ")]


def _chips(ui: Controller, who: tuple[str, ...], most: int, spent: bool = False) -> Row:
    shown = who if len(who) <= most + 1 else who[:most]
    row = [chip(ui.view, each, Errand("touch", (each,)), spent) for each in shown]
    return row + [Span(f" +{len(who) - len(shown)} ", "chip-plain")] * (shown != who)


def _stop(ui: Controller, count: Count, at: int, most: int, named: bool) -> Row:
    label, who = str(count.stops[at]), count.who[at] if count.who else ()
    role = "chip-now" if at == count.current else "chip-plain" if at in count.held else "chip-spent"
    name = [Span(" " + shortened(ui.name_of(who[0]), 18))] if named and len(who) == 1 and not label else []
    return [*[Span(f" {shortened(label, 24)} ", role)] * bool(label), *_chips(ui, who, most), *name]


def _stops(ui: Controller, count: Count, width: int) -> Row:
    """Where room is short, names give way, then the stops that are past, then crowds, and then the last stops."""
    tail = [Span("   " + tr("Next") + " ", "dim"), Span(str(count.next))] if count.next else []
    now, everyone = count.current or 0, len(ui.view.fight.figures)
    crowds = ((now, most, False) for most in range(2 * CROWD, CROWD - 1, -1))
    sizes, stop = [len(who) for who in count.who] or [0] * len(count.stops), cache(partial(_stop, ui, count))
    for first, most, named in ((0, everyone, True), (0, everyone, False), *crowds):
        stops = [
            [*[THEN] * (at > first), *stop(at, min(most, sizes[at]), named and not count.stops[at])]
            for at in range(first, len(count.stops))
        ]
        if count.unplaced:
            stops.append([Span("   " + tr("face down") + " ", "dim"), *_chips(ui, count.unplaced, most, spent=True)])
        if sum(map(width_of, stops)) + width_of(tail) <= width:
            return [span for each in (*stops, tail) for span in each]
    while stops:
        del stops[-1]
        left = len(count.stops) - now - len(stops)
        more = [THEN, Span(trs("{count} more", "{count} more", left), "dim")] * (left > 0)
        if width_of(row := [span for each in (*stops, more) for span in each]) <= width:
            return row
    return []


def count(ui: Controller, width: int) -> Row:
    ours = any(is_ours(ui, who) for who in ui.view.awaited)
    return ui.share(("count", width, ours), partial(_count, ui, width, ours))


def _count(ui: Controller, width: int, ours: bool) -> Row:
    fight = ui.view.fight
    if not fight.running:
        stage = tr("Before the fight.") if fight.phase == "setup" else tr("The fight is over.")
        frozen = tr("The figures are frozen.") if fight.frozen else tr("Figures move freely.")
        return [Span(f" {stage} ", "bold"), Span(frozen, "dim")]
    lead = [Span(" "), *_lead(ui, width, ours)]
    return lead if fight.phase == "pause" else lead + _stops(ui, ui.view.count, width - width_of(lead) - 1)
