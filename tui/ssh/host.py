"""The SSH server: several tables on one port, and everyone who is connected to them."""

import asyncio
import gc
import logging
import os
import sys
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import asyncssh

from engine import Refusal
from engine.base.language import spoken
from engine.base.messages import Text, msg, tr
from engine.commands import FallBack
from engine.model import WATCH, Seat, seat_names
from engine.table import Table, arrive, depart
from tui.ssh import limits
from tui.ssh.address import Address
from tui.ssh.keyring import Invite, Keyring, host_key
from tui.ssh.lines import LineVisitor
from tui.ssh.login import Login, WrongInvites
from tui.ssh.queues import Queue
from tui.ssh.running import PostedNote
from tui.ssh.visit import Visit

IDLE_SECONDS = 2
REMOVED = msg("The GM has removed you from the table.")
KEY_EXCHANGES = "^curve25519-sha256"
"""The usual ones, with this first: Dropbear sends a guess at it, and asyncssh mistakes a wrong guess."""


def to_stderr(text: str) -> None:
    with suppress(OSError):  # the terminal may be gone
        print(text, file=sys.__stderr__, flush=True)


class Host:
    def __init__(
        self,
        tables: list[Table],
        show_board: Callable[[Visit, "Host"], Awaitable[None]],
        report: Callable[[str], object] = to_stderr,
        queue: type[Queue] = Queue,
    ) -> None:
        """Tables stay on the loop that listens, unless each is to have a `queue` of its own."""
        self.tables, self._show_board, self._report = tables, show_board, report
        self.language = spoken()
        """For a visitor's screen, if nothing tells which its person reads."""
        self.key = host_key()
        self.listening = self.public = Address()
        self.logins: list[Login] = []
        """Oldest first."""
        self._server: asyncssh.SSHAcceptor | None = None
        self.penalty: Callable[[str], float] = WrongInvites().penalty
        self._timers: dict[object, asyncio.TimerHandle] = {}
        self._watchers = [(table, partial(self._table_changed, table)) for table in tables]
        self._posts: dict[Table, PostedNote] = {}
        self.queues: dict[Table, Queue] = {}
        self._queue_kind = queue
        logging.getLogger("asyncssh").setLevel(logging.CRITICAL + 1)  # it logs user names, which are invites

    async def listen(self, address: Address, public: Address | None = None) -> None:
        """Start listening, or move to another address. Those who are connected stay."""
        moving, self._server, self._shared = self._server, None, Queue()
        self.queues = self.queues or {table: self._queue_kind() for table in self.tables}
        if moving:
            moving.close()
        try:
            self._server = await asyncssh.listen(
                *address,
                server_factory=partial(Login, self),
                server_host_keys=[self.key],
                kex_algs=KEY_EXCHANGES,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=None,
                config=None,
                window=limits.UNPACED_BYTES,
                login_timeout=limits.LOGIN_SECONDS,
                keepalive_interval=limits.KEEPALIVE_SECONDS,
                keepalive_count_max=limits.KEEPALIVES_MISSED,
            )
        except (OSError, UnicodeError) as error:
            if moving:
                await self.listen(self.listening, self.public)
            errno = getattr(error, "errno", None) or 0
            reason = os.strerror(errno) if errno > 0 else msg("no such host")
            raise Refusal(
                "Can't listen on {address}: {reason}. Choose another --host or --port.",
                address=str(address),
                reason=reason,
            ) from None
        self.listening = Address(address.host, self._server.get_port())
        self.public = (
            Address(public.host, public.port or self.listening.port) if public else self.listening.for_friends()
        )
        for table, watcher in self._watchers:
            Keyring(table.id).note_address(str(self.public))
            self.lines(table)
            self._posts[table] = self._posts.get(table) or PostedNote(table)
            self._posts[table].update(str(self.public))
            if watcher not in table.listeners:
                table.listeners.append(watcher)

    async def close(self) -> None:
        """Restore every visitor's terminal and hang up."""
        if self._server:
            self._server.close()
        logins = list(self.logins)
        for login in logins:
            login.show_out(msg("The table is closed. The fight is saved, and the same line will work when it reopens."))
        closing = [asyncio.ensure_future(login.connection.wait_closed()) for login in logins]
        if waiting := closing + [login.visit.task for login in logins if login.visit and login.visit.task]:
            await asyncio.wait(waiting, timeout=3)
        for table, watcher in self._watchers:
            if watcher in table.listeners:
                table.listeners.remove(watcher)
        while self.queues:
            await self.queues.popitem()[1].close()
        for timer in self._timers.values():
            timer.cancel()
        while self._posts:
            self._posts.popitem()[1].withdraw()

    # Invites

    def lines(self, table: Table) -> dict[str, str]:
        invites = Keyring(table.id).invites(seat_names(table.fight))
        return {seat: self.public.line(invite.secret) for seat, invite in invites.items()}

    def place_of(self, secret: str) -> tuple[Table, Seat, Invite] | None:
        for table in self.tables:
            with suppress(Refusal):
                if found := Keyring(table.id).seat_of(secret):
                    return table, Seat(found[0], remote=True), found[1]
        return None

    def at_seat(self, table: Table, seat: str) -> list[Login]:
        return [
            login for login in self.logins if login.place and login.place[0] is table and login.place[1].name == seat
        ]

    def remove(self, table: Table, seat: str, farewell: Text = REMOVED) -> None:
        def show_out() -> None:
            for login in self.at_seat(table, seat):
                login.show_out(farewell)

        self._shared.post(show_out)

    def revoke(self, table: Table, seat: str) -> None:
        Keyring(table.id).revoke(seat)
        self.remove(table, seat, msg("The GM has withdrawn this invite."))

    # Comings and goings

    def connected(self, login: Login) -> None:
        self.logins.append(login)
        outside = [each for each in self.logins if not each.place and not each.visit]
        for oldest in outside[: -limits.LOGINS]:
            self.logins.remove(oldest)
            oldest.connection.abort()

    def admitted(self, login: Login) -> None:
        if not login.place:
            login.connection.abort()
            return
        table, seat, _ = login.place
        same = self.at_seat(table, seat.name)
        if seat.name != WATCH and len(same) > limits.SCREENS_A_SEAT:
            same[0].show_out(msg("This seat has been opened somewhere else."))
        elif len(same) > limits.SPECTATORS or sum(bool(each.place) for each in self.logins) > limits.CONNECTIONS:
            login.place = None
            login.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, tr("The table is full. Try again later."))

    def left(self, login: Login) -> None:
        if login in self.logins:
            self.logins.remove(login)
        self._later("collect", IDLE_SECONDS, gc.collect)

    async def serve(self, visit: Visit) -> None:
        """Whatever goes wrong at one seat ends that seat alone."""
        visit.choose_language(self.language)
        if "bring" in visit.manners:
            await self._receive(visit)
            return
        arrive(visit.table, visit.seat)
        try:
            if visit.terminal is None:
                await LineVisitor(visit).run()
            elif {"json", "text"} & set(visit.manners):
                visit.farewell = msg("Line mode needs no terminal. Connect with ssh -T.")
            else:
                await self._show_board(visit, self)
        except Exception as error:
            self.complain(error)
            visit.farewell = msg("Your seat ran into a fault. The fight is safe: connect again.")
        finally:
            depart(visit.table, visit.seat, dropped=visit.cut_off and not visit.farewell)

    async def _receive(self, visit: Visit) -> None:
        """Its sender takes no seat."""
        from tui.ssh.bringing import receive

        try:
            await receive(visit)
        except Exception as error:
            self.complain(error)
            visit.farewell, visit.status = msg("That character could not be read. Export it again."), 2

    def complain(self, error: BaseException) -> None:
        """Where it happened, but no message and no variables, which might hold a secret."""
        fault = type(error).__name__
        if frames := traceback.extract_tb(error.__traceback__):
            place = f"{os.path.basename(frames[-1].filename)}:{frames[-1].lineno}"
            self._report(tr("A seat was closed after a fault: {fault} at {place}.", fault=fault, place=place))
        else:
            self._report(tr("A seat was closed after a fault: {fault}.", fault=fault))

    def _later(self, key: object, seconds: float, act: Callable[[], object] | None) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()
        if act:
            self._timers[key] = asyncio.get_running_loop().call_later(seconds, act)

    def _table_changed(self, table: Table) -> None:
        with suppress(Refusal):  # it is tried again at the next change
            self._posts[table].update(str(self.public))
        self._mind_prompt(table)

    def _mind_prompt(self, table: Table) -> None:
        """An open prompt that nobody is there to answer gets a sensible answer, after a grace."""
        prompt = table.fight.prompt
        if not prompt or not table.unattended(prompt.who):
            self._later(table, 0, None)
        elif table.owner(prompt.who) in table.away or table not in self._timers:
            self._later(
                table,
                limits.GRACE_SECONDS * (table.owner(prompt.who) not in table.away),
                partial(self._fall_back, table),
            )

    def _fall_back(self, table: Table) -> None:
        del self._timers[table]
        with suppress(Refusal):
            table.submit(FallBack())
