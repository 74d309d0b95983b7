"""Invites and the host key. They live in the user's private state folder, and never in a save or a log."""

import base64
import hashlib
import secrets
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len

from engine import Refusal
from engine.base.library import slug
from tui.control.state_folder import state_path, write_private
from tui.text.spans import cut

if TYPE_CHECKING:
    from asyncssh import SSHKey

INVITE_BYTES = 15
"""120 bits, which make 24 letters of base32."""


def host_key() -> "SSHKey":
    """One for all of a user's tables, since clients remember a key by address and port."""
    import asyncssh

    path = state_path("host_key")
    if not path.exists():
        try:
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), overwrite=False)
        except Refusal:
            if not path.exists():  # otherwise another server has just made one
                raise
    try:
        return asyncssh.read_private_key(path)
    except (OSError, ValueError):
        raise Refusal("The host key {path} can't be read. Delete it to have a new one made.", path=str(path)) from None


def public_key(text: str) -> str:
    """A line of an `id_*.pub` file, without its comment."""
    import asyncssh

    try:
        if "PRIVATE" not in text:
            return " ".join(asyncssh.import_public_key(text).export_public_key().decode().split()[:2])
    except ValueError:
        pass
    raise Refusal("That is not a public key. Give the one line of a file such as id_ed25519.pub.")


class Invite(Struct, frozen=True):
    secret: str
    keys: tuple[str, ...] = ()
    """If any, the holder must also prove one of these public keys."""


class Card(Struct, frozen=True):
    address: str = ""
    """Where the table was last shared, as HOST:PORT."""
    invites: dict[str, Invite] = {}
    """By seat, which for a player is a hero's id, so that an invite outlasts a change of name."""


def _new_secret() -> str:
    return base64.b32encode(secrets.token_bytes(INVITE_BYTES)).decode().lower()


class Keyring:
    """One table's invites. The file is read at each use, so a change made elsewhere counts at once."""

    def __init__(self, table_id: str) -> None:
        self.path = state_path("tables", slug(table_id), "invites.json")

    def read(self) -> Card:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=Card)
        except FileNotFoundError:
            return Card()
        except (OSError, msgspec.MsgspecError):
            raise Refusal(
                "The invites in {path} can't be read. Delete it to have new ones made.", path=str(self.path)
            ) from None

    def _change(self, **changes: object) -> None:
        write_private(self.path, msgspec.json.encode(replace(self.read(), **changes)))

    def invites(self, seats: list[str]) -> dict[str, Invite]:
        """Each seat's invite, made if it has none."""
        known = self.read().invites
        if new := {seat: Invite(_new_secret()) for seat in seats if seat not in known}:
            self._change(invites=known | new)
        return {seat: (known | new)[seat] for seat in seats}

    def seat_of(self, secret: str) -> tuple[str, Invite] | None:
        digest = hashlib.sha256(secret.encode(errors="replace")).digest()
        for seat, invite in self.read().invites.items():
            if secrets.compare_digest(digest, hashlib.sha256(invite.secret.encode()).digest()):
                return seat, invite
        return None

    def revoke(self, seat: str) -> None:
        """A key that was required still is."""
        known = self.read().invites
        self._change(invites=known | {seat: Invite(_new_secret(), known[seat].keys if seat in known else ())})

    def bind(self, seat: str, key: str | None) -> None:
        """Require this public key in place of any other, or with None require none."""
        invite = self.invites([seat])[seat]
        keys = (public_key(key),) if key is not None else ()
        self._change(invites=self.read().invites | {seat: Invite(invite.secret, keys)})

    def note_address(self, address: str) -> None:
        if self.read().address != address:
            self._change(address=address)


def seat_lines(lines: dict[str, str]) -> list[str]:
    width = max(map(cell_len, lines))
    return [f"{cut(seat, width)}  {line}" for seat, line in lines.items()]
