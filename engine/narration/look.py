"""Descriptions of the board, a figure and a cell, from one seat's view."""

from typing import TYPE_CHECKING

from engine.base.text import counted, listed
from engine.grid.board import EDGES
from engine.grid.cells import Cell, cell_name, distance
from engine.grid.sight import sees
from engine.model import stats
from engine.model.display import BACK, CardRow, Columns, Die, Gauge, Note, Panel
from engine.model.figure import DEFENDING, DELAYING, EXPOSED, RUNNING, SURPRISED, Figure, Weapon
from engine.rules import conditions

if TYPE_CHECKING:
    from engine.referee.view import View

STANCES = {
    DEFENDING: "defending",
    RUNNING: "running",
    EXPOSED: "out of cover",
    SURPRISED: "surprised",
    DELAYING: "delaying",
}
_SIDES = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


def states(figure: Figure) -> list[str]:
    """Its conditions, and the stances that it is in."""
    stances = [word for mark, word in STANCES.items() if mark in figure.marks]
    return [*["hidden"] * figure.hidden, *(condition.text for condition in figure.conditions), *stances]


def waiting(view: "View") -> str:
    """What the table waits for."""
    fight, prompt = view.fight, view.fight.prompt
    if prompt and prompt.choices:
        choices = [
            f"{choice} ({prompt.notes[choice]})" if prompt.notes.get(choice) else choice for choice in prompt.choices
        ]
        choices += [f"{way} ({note})" for way, note in prompt.notes.items() if way not in prompt.choices]
        return f"{prompt.text} {prompt.who} answers {'the faces, or ' * bool(prompt.dice)}{listed(choices, 'or')}."
    if prompt:
        return f"Waiting for {prompt.who} to answer."
    if fight.phase == "round":
        return f"To act: {listed(view.acting) if view.acting else 'the GM'}."
    return {
        "setup": "The fight has not begun: the GM says `start`.",
        "pause": f"Round {fight.round} is over: the GM says `next`.",
        "ended": "The fight is over.",
    }[fight.phase]


def headline(view: "View", who: str) -> str:
    figure = view.fight.figures[who]
    return f"{who} ({figure.side}) at {cell_name(figure.at)}: {', '.join([view.look(who), *states(figure)])}"


def board(view: "View") -> list[str]:
    fight = view.fight
    pool = f" Hero tokens: {view.pool.tokens}." if view.pool else ""
    stage = f" Round {fight.round}." * fight.running
    title = f"{fight.title}, {fight.board.width}×{fight.board.height} cells.{stage}{pool}"
    return [title, *(headline(view, who) for who in fight.figures), waiting(view)]


def _panel(panel: Panel) -> str:
    match panel:
        case Gauge(label, left, full):
            return f"{label}: {left} of {full} left"
        case CardRow(label, cards):
            return f"{label}: {counted(len(cards), 'card') if BACK in cards else ' '.join(cards) or 'empty'}"
        case Columns(label, names, _, left):
            return (
                f"{label}: {', '.join(f'{name} {quarters / 4:g}' for name, quarters in zip(names, left, strict=True))}"
            )
        case Die(face, caption):
            return f"Tokens: {face}{f' ({caption})' if caption else ''}"
        case Note(label, text):
            return f"{label}: {text}"


def weapon(view: "View", figure: Figure, weapon: Weapon) -> str:
    if not view.knows(figure.id):
        return f"{weapon.name} ({weapon.kind})"
    facts = [
        view.play.combat.describe(view.play, figure, weapon),
        f"range {'/'.join(map(str, weapon.range))}" * bool(weapon.range),
        f"reach {weapon.reach}" * (weapon.melee and weapon.reach > 1),
        f"speed {weapon.speed}" * (weapon.speed > 1),
        f"{weapon.area.shape} {weapon.area.size}" if weapon.area else "",
        *weapon.tags,
    ]
    return f"{weapon.name} ({weapon.kind}): {', '.join(filter(None, facts))}"


def figure(view: "View", who: str) -> list[str]:
    """The figure's sheet."""
    play, subject = view.play, view.play.figure(who)
    lines = [headline(view, who), *map(_panel, (*view.gauges(who), *view.panels(who)))]
    lines += [f"{each.label} {conditions.duration(view.play, each)}" for each in subject.conditions if each.lasts]
    if view.knows(who):
        names = [
            stat
            for stat in (*play.combat.stats, *play.combat.derived, *stats.COMMON, "pain_threshold")
            if play.stat(subject, stat)
        ]
        values = [f"{stat} {play.stat(subject, stat)}" for stat in dict.fromkeys([*names, *subject.stats])]
        lines.append(f"Stats: {', '.join(values)}")
        lines += [f"Edge left: {subject.values['edge']}"] * bool(subject.values["edge"] or subject.stats.get("edge"))
        lines += [f"Penalty: {-each.value} for {each.reason}" for each in play.wounds(who)]
    armour = subject.armour
    if facts := [armour.name, f"protection {armour.protection}" * bool(armour.protection), *armour.tags]:
        lines += [f"Armour: {', '.join(filter(None, facts))}"] * any(facts)
    return lines + [f"Weapon: {weapon(view, subject, each)}" for each in subject.weapons]


def cell(view: "View", at: Cell) -> str:
    ground = view.fight.board
    sides = [(side, ground.between.get((at, (at[0] + dx, at[1] + dy)))) for (dx, dy), side in _SIDES.items()]
    parts = [ground.describe(at), *(f"{EDGES[kind]} to the {side}" for side, kind in sides if kind)]
    standing = [each for each in view.fight.figures.values() if at in each.cells]
    notes = [f"note: {note}"] if (note := view.fight.notes.get(cell_name(at))) else []
    return "; ".join([", ".join(parts), *(f"{each.name}, {view.look(each.id)}" for each in standing), *notes])


def ruler(view: "View", a: Cell, b: Cell) -> str:
    away = counted(distance(a, b, view.fight.rules.diagonals), "cell")
    return f"{cell_name(a)} to {cell_name(b)}: {away}, {'in' if sees(view.fight.board, a, b) else 'out of'} sight."
