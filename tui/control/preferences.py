"""How a person likes the screen, kept from one sitting to the next."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine import Refusal
from engine.base.disk import read_bytes
from engine.base.language import Language
from engine.base.library import slug
from engine.table import catalogues
from tui.control.state_folder import state_path, write_private

LONGEST = 10_000


class Settings(Struct, frozen=True):
    light: bool = False
    ascii: bool = False
    zoom: int | None = None
    """None for the largest that fits."""
    motion: bool = True
    bell: bool = True
    """With the terminal's title."""
    language: str = ""
    """Its code, or nothing to follow the locale."""


class Preferences:
    """Only what a key has changed is written, so a flag counts for one sitting."""

    def __init__(self, path: Path) -> None:
        self.path, self.now = path, Settings()
        for name, value in (self._stored() or {}).items():
            with suppress(msgspec.ValidationError):
                self.now = msgspec.convert(msgspec.structs.asdict(self.now) | {name: value}, Settings)

    @classmethod
    def local(cls) -> "Preferences":
        return cls(state_path("preferences.json"))

    @classmethod
    def of_seat(cls, table_id: str, seat: str) -> "Preferences":
        """They lie beside the table's invites."""
        import hashlib

        digest = hashlib.sha256(seat.encode(errors="replace")).hexdigest()[:16]
        return cls(state_path("tables", slug(table_id), f"preferences-{digest}.json"))

    def language(self, asked: str, environment: Mapping[str, str], usual: Language | None = None) -> Language | None:
        """For a screen: the one asked for now, or else the one last chosen, or else the locale's."""
        chosen = self.now.language if self.now.language and self.now.language in catalogues.codes() else ""
        code = asked or chosen or catalogues.of_locale(environment)
        return catalogues.load(code) if code else usual

    def _stored(self) -> dict[str, Any] | None:
        """None if there is no such file, or it is damaged."""
        try:
            return msgspec.json.decode(read_bytes(self.path, LONGEST), type=dict[str, Any])
        except (Refusal, msgspec.MsgspecError, ValueError, RecursionError):
            return None

    def keep(self, **changes: object) -> None:
        """They count for this sitting even if the file is refused. A damaged one is set aside."""
        self.now, stored = replace(self.now, **changes), self._stored()
        with suppress(OSError):
            if stored is None and self.path.is_file():
                self.path.replace(self.path.with_suffix(".damaged"))
        try:
            write_private(self.path, msgspec.json.encode((stored or {}) | changes))
        except Refusal:
            raise Refusal("That holds until you leave, since {name} can't be written.", name=self.path.name) from None
