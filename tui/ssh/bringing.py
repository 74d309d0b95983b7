"""`ssh LINE bring < FILE`: a player sends a character for the GM to accept."""

from engine import Refusal
from engine.base import limits
from engine.base.language import speaking
from engine.commands import bring, check_leave
from tui.ssh.visit import Visit


async def receive(visit: Visit) -> None:
    data = bytearray()
    try:
        check_leave(visit.table)
        if visit.terminal is not None:
            raise Refusal("Send the character as a file: ssh -T LINE bring < FILE")
        while len(data) <= limits.BROUGHT_BYTES and (more := await visit.read()):
            data += more
        if not visit.cut_off:
            with speaking(visit.language):
                visit.write("".join(f"{line}\n" for line in bring(visit.table, visit.seat, bytes(data))))
    except Refusal as refusal:
        visit.farewell, visit.status = refusal.message, 2
