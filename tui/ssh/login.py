"""Who gets in: one connection's login."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

import asyncssh

from engine.base.messages import Text
from engine.model import Seat
from engine.table import Table
from tui.ssh import limits
from tui.ssh.keyring import Invite
from tui.ssh.queues import Queue
from tui.ssh.visit import Visit

FORGIVEN_SECONDS = 600


class WrongInvites:
    """How many have come from each address of late."""

    def __init__(self) -> None:
        self._failures: dict[str, tuple[int, float]] = {}

    def penalty(self, peer: str) -> float:
        """How long to keep a wrong invite from this address waiting."""
        now = time.monotonic()
        self._failures = {
            name: each for name, each in list(self._failures.items())[-1000:] if now - each[1] < FORGIVEN_SECONDS
        }
        count = min(self._failures.pop(peer, (0, now))[0] + 1, 10)
        self._failures[peer] = count, now
        return float(min(limits.LONGEST_DELAY_SECONDS, 2**count / 8))


class Server(Protocol):
    """What a login needs of the server."""

    queues: dict[Table, Queue]
    penalty: Callable[[str], float]

    def place_of(self, secret: str) -> tuple[Table, Seat, Invite] | None: ...
    def connected(self, login: "Login") -> None: ...
    def admitted(self, login: "Login") -> None: ...
    def left(self, login: "Login") -> None: ...
    async def serve(self, visit: Visit) -> None: ...


class Login(asyncssh.SSHServer):
    """The user name is the invite. Forwarding of every kind stays refused, as asyncssh has it by default."""

    def __init__(self, host: Server) -> None:
        self._host = host
        self.place: tuple[Table, Seat, Invite] | None = None
        """Set only once the login is complete."""
        self.visit: Visit | None = None
        self._name: str | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.peer = str((conn.get_extra_info("peername") or ("",))[0])
        self._host.connected(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._host.left(self)

    async def begin_auth(self, username: str) -> bool:
        """Whether any further proof is needed. A wrong invite is asked for a key, and none will do."""
        if self._name is not None:  # one name a connection, or guesses would not have to wait for each other
            self.connection.abort()
            return True
        self._name = username
        if place := self._host.place_of(username):
            return bool(place[2].keys)
        await asyncio.sleep(self._host.penalty(self.peer))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        place = self._host.place_of(username)
        return bool(place and any(asyncssh.import_public_key(bound) == key for bound in place[2].keys))

    def auth_completed(self) -> None:
        name = self.connection.get_extra_info("username")
        self.place = self._host.place_of(name) if name == self._name else None
        self._host.admitted(self)

    def session_requested(self) -> Visit | bool:
        """One session at a time. A connection that is kept open may begin another, while its invite is unchanged."""
        if not self.place or (self.visit and not self.visit.cut_off):
            return False
        if self._host.place_of(self._name or "") != self.place:
            self.show_out("")
            return False
        self.visit = Visit(self.place[0], self.place[1], self._host.queues[self.place[0]], self._host.serve)
        return self.visit

    def show_out(self, farewell: Text) -> None:
        """Let the screen restore the visitor's terminal, then hang up, whether or not the client answers."""
        self.place = None
        if self.visit and self.visit.task and not self.visit.task.done():
            self.visit.end(farewell)
            asyncio.get_running_loop().call_later(2, self.connection.abort)
        else:
            self.connection.abort()
