"""Editing how a fight unfolds: where a party starts, and who arrives later (G13)."""

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import msg
from engine.base.refusal import Refusal
from engine.content.features import checked_starts
from engine.grid.cells import Cell, cell_name
from engine.kernel.command import Edit
from engine.kernel.play import Play
from engine.kernel.words import WORDS, Word
from engine.model.state import Arrival
from engine.rules import arrivals, harm
from engine.rules.commands.flow import take_off

WORDS["FORCE"] = Word(
    msg("figure"),
    lambda play, given: [*play.fight.names, *(each.figure.name for each in play.fight.coming)],
    one=msg("a figure"),
)


class Reinforce(Edit, frozen=True, tag="reinforce"):
    """Hold a figure off the board until a round. `now` brings it on, and `never` drops it (G13)."""

    syntax = "reinforce name:FORCE when:N|now|never"

    name: str
    when: int | str

    def run(self, play: Play) -> None:
        fight = play.fight
        waiting = next((each for each in fight.coming if each.figure.name == self.name), None)
        others = tuple(each for each in fight.coming if each is not waiting)
        if isinstance(self.when, int):
            if not (first := fight.round * fight.running + 1) <= self.when <= limits.NUMBER:
                raise Refusal("Give a round from {first} to {last}.", first=first, last=limits.NUMBER)
            arrival = replace(waiting, round=self.when) if waiting else self._withdrawn(play, self.when)
            play.update(coming=(*others, arrival))
            play.confide("arrival.set", name=self.name, number=self.when)
        elif not waiting:
            raise Refusal("{name} is on the board. Give the round in which it is to arrive.", name=self.name)
        elif self.when == "never":
            play.update(coming=others)
            play.confide("arrival.dropped", name=self.name)
        elif not arrivals.arrive(play, waiting):
            raise Refusal("The board has no room for {name}. Remove a figure first.", name=self.name)

    def _withdrawn(self, play: Play, round: int) -> Arrival:
        figure = play.figure(play.fight.names[self.name])
        if len(play.fight.coming) >= limits.FIGURES:
            raise Refusal("The limit for reinforcements is {most}. Drop one first.", most=limits.FIGURES)
        take_off(play, figure.id)
        fresh = harm.fresh_values(play, figure)
        hurt = {key: left for key, left in figure.values.items() if left != fresh.get(key)}
        lasting = tuple(each for each in figure.conditions if not each.lasts)
        figure = replace(figure, values=hurt, conditions=lasting, marks={}, unhurt=None, own_id="")
        return Arrival(round, figure)


class Muster(Edit, frozen=True, tag="muster"):
    """Mark the cells on which a party starts. With none, take the marks away."""

    syntax = "muster [cells:CELL…]"

    cells: tuple[Cell, ...] = ()

    def run(self, play: Play) -> None:
        play.update(starts=checked_starts(play.fight.board, self.cells))
        if self.cells:
            play.confide("edit.starts", cells=map(cell_name, play.fight.starts))
        else:
            play.confide("edit.no_starts")
