"""A sheet may have a column of its own under a heading that we know. That is no reason to refuse the roster."""

from collections.abc import Callable, Collection

from engine.base.messages import msg
from engine.base.refusal import Refusal
from engine.base.text import excerpt
from engine.content.importing.pieces import Piece
from engine.content.importing.sheet import Row, Sheet

_WEAPONS = ("track", "min", "meets", "reach_dice", "points", "ammo", "falloff")
SPARE = frozenset(
    (
        *("minion", "squad", "flies", "climbs", "vision", "light", "abilities", "traits", "skills", "resources"),
        *("immune", "weak", "stability", "dexterity", "extra_physical", "extra_stun"),
        *("impact", "armour_impact", "damage_type", "area_width", *_WEAPONS),
        *(f"weapon_{key}" for key in (*_WEAPONS, "stamina", "type", "hit", "modes")),
    )
)
"""The columns that a roster can do without. Each new one belongs here, so that what imported once always does."""

Naming = Callable[[str], str | None]


def _without(sheet: Sheet, places: Collection[int]) -> Sheet:
    def blanked(row: Row) -> Row:
        return Row(row.line, ["" if place in places else cell for place, cell in enumerate(row.cells)])

    return Sheet(sheet.above, blanked(sheet.header), [row for row in map(blanked, sheet.rows) if any(row.cells)])


def read(sheet: Sheet, read_whole: Callable[[Sheet], Piece], column: Naming, english: Naming) -> Piece:
    """Where `name` is in English, a column that can't be read is dropped if it is spare, or in another language."""
    headings = sheet.header.cells
    try:
        return read_whole(sheet)
    except Refusal as refusal:
        known = {place: english(heading) for place, heading in enumerate(headings) if column(heading)}
        spare = {place for place, name in known.items() if not name or name in SPARE}
        if not spare or "name" not in known.values():
            raise
        try:
            piece = read_whole(_without(sheet, spare))
        except Refusal:
            raise refusal from None
    remarks = []
    for place in sorted(spare):
        try:
            piece = read_whole(_without(sheet, spare - {place}))
            spare.remove(place)
        except Refusal as refusal:
            dropped = msg("Dropped the column {heading}: {why}", heading=excerpt(headings[place]), why=refusal.message)
            remarks.append(dropped)
    return piece._replace(remarks=[*piece.remarks, *remarks])
