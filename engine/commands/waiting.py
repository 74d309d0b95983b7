"""Commands that set how much the table waits for people at screens."""

from typing import Literal

from engine.base.messages import msgs
from engine.base.refusal import Refusal
from engine.model.events import Event
from engine.model.seats import Seat
from engine.table.clock import Timed
from engine.table.requests import TableCommand
from engine.table.table import Table
from engine.table.waits import SAVINGS, Saving

SHORTEST, LONGEST = 5, 900


class Brisk(TableCommand, frozen=True, tag="brisk"):
    """Turn on or off one of the ways that spare people at screens a wait, or all of them."""

    syntax = "brisk setting:on|off [saving:pointless|once|together|ranks|suggestions|lineup|presence|bell]"
    role = "gm"

    setting: Literal["on", "off"]
    saving: Saving | None = None

    def run_at(self, table: Table, seat: Seat) -> None:
        chosen = (self.saving,) if self.saving else SAVINGS
        changed = [each for each in chosen if table.waits.on(each) != (self.setting == "on")]
        events = [Event(f"brisk.{each}.{self.setting}") for each in changed or chosen]
        table.note(self, seat, events, waits=dict.fromkeys(chosen, int(self.setting == "on")))


class SetClock(TableCommand, frozen=True, tag="clock"):
    """Give each prompt or each turn so many seconds, after which the sensible thing is done."""

    syntax = "clock what:prompts|turns [seconds:N] [off]"
    role = "gm"

    what: Timed
    seconds: int = 0
    off: bool = False

    def run_at(self, table: Table, seat: Seat) -> None:
        if self.seconds if self.off else not SHORTEST <= self.seconds <= LONGEST:
            raise Refusal(
                msgs(
                    "Give from {least} to {count} second, as in `clock turns 60`, or `off`.",
                    "Give from {least} to {count} seconds, as in `clock turns 60`, or `off`.",
                    LONGEST,
                    least=SHORTEST,
                )
            )
        event = (
            Event(f"clock.{self.what}.off") if self.off else Event(f"clock.{self.what}", facts={"count": self.seconds})
        )
        table.note(self, seat, [event], waits={self.what: self.seconds})
