"""Where today's rules first meet a state from a save: not as the save is opened, but when play goes on."""

from msgspec.structs import replace

from engine.kernel.play import Play
from engine.model.figure import Figure
from engine.model.seats import GM_SEAT
from engine.model.state import GM, Fight
from engine.referee import report
from engine.referee.resolving import stage
from engine.referee.view import View
from engine.rules import harm
from engine.saves.structure import need, readable


def _completed(play: Play, figure: Figure) -> Figure:
    missing = {key: fresh for key, fresh in harm.fresh_values(play, figure).items() if key not in figure.values}
    unhurt = figure.unhurt and _completed(play, figure.unhurt)
    return replace(figure, values=figure.values | missing, unhurt=unhurt)


def playable(fight: Fight) -> Fight:
    """With the current values that the rules expect and the save lacks. Refused if the rules can't even show it."""
    with readable():
        play = stage(fight)
        figures = {who: _completed(play, figure) for who, figure in fight.figures.items()}
        fight = fight if figures == fight.figures else replace(fight, figures=figures)
        view = View(GM_SEAT, fight, tuple(figures))
        need({*view.awaited} <= {*figures, GM}, "acting")
        for who in figures:
            view.panels(who)
        report.state(view)
    return fight
