"""The effects that move a figure (E5, V6). `engine.model.forcing` says where to."""

from msgspec.structs import replace

from engine.base.messages import Phrase, Text
from engine.formulas import effects
from engine.grid.cells import Cell, cell_name
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep, Step
from engine.model import fog, forcing
from engine.model.actions import Blow, Cause
from engine.model.forcing import Course
from engine.model.prompts import Question, declare
from engine.model.records import Record
from engine.model.space import clearance
from engine.model.state import Fight
from engine.rules import falling, harm, walking, zones
from engine.rules.effects.verbs import Landing, skip, verb

CELL = declare(Question("cell", (), ("stay",), tempting=False))
CRASH = 2
"""What a collision with the ground's obstacles adds."""

SLIDING = Phrase(
    "prompt.cell.slide", "{who} slides {target} up to {count} cell.", "{who} slides {target} up to {count} cells."
)
STEPPING = Phrase("prompt.cell.step", "{who} may step {count} cell.", "{who} may step up to {count} cells.")
FALLS = Phrase("prompt.cell.falls", "a fall of {count} cell", "a fall of {count} cells")
HELD = Phrase("skipped.held", "{who} can't step, because of the trait {trait}.")


def _force(play: Play, effect: effects.Measured, landing: Landing) -> int:
    """How far it moves the figure, after `stability`."""
    if (cells := landing.value(effect.amount)) < 1:
        return 0
    if (left := cells - play.stat(play.figure(landing.on), "stability")) < 1:
        play.tell("unmoved", landing.on)
    return max(0, left)


def _follow(play: Play, who: str, course: Course, cause: Cause, kind: str) -> None:
    """Move the figure. What it runs into hurts before what it has come into acts."""
    figure, other = play.figure(who), course.into
    entered = zones.entered(play.fight, figure, figure.at, course.path)
    if other and play.figure(other).hidden and not figure.hidden:
        walking.reveal(play, other)
    if course.path:
        play.change(who, at=course.path[-1])
        play.tell(kind, who, to=cell_name(course.path[-1]))
    if course.blind:
        play.tell("pushed.blind", who)
    elif not (course.path or course.left):
        play.tell("unmoved", who)
    zones.enter(play, who, entered, cause)
    if course.fall:
        falling.fall(play, who, course.fall, cause)
    elif course.left:
        _collide(play, who, course.left, other, cause)


def _collide(play: Play, who: str, left: int, other: str, cause: Cause) -> None:
    if other:
        play.tell("collided", who, target=other)
    else:
        play.tell("crashed", who)
    if "collisions" in play.grants:
        amount, track = left + (0 if other else CRASH), play.combat.tracks[0]
        bare = replace(cause, attack=None, area=None)
        living = (each for each in (who, other) if each and play.figure(each).status != "dead")
        play.then(*(Collide(Blow(each, amount, track, cause=bare)) for each in living))


class Collide(Record, Step, frozen=True, tag="effect.collide"):
    blow: Blow

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.blow.who,)

    def run(self, play: Play) -> None:
        harm.send(play, self.blow)


def _lift(play: Play, who: str, cells: int, cause: Cause) -> None:
    """Only a figure that can fly stays up."""
    figure = play.figure(who)
    play.tell("pushed.up", who, count=cells)
    if figure.can_fly:
        falling.take_level(play, who, forcing.lifted(play.fight, figure, cells).aloft)
    else:
        falling.fall(play, who, cells, cause)


def _press(play: Play, who: str, cells: int, cause: Cause) -> None:
    """The ground stops a flier as any obstacle does."""
    figure = play.figure(who)
    if not (room := clearance(play.fight, figure)):
        play.tell("unmoved", who)
        return
    play.tell("pushed.down", who, count=min(cells, room))
    falling.take_level(play, who, figure.aloft - cells, cause)
    if cells > room:
        _collide(play, who, cells - room, "", cause)


def _carry(play: Play, who: str, rise: int, course: Course, cause: Cause, kind: str) -> None:
    """Along a course and up, or down if `rise` is below 0. It goes up first and down last, to clear what it can."""
    figure = forcing.lifted(play.fight, play.figure(who), rise)
    if not (course.path or course.left or course.blind) and rise:
        (_lift if rise > 0 else _press)(play, who, abs(rise), cause)
        return
    if rise > 0:
        play.tell("pushed.up", who, count=rise)
        play.put(figure)
    _follow(play, who, course, cause, kind)
    room = clearance(play.fight, play.figure(who))
    if rise > 0:
        falling.take_level(play, who, figure.aloft if figure.can_fly else 0, cause)
        if room and not figure.can_fly:
            falling.fall(play, who, room, cause)
    elif rise and room:
        _press(play, who, -rise, cause)


