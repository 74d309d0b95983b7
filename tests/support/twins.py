"""Two tables whose fights differ only in a secret."""

from functools import partial

from engine import Refusal
from engine.model.seats import GM_SEAT
from engine.table.session import LineSeat
from engine.table.table import Outcome


def attempt(act):
    try:
        return act()
    except Refusal as refusal:
        return str(refusal)


def accepted_alike(tables, command, seat, player):
    """Gives the command at both, and says whether it was accepted. The player must be told the same at each."""
    results = [attempt(partial(table.submit, command, seat)) for table in tables]
    accepted = isinstance(results[0], Outcome)
    if accepted or seat != GM_SEAT:
        first, second = (
            LineSeat(table, player).report(each) if isinstance(each, Outcome) else each
            for table, each in zip(tables, results, strict=True)
        )
        assert first == second, command
    return accepted
