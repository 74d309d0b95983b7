"""Where a server listens, and what friends are told to type."""

import ipaddress
import re
import socket
from typing import NamedTuple

from engine import Refusal
from engine.base.messages import tr
from engine.base.text import excerpt

LOOPBACK, EVERYWHERE, PORT = "127.0.0.1", "0.0.0.0", 2222


class Address(NamedTuple):
    host: str = LOOPBACK
    port: int = PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @classmethod
    def parse(cls, text: str, port: int = PORT) -> "Address":
        match = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|(\w[\w.-]*))(?::([0-9]{1,5}))?", text.strip())
        if not match or not 0 < int(match[3] or port or 1) < 2**16:
            raise Refusal("{word} is not an address. Write it like games.example.org:2222.", word=excerpt(text))
        return cls(match[1] or match[2], int(match[3] or port))

    @property
    def local(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def for_friends(self) -> "Address":
        """A server that listens everywhere goes by the machine's name."""
        return Address(socket.gethostname(), self.port) if self.host in (EVERYWHERE, "::", "") else self

    def line(self, secret: str) -> str:
        return f"ssh -p {self.port} {secret}@{self.host}"

    @property
    def warning(self) -> str:
        if not self.local:
            return ""
        return tr(
            "These lines work only on this machine. "
            "To let friends in, listen on the network with --host 0.0.0.0, or name a tunnel with --public."
        )
