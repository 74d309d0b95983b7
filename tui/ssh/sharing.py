"""The GM's sharing screen: the invites, who is connected, and who holds which figure."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from engine.base.text import counted
from engine.commands import Hand
from engine.model import GM, WATCH
from tui.control.controller import Controller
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
        super().__init__(ui, "Share this table over SSH")
        self._sharer, self._masked = sharer, True

    def intro(self, width: int) -> list[Row]:
        if not (host := self._sharer.host):
            return wrap(
                [Span("Friends need nothing but ssh. Each gets a line to paste, and a screen of their own.")], width, 0
            )
        rows = [
            [Span("Listening on ", "dim"), Span(str(host.listening))],
            [Span("Host key ", "dim"), Span(host.key.get_fingerprint())],
        ]
        return rows + (wrap([Span(host.public.warning, "notice")], width, 0) if host.public.local else [])

    def build(self) -> list[Item]:
        host = self._sharer.host
        return [*(self._seats(host) if host else ()), *(() if self.ui.seat.remote else self._addresses(host))]

    def _addresses(self, host: Host | None) -> list[Item]:
        now, share = host.listening if host else Address(), self._sharer.share
        items = [
            Item(
                "Share on this machine",
                partial(share, Address(LOOPBACK, now.port)),
                "Only from here, or through a tunnel.",
            ),
            Item(
                "Share on the network",
                partial(share, Address(EVERYWHERE, now.port)),
                "Anyone who has an invite and can reach you.",
            ),
        ]
        port = partial(self._ask, "Listen on HOST:PORT", str(now), lambda text: share(Address.parse(text)))
        public = partial(
            self._ask, "Friends connect to HOST:PORT", "", lambda text: share(now, Address.parse(text, now.port))
        )
        items = items[1:] if host and now.local else items[:1] if host else items
        return [
            *items,
            Item("Another address…", port, "Choose the host and port."),
            Item("Public address…", public, "What the lines should name."),
        ]

    def _ask(self, heading: str, text: str, take: Callable[[str], object]) -> None:
        self.ui.enter(Menu(self.ui, heading, [], take, text))

    def _seats(self, host: Host) -> list[Item]:
        table, items = self.ui.table, []
        for seat, line in host.lines(table).items():
            screens = table.seated[seat]
            state = "away" if seat in table.away else f"● {counted(screens, 'screen')}" if screens else "not here"
            head, _, rest = line.rpartition(" ")
            shown = f"{head} ••••••@{rest.partition('@')[2]}" if self._masked else line
            items.append(Item(f"{seat} ({state})", partial(self._seat_menu, host, seat), shown))
        every = "\n".join(f"{seat}: {line}" for seat, line in host.lines(table).items() if seat != GM)
        return [
            *items,
            Item(
                "Show the lines" if self._masked else "Mask the lines",
                self._toggle,
                "Whoever reads a line can take that seat.",
            ),
            Item("Copy the players' lines", partial(self._copy, every), "All but the GM's."),
        ]

    def _toggle(self) -> None:
        self._masked = not self._masked

    def _copy(self, text: str) -> None:
        self._sharer.copy_to_clipboard(text)
        self.ui.notice = "Copied. If your terminal keeps no clipboard, show the lines and select them."

    def _seat_menu(self, host: Host, seat: str) -> None:
        ui, table, keyring = self.ui, self.ui.table, Keyring(self.ui.table.id)
        others = [who for who in table.fight.figures if table.owner(who) != seat]
        handing = [Item(who, partial(ui.submit, Hand(who, seat)), f"now held by {table.owner(who)}") for who in others]
        keys = keyring.invites([seat])[seat].keys
        items = [
            Item(
                "Copy the line", partial(self._copy, host.lines(table)[seat]), "To send to the one who takes this seat."
            ),
            Item("Hand it a figure…", partial(ui.enter, Menu(ui, f"Hand to {seat}", handing)), ready=seat != WATCH),
            Item("Remove the person", partial(host.remove, table, seat), "They are disconnected, and can come back."),
            Item(
                "Revoke the invite",
                partial(host.revoke, table, seat),
                "The old line stops working, and a new one is made.",
            ),
            Item(
                "Bind a public key…",
                partial(self._ask, "Paste a line of id_ed25519.pub", "", partial(keyring.bind, seat)),
                "The invite will then need that key too.",
            ),
            Item("Unbind its keys", partial(keyring.bind, seat, None), counted(len(keys), "key"), bool(keys)),
        ]
        held = [who for who in table.fight.figures if table.owner(who) == seat]
        ui.enter(Menu(ui, f"{seat} holds {', '.join(held) or 'no figure'}", items))
