"""`serve` and `invites`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine import Refusal
from engine.base import library
from engine.base.disk import read_bytes
from engine.base.messages import msg
from engine.base.text import pick
from tui.cli.options import PATH, addresses, complain, fight_options, host_options
from tui.cli.translated import argument, command, option

if TYPE_CHECKING:
    from tui.ssh.keyring import Keyring
    from tui.ssh.running import TableInfo


@command()
@fight_options
@host_options
@option("--new", "anew", is_flag=True, help="Begin an encounter afresh, though it has been served before.")
def serve(file: str, seed: int | None, save_to: Path | None, party: Path | None, anew: bool, **where: Any) -> None:
    """Host a fight, or each one in a folder, over SSH with no screen here."""
    import asyncio

    from tui.ssh import serving, tables

    path, (address, public) = library.locate(file), addresses(**where)
    if not path.is_dir():
        served = [tables.open_served(path, seed, save_to, anew, party)]
    elif save_to:
        raise Refusal("--save names one file, and a folder holds several tables. Leave it out.")
    elif party:
        served = [tables.open_campaign(path, party, seed, anew)]
    else:
        served = tables.open_folder(path, seed, anew, complain)
    asyncio.run(serving.serve(served, address, public))


@command()
@argument("file")
@option("--revoke", metavar="SEAT", help="Replace this seat's invite. The old line stops working.")
@option("--bind", type=(str, PATH), metavar="SEAT KEY.pub", help="Let this seat in with this key and no other.")
@option("--unbind", metavar="SEAT", help="Let this seat in without a key again.")
@host_options
def invites(file: str, revoke: str | None, bind: tuple[str, Path] | None, unbind: str | None, **where: Any) -> None:
    """Print the line that each seat joins with."""
    from tui.ssh import keyring, tables
    from tui.ssh.address import Address

    folder, (address, public) = Path(file).is_dir(), addresses(**where)
    if folder and (revoke or bind or unbind):
        raise Refusal("To change an invite, name the file of its table.")
    found = tables.listed(file, complain)
    for table in found:
        ring = keyring.Keyring(table.id)
        _change(ring, table, revoke, bind, unbind)
        last = table.address or ring.read().address
        named = Address.parse(last) if last and not (where["host"] or where["port"]) else address.for_friends()
        named = Address(public.host, public.port or named.port) if public else named
        lines = {table.name_of(seat): named.line(invite.secret) for seat, invite in ring.invites(table.seats).items()}
        click.echo("\n".join([f"\n{table.title}"] * (folder or len(found) > 1) + keyring.seat_lines(lines)))


def _change(
    ring: "Keyring", table: "TableInfo", revoke: str | None, bind: tuple[str, Path] | None, unbind: str | None
) -> None:
    """A seat whose hero has left the fight still has its invite, so it can be named too."""
    seats = {table.name_of(seat): seat for seat in table.seats}
    seats |= {seat: seat for seat in ring.read().invites if seat not in table.seats and seat not in seats}
    words = revoke, bind[0] if bind else None, unbind
    revoked, bound, unbound = ("" if word is None else seats[pick(word, seats, msg("seat"))] for word in words)
    if bound and bound == unbound:
        raise Refusal("--bind replaces the key that {seat} had. Leave --unbind out.", seat=table.name_of(bound))
    if bind:
        ring.bind(bound, read_bytes(bind[1], 2**20).decode(errors="replace"))
    if unbound:
        ring.bind(unbound, None)
    if revoked:
        ring.revoke(revoked)
