"""The guided fight's table."""

from engine.base import library
from engine.base.language import speaking
from engine.table import Table
from engine.tools import listing

HANDS = "deal Jack AS KH 8D 7C 5S 4H", "deal Thug QC JD 10S 3C 2S", "deal Lookout 9H 2D"
"""The first hands are set, so that the player acts first and the lessons come in order. The dice are not."""


def begin(seed: int | None = None, keep: bool = True) -> Table:
    """The hands are part of the fight as it first stands, so the log doesn't show them and undo keeps them."""
    dealer = Table.open(library.guide())
    for line in HANDS:
        dealer.send(line)
    table = Table(dealer.fight, seed)
    if keep:
        table.save_as(library.fresh_save_path(table.fight.title))
    for line in ("auto foes", "start"):
        table.send(line)
    return table


def is_guided(table: Table) -> bool:
    with speaking(None):
        return bool(table.pilot.piloted) and table.history.first.title == listing.describe(library.guide())[0]