@verb(effects.Push)
def push(play: Play, effect: effects.Push, landing: Landing) -> None:
    if (cells := _force(play, effect, landing)) and effect.way:
        (_lift if effect.way == "up" else _press)(play, landing.on, cells, landing.cause)
    elif cells:
        course = forcing.pushed(play.fight, play.figure(landing.on), landing.cause, cells)
        _follow(play, landing.on, course, landing.cause, "pushed")


@verb(effects.Pull)
def pull(play: Play, effect: effects.Pull, landing: Landing) -> None:
    if not (cells := _force(play, effect, landing)):
        return
    fight, figure, cause = play.fight, play.figure(landing.on), landing.cause
    rise = forcing.pull_rise(fight, figure, cause, cells) if effect.way else 0
    course = forcing.pulled(fight, forcing.lifted(fight, figure, rise), cause, cells)
    if rise < 0:  # it is set down on the ground, and not dashed against it
        rise = max(rise, -clearance(fight, replace(figure, at=course.path[-1]) if course.path else figure))
    _carry(play, figure.id, rise, course, cause, "pulled")


@verb(effects.Slide)
def slide(play: Play, effect: effects.Slide, landing: Landing) -> None:
    if cells := _force(play, effect, landing):
        rise = {"up": cells, "down": -cells}.get(effect.way, 0)
        play.then(ChooseCell(landing.cause.user, landing.on, cells, landing.cause, rise=rise))


@verb(effects.Step)
def step(play: Play, effect: effects.Step, landing: Landing) -> None:
    figure = play.figure(landing.on)
    if (cells := landing.value(effect.amount)) < 1 or not figure.active:
        return
    if trait := play.forbidder(figure, "move"):
        skip(play, figure.id, HELD(who=figure, trait=trait))
    else:
        play.then(ChooseCell(figure.id, figure.id, cells, landing.cause, willing=True))


class ChooseCell(FigureStep, frozen=True, tag="effect.cell"):
    """The choices are the cells within reach, nearest first, and last the one where the figure is."""

    moved: str
    cells: int
    cause: Cause
    willing: bool = False
    rise: int = 0
    """V6: how far up it goes as well, or below 0 down."""

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.who,) if self.who == self.moved else (self.who, self.moved)

    def run(self, play: Play) -> None:
        figure, known = forcing.lifted(play.fight, play.figure(self.moved), self.rise), self._as_known(play)
        ways = forcing.ways(known, figure, self.cells, self.willing)
        names: dict[str, Cell] = {cell_name(cell): cell for cell in (*ways.lengths, figure.at)}

        def wording() -> tuple[Text, dict[str, Text]]:
            sloping = (known.board.heights or self.rise > 0) and not self.willing
            told = known is play.fight or figure.hero or play.figure(self.moved).aloft
            shown = figure if told else replace(figure, flies=False)  # players don't know that it can
            falls = {cell: forcing.fall_along(known, shown, ways.path(cell)) for cell in names.values() if sloping}
            return self._text(play), {cell_name(cell): FALLS(count=fall) for cell, fall in falls.items() if fall}

        chosen = play.ask(self.who, CELL, wording, tuple(names), lambda _: cell_name(figure.at))
        course = forcing.along(play.fight, figure, ways.path(names[chosen]), self.willing)
        _carry(play, self.moved, self.rise, course, self.cause, "stepped" if self.willing else "slid")

    def _text(self, play: Play) -> Text:
        wording = STEPPING if self.willing else SLIDING
        return wording(who=play.named(self.who), target=play.named(self.moved), count=self.cells)

    def _as_known(self, play: Play) -> Fight:
        """M10: the choices that a player is given betray no figure and no ground that is out of sight."""
        fight = play.fight
        if not (play.figure(self.who).hero or play.handed(self.who)) or play.unseen(self.moved) - {self.who}:
            return fight
        seen = {who: fight.figures[who] for who in fog.in_view(fight, fight.figures.values())}
        return replace(fight, figures=seen, board=fog.public_board(fight.memory or fight.board))
