"""A fight as a Markdown report."""

import re
from collections.abc import Iterator

from engine.base.language import shown, speaking, spoken
from engine.base.messages import tr, worded
from engine.base.text import clean
from engine.grid.cells import cell_name
from engine.model.seats import GM_SEAT, WATCH, Seat
from engine.model.terms import LOOK, SIDE
from engine.narration import look
from engine.narration.sentences import Sentence, narrate
from engine.referee.view import View
from engine.table.table import Table

UNTOLD = frozenset(
    ("whisper", "undo", "redo", "always", "dice", "away", "back", "handed", "point", "presence", "brisk", "clock")
)
"""Kinds of event that are private, or about the table and not the fight. Each stands for those under it too."""
HEADINGS = {"loaded": "#", "round": "##"}
_MARKUP = re.compile(r"[\\`*_\[\]{}<>#|~&$@^]|:(?=\S)|(?<=www)\.|^[-+=]|(?<==)=", re.I)


def escaped(text: str) -> str:
    """One line that shows as typed: no emphasis, link, tag, list or table comes of it."""
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", _MARKUP.sub(lambda mark: "\\" + mark[0], clean(text)))


def markdown(table: Table, gm: bool = False) -> str:
    """What a spectator saw, or with `gm` everything but whispers."""
    with speaking(spoken(), table.shipped):
        return _report(table, gm)


def _report(table: Table, gm: bool) -> str:
    seat = GM_SEAT if gm else Seat(WATCH)
    view = table.view(seat)
    edition = tr("The GM's version, with its secrets.") if gm else tr("The players' version.")
    lines = [f"# {escaped(shown(table.history.first.title))}", "", f"{edition} {_progress(view)}", ""]
    lines += [*_log(table, seat), *_standing(view), *_notes(view)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() + "\n"


def _progress(view: View) -> str:
    if view.fight.running:
        return tr("The fight is in round {number}.", number=view.fight.round)
    return tr("The fight has not begun.") if view.fight.phase == "setup" else tr("The fight is over.")


def _log(table: Table, seat: Seat) -> Iterator[str]:
    for entry in table.history.entries:
        for event in () if entry.undone else table.events_for(seat, entry):
            if event.kind.partition(".")[0] in UNTOLD:
                continue
            sentence = narrate(event)
            if event.kind in HEADINGS:
                yield f"\n{HEADINGS[event.kind]} {escaped(sentence.words.removesuffix('.'))}\n"
            elif sentence.tone == "heading" or event.kind == "turn":
                yield f"\n**{escaped(sentence.words)}**\n"
            else:
                yield f"- {_told(sentence)}"


def _told(sentence: Sentence) -> str:
    faces = f"`{' '.join(str(face) for face, _ in sentence.dice)}`" if sentence.dice else ""
    return " ".join(filter(None, (escaped(sentence.words), faces, escaped(sentence.result))))


def _standing(view: View) -> Iterator[str]:
    if view.fight.figures:
        headings = tr("Figure"), tr("Side"), tr("At"), tr("State"), tr("Left")
        title = tr("Where things stand")
        yield f"\n## {title}\n\n| {' | '.join(headings)} |\n|---|---|---|---|---|"
    for who, figure in view.fight.figures.items():
        state = ", ".join((str(LOOK(view.look(who))), *look.states(figure)))
        gauges = ", ".join(f"{worded(gauge.label)} {gauge.left}/{gauge.full}" for gauge in view.gauges(who))
        cells = shown(figure.name), str(SIDE(figure.side)), cell_name(figure.at), state, gauges
        yield f"| {' | '.join(map(escaped, cells))} |"


def _notes(view: View) -> Iterator[str]:
    if view.fight.notes:
        yield "\n## " + tr("The GM's notes") + "\n"
    yield from (f"- {cell}: {escaped(shown(text))}" for cell, text in view.fight.notes.items())
