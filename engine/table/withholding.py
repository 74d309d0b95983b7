"""What the table keeps back when it takes a step for a player, or turns one back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from msgspec.structs import replace

from engine.base.messages import Mention
from engine.base.refusal import Discovery, Refusal
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.model.events import Event
from engine.model.seats import GM_SEAT
from engine.model.state import GM, Fight
from engine.referee.view import View, staged
from engine.rules.commands.campaign import Load
from engine.saves.history import Entry, History, Line


@contextmanager
def refusing_blindly(play: Play, known: Fight) -> Iterator[None]:
    """For a command that passed on what its player knows.

    Unless it is refused by a step in sight, or by the one that asked the player, a secret is the reason.
    """
    asked = [(type(step), step.figures) for step in play.fight.steps[:1] if known.prompt and known.prompt.choices]
    try:
        yield
    except Discovery:
        raise
    except Refusal:
        figures = play.step.figures if play.step else ()
        if (type(play.step), figures) in asked or (figures and all(name in known.figures for name in figures)):
            raise
        raise Refusal("That can't be done just now. Ask the GM.") from None


def is_final(play: Play, before: Fight) -> bool:
    """Whether the step rolled or revealed something. Under fog any area counts, as it may have caught someone."""
    kinds = (
        ("revealed", "spotted", "attack.area", "attack.around", "use.area")
        if before.memory
        else ("revealed", "spotted")
    )
    shown = any(event.roll or event.kind in kinds for event in play.events)
    return shown or bool(play.chance and play.chance.drawn) or play.fight.memory is not before.memory


def with_seats_settled(line: Line, history: History, play: Play, command: Command) -> Line:
    """No newcomer inherits the seat of an earlier figure with its id, nor the settings of one that had another name."""
    if not (history.owners or history.standing or history.auto):
        return line
    before, loaded = history.fight.figures, isinstance(command, Load)
    foes = [each for each in play.fight.figures.values() if not each.hero and (loaded or each.id not in before)]
    strangers = [each for each in foes if each.id in before and before[each.id].name != each.name]
    return replace(
        line,
        owners={each.id: GM for each in foes if play.handed(each.id)},
        standing={each.id: dict.fromkeys(history.standing.get(each.id, ()), "") for each in strangers},
        auto={each.id: history.auto.get(f"side {each.side}", False) for each in strangers if each.id in history.auto},
    )


def with_summoned_handed(line: Line, play: Play, owner: Callable[[str], str]) -> Line:
    """E8: a summoned figure is in the hands of its summoner's seat."""
    owners = dict(line.owners)
    for event in play.events:
        if event.kind == "summoned" and isinstance(newcomer := event.facts.get("target"), Mention):
            owners[newcomer.id] = owners.get(event.who) or owner(event.who)
    return replace(line, owners=owners) if owners != line.owners else line


def _is_open(line: Line, before: Fight) -> bool:
    """Whether a player gave the command for a hero, and named nobody out of sight."""
    if line.seat != GM:
        with suppress(Refusal):
            view = View(GM_SEAT, before, ())
            command = view.parse(line.command)
            doer = before.figures.get(getattr(command, "who", ""))
            return bool(doer and doer.hero and not staged(view).unseen(getattr(command, "target", "")))
    return False


def turned_back(kind: str, seat: Mention, step: Entry, before: Fight) -> Event:
    """Players hear of it only if they saw the step. Its own seat reads the command, and others only a hero's."""
    audience: Literal["all", "veiled", "gm"] = "gm"
    if _is_open(step.line, before):
        audience = "all"
    elif any(event.audience != "gm" for event in step.events):
        audience = "veiled"
    privy = () if step.line.seat == GM else (step.line.seat,)
    return Event(kind, "", {"seat": seat}, {"command": step.line.command}, audience=audience, privy=privy)
