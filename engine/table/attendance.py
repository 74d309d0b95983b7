"""Who is at a table, and which figures each seat holds."""

from collections import Counter
from collections.abc import Callable, Set

from engine.model import fog
from engine.model.seats import WATCH, Seat, find_seat
from engine.model.state import GM, Fight
from engine.saves.history import History
from engine.table.resuming import playable


class Attendance:
    def __init__(self, history: History) -> None:
        self.history = history
        self.listeners: list[Callable[[], None]] = []
        """Each is called whenever anything at the table changes."""
        self.seated: Counter[str] = Counter()
        """How many screens each seat has open."""
        self.dropped: set[str] = set()
        """The seats whose last connection broke."""
        self._latest: tuple[Fight, Fight] | None = None
        """The state as the history has it, and as it is played."""
        self._shipped: tuple[Fight | None, frozenset[str]] = None, frozenset()

    @property
    def fight(self) -> Fight:
        latest, stored = self._latest, self.history.fight
        if latest is None or latest[0] is not stored:
            latest = self._latest = stored, self.fight_after(len(self.history.done))
        return latest[1]

    @property
    def away(self) -> Set[str]:
        return self.history.away.keys()

    @property
    def covered(self) -> set[str]:
        """Those of the seats that are away whose figures the autopilot plays meanwhile."""
        return {seat for seat, state in self.history.away.items() if state == "covered"}

    def shipped(self) -> frozenset[str]:
        """The names and texts here that came with the program. A seat that reads English never asks."""
        if self._shipped[0] is not self.fight:
            from engine.content import shipped

            self._shipped = self.fight, shipped.names(self.history.first, self.fight)
        return self._shipped[1]

    def fight_after(self, depth: int) -> Fight:
        """The state after so many steps, fit for today's rules. One from a save may be refused."""
        fight = self.history.fight_after(depth)
        return playable(fight) if self.history.is_rebuilt(depth) else fight

    def announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def seat(self, name: str) -> Seat:
        return Seat(find_seat(name, self.fight))

    def owner(self, who: str) -> str:
        """The seat that a figure belongs to."""
        figure = self.fight.figures.get(who)
        return self.history.owners.get(who, who if figure and figure.hero else GM)

    def figures_of(self, seat: Seat) -> tuple[str, ...]:
        return tuple(who for who in self.fight.figures if seat.gm or self.owner(who) == seat.name)

    def sit(self, seat: Seat) -> None:
        self.seated[seat.name] += 1
        self.dropped.discard(seat.name)
        self.announce()

    def rise(self, seat: Seat) -> None:
        self.seated -= Counter([seat.name])
        self.announce()

    def attends(self, seat: str) -> bool:
        return seat in self.seated and seat not in self.away

    def held(self, who: str) -> bool:
        """G4: whether a player who is at the table holds this figure."""
        if self.fight.prompt and self.fight.prompt.who == who and fog.withheld(self.fight):
            return False
        return self.owner(who) != GM and self.attends(self.owner(who))

    def unattended(self, who: str) -> bool:
        """Whether players are at the table, but neither the GM nor this figure's own."""
        return bool(self.seated.keys() - {GM, WATCH}) and not self.attends(GM) and not self.held(who)
