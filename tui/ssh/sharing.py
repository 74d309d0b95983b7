"""The GM's sharing screen: the invites, who is connected, and who holds which figure."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from engine.base.messages import tr, trs
from engine.commands import Hand
from engine.model import GM, WATCH
from tui.control.controller import Controller
from tui.drawing import pages
from tui.drawing.chips import chip
from tui.modes.popups import Item, Menu, Sheet
from tui.ssh.address import EVERYWHERE, LOOPBACK, Address
from tui.ssh.host import Host
from tui.ssh.keyring import Keyring
from tui.text.spans import Row, Span, wrap


class Sharer(Protocol):
    host: Host | None

    def share(self, address: Address, public: Address | None = None) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...


class Sharing(Sheet):
    def __init__(self, ui: Controller, sharer: Sharer) -> None:
        super().__init__(ui, tr("Share this table over SSH"))
        self._sharer, self._masked = sharer, True

    def intro(self, width: int) -> list[Row]:
        if not (host := self._sharer.host):
            return wrap(
                [Span(tr("Friends need nothing but ssh. Each gets a line to paste, and a screen of their own."))],
                width,
                0,
            )
        facts = [(tr("Listening on"), str(host.listening)), (tr("Host key"), host.key.get_fingerprint())]
        rows = pages.labelled([([Span(name, "dim")], text) for name, text in facts], width)
        return rows + (wrap([Span(str(host.public.warning), "notice")], width, 0) if host.public.local else [])

    def build(self) -> list[Item]:
        host = self._sharer.host
        groups = {
            tr("Seats"): self._seats(host) if host else [],
            tr("Lines to send"): self._lines(host) if host else [],
            tr("Address"): [] if self.ui.seat.remote else self._addresses(host),
        }
        return [
            item._replace(heading=name * (not at)) for name, items in groups.items() for at, item in enumerate(items)
        ]

    def _addresses(self, host: Host | None) -> list[Item]:
        now, share = host.listening if host else Address(), self._sharer.share
        items = [
            Item(
                tr("Share on this machine"),
                partial(share, Address(LOOPBACK, now.port)),
                tr("Only from here, or through a tunnel."),
            ),
            Item(
                tr("Share on the network"),
                partial(share, Address(EVERYWHERE, now.port)),
                tr("Anyone who has an invite and can reach you."),
            ),
        ]
        port = partial(self._ask, tr("Listen on HOST:PORT"), str(now), lambda text: share(Address.parse(text)))
        public = partial(
            self._ask, tr("Friends connect to HOST:PORT"), "", lambda text: share(now, Address.parse(text, now.port))
        )
        items = items[1:] if host and now.local else items[:1] if host else items
        return [
            *items,
            Item(tr("Another address…"), port, tr("Choose the host and port.")),
            Item(tr("Public address…"), public, tr("What the lines should name.")),
        ]

    def _ask(self, heading: str, text: str, take: Callable[[str], object]) -> None:
        self.ui.enter(Menu(self.ui, heading, [], take, text))

    def _seats(self, host: Host) -> list[Item]:
        table, name_of, items = self.ui.table, self.ui.name_of, []
        for seat, line in host.lines(table).items():
            screens = table.seated[seat]
            here = "● " + trs("{count} screen", "{count} screens", screens) if screens else tr("not here")
            state = tr("away") if seat in table.away else here
            head, _, rest = line.rpartition(" ")
            shown = f"{head} ••••••@{rest.partition('@')[2]}" if self._masked else line
            mark = chip(self.ui.view, seat, spent=not screens) if seat in self.ui.view.fight.figures else None
            items.append(Item(f"{name_of(seat)} ({state})", partial(self._seat_menu, host, seat), shown, chip=mark))
        return items

    def _lines(self, host: Host) -> list[Item]:
        table, name_of = self.ui.table, self.ui.name_of
        every = "\n".join(f"{name_of(seat)}: {line}" for seat, line in host.lines(table).items() if seat != GM)
        return [
            Item(
                tr("Show the lines") if self._masked else tr("Mask the lines"),
                self._toggle,
                tr("Whoever reads a line can take that seat."),
            ),
            Item(tr("Copy the players' lines"), partial(self._copy, every), tr("All but the GM's.")),
        ]

    def _toggle(self) -> None:
        self._masked = not self._masked

    def _copy(self, text: str) -> None:
        self._sharer.copy_to_clipboard(text)
        self.ui.notice = tr("Copied. If your terminal keeps no clipboard, show the lines and select them.")

    def _seat_menu(self, host: Host, seat: str) -> None:
        ui, table, keyring = self.ui, self.ui.table, Keyring(self.ui.table.id)
        others = [who for who in table.fight.figures if table.owner(who) != seat]
        name = ui.name_of(seat)
        handing = [
            Item(
                ui.name_of(who),
                partial(ui.submit, Hand(who, seat)),
                tr("now held by {seat}", seat=ui.name_of(table.owner(who))),
            )
            for who in others
        ]
        keys = keyring.invites([seat])[seat].keys
        items = [
            Item(
                tr("Copy the line"),
                partial(self._copy, host.lines(table)[seat]),
                tr("To send to the one who takes this seat."),
            ),
            Item(
                tr("Hand it a figure…"),
                partial(ui.enter, Menu(ui, tr("Hand to {seat}", seat=name), handing)),
                ready=seat != WATCH,
            ),
            Item(
                tr("Remove the person"),
                partial(host.remove, table, seat),
                tr("They are disconnected, and can come back."),
            ),
            Item(
                tr("Revoke the invite"),
                partial(host.revoke, table, seat),
                tr("The old line stops working, and a new one is made."),
            ),
            Item(
                tr("Bind a public key…"),
                partial(self._ask, tr("Paste a line of id_ed25519.pub"), "", partial(keyring.bind, seat)),
                tr("The invite will then need that key too."),
            ),
            Item(
                tr("Unbind its keys"),
                partial(keyring.bind, seat, None),
                trs("{count} key", "{count} keys", len(keys)),
                bool(keys),
            ),
        ]
        held = [figure for who, figure in table.fight.figures.items() if table.owner(who) == seat]
        heading = tr("{seat} holds {who:,}", seat=name, who=held) if held else tr("{seat} holds no figure", seat=name)
        ui.enter(Menu(ui, heading, items))
