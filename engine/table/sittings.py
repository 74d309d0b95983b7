"""Where a party sat last, and what its next fight takes over from there, as a `load` would have kept it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.base import disk, library
from engine.base.refusal import Refusal
from engine.model.events import Event
from engine.model.seats import GM_SEAT, Seat, seat_names
from engine.model.state import GM
from engine.saves import save
from engine.saves.history import History

if TYPE_CHECKING:
    from engine.table.table import Table


def _marker(party_id: str) -> Path:
    return library.own_folder("sittings") / library.slug(party_id)


def note(table: "Table") -> None:
    """The party's own file can't say, since a fight leaves that alone until its first step."""
    if table.path and table.history.party:
        with suppress(Refusal):
            disk.write_new(_marker(table.history.party.id), os.path.realpath(table.path), overwrite=True)


def last(party_id: str) -> tuple[Path, History] | None:
    """The save at which the party sat last, if that can still be read."""
    with suppress(Refusal, OSError, ValueError):
        history = save.read(path := Path(_marker(party_id).read_text("utf-8"))).history
        if history.party and history.party.id == party_id:
            return path, history
    return None


def take_over(table: "Table", earlier: History) -> None:
    """The switches and clocks, who plays whom, the heroes' standing answers, who is away and what they have brought."""
    seats = seat_names(table.fight)
    heroes = [each.id for each in earlier.fight.figures.values() if each.hero and each.id in seats]
    away = {seat: state for seat, state in earlier.away.items() if seat in seats and seat != GM}
    settings = {
        "waits": earlier.waits,
        "owners": {who: earlier.owners[who] for who in heroes if earlier.owners.get(who) in seats},
        "standing": {who: earlier.standing[who] for who in heroes if who in earlier.standing},
        "away": away,
        "offers": earlier.offers,
    }
    if not any(settings.values()):
        return
    events = [table.event("away.covered" if state == "covered" else state, Seat(seat)) for seat, state in away.items()]
    table.note(None, GM_SEAT, [Event("party.settings", audience="gm"), *events], **settings)
    for seat, offer in table.offers.items():
        event = table.event("party.offered", Seat(seat), name=offer.hero.name)
        table.note(None, GM_SEAT, [replace(event, seats=(seat, GM))])
