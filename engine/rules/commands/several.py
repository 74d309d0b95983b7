"""One of the GM's commands for several figures, as one step of the history (G5)."""

from typing import Any, cast

from msgspec.structs import replace

from engine.base.messages import Phrase
from engine.base.refusal import Refusal
from engine.kernel.amounts import amount
from engine.kernel.command import GroupCommand
from engine.kernel.play import Play
from engine.model.space import nearest_room
from engine.model.state import Pending
from engine.rules.commands.overrides import Place

_FOR_ALL = Phrase("amount.several", "one amount for all")


def _beside(play: Play, place: Place) -> Place:
    """The first figure takes the cell itself, and the others the nearest free ones."""
    return replace(place, at=nearest_room(play.fight, play.figure(place.target), place.at) or place.at)


class Several(GroupCommand, frozen=True):
    """A figure that it doesn't suit is passed over, unless that figure was named itself."""

    @property
    def mid_prompt(self) -> bool:  # type: ignore[override]
        return self.commands[0].mid_prompt

    def _rolled(self, play: Play) -> list[Any]:
        """Dice for damage or healing are rolled once, in secret if the amount goes to anyone but heroes."""
        commands = cast(list[Any], self.commands)
        if not isinstance(dice := getattr(commands[0], "amount", 0), str) or dice == "full":
            return commands
        figures = play.fight.figures
        others = [who for who, figure in figures.items() if not figure.hero]
        public = all(
            each.target not in others if each.target in figures else each.target == "heroes" for each in commands
        )
        total = amount(play, dice, _FOR_ALL(), "" if public else next(iter(others), ""))
        return [replace(each, amount=total) for each in commands]

    def run(self, play: Play) -> None:
        problems, queued = [], list[Pending]()
        for number, command in enumerate(self._rolled(play)):
            fight, told = play.fight, len(play.events)
            try:
                (_beside(play, command) if isinstance(command, Place) and number else command).run(play)
            except Refusal as refusal:
                named = command.target in self.whom and command.target in fight.figures
                if named or isinstance(command, Place):
                    raise
                problems.append(refusal)
                play.fight = fight
                del play.events[told:]
            steps = play.fight.steps
            if (new := len(steps) - len(fight.steps)) > 0 and steps[new:] == fight.steps:  # they run in the order named
                queued += steps[:new]
                play.update(steps=fight.steps)
        if len(problems) == len(self.commands):
            raise problems[0]
        play.then(*queued)
