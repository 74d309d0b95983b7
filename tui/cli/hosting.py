"""`serve` and `invites`."""

from pathlib import Path
from typing import Any

import click

from engine import Refusal
from engine.files import library
from engine.files.reading import read_bytes
from engine.seats import seat_names
from tui.cli.options import PATH, addresses, complain, fight_options, host_options


@click.command()
@fight_options
@host_options
@click.option("--new", "anew", is_flag=True, help="Begin an encounter afresh, though it has been served before.")
def serve(file: str, seed: int | None, save_to: Path | None, anew: bool, **where: Any) -> None:
    """Host a fight, or each one in a folder, over SSH with no screen here."""
    import asyncio

    from tui.ssh import serving, tables

    path, (address, public) = library.locate(file), addresses(**where)
    if not path.is_dir():
        served = [tables.open_served(path, seed, save_to, anew)]
    elif save_to:
        raise Refusal("--save names one file, and a folder holds several tables. Leave it out.")
    else:
        served = tables.in_folder(path, lambda each: tables.open_served(each, seed, anew=anew), complain)
    asyncio.run(serving.serve(served, address, public))


@click.command()
@click.argument("file")
@click.option("--revoke", metavar="SEAT", help="Replace this seat's invite. The old line stops working.")
@click.option("--bind", type=(str, PATH), metavar="SEAT KEY.pub", help="Let this seat in only with this public key.")
@click.option("--unbind", metavar="SEAT", help="Let this seat in without a key again.")
@host_options
def invites(file: str, revoke: str | None, bind: tuple[str, Path] | None, unbind: str | None, **where: Any) -> None:
    """Print the line that each seat joins with."""
    from tui.ssh import keyring, tables
    from tui.ssh.address import Address

    path, (address, public) = library.locate(file), addresses(**where)
    if path.is_dir() and (revoke or bind or unbind):
        raise Refusal("To change an invite, name the file of its table.")
    for table in tables.in_folder(path, tables.peek, complain) if path.is_dir() else [tables.peek(path)]:
        ring = keyring.Keyring(table.id)
        if revoke:
            ring.revoke(table.seat(revoke).name)
        if bind:
            ring.bind(table.seat(bind[0]).name, read_bytes(bind[1], 2**20).decode(errors="replace"))
        if unbind:
            ring.bind(table.seat(unbind).name, None)
        last = ring.read().address
        named = Address.parse(last) if last and not any(where.values()) else address.for_friends()
        named = Address(public.host, public.port or named.port) if public else named
        lines = {seat: named.line(invite.secret) for seat, invite in ring.invites(seat_names(table.fight)).items()}
        click.echo("\n".join([f"\n{table.fight.title}"] * path.is_dir() + keyring.seat_lines(lines)))
