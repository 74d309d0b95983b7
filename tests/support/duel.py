"""Equal sides on a symmetric map, and two simple ways to play for the autopilot to be measured against."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from engine import Refusal
from engine.autopilot.pilot import LAST_ROUND, Proposal, propose, side_view
from engine.content import encounter
from engine.grid.paths import search
from engine.kernel.command import Command
from engine.kernel.parser import verbs
from engine.model.figure import PRONE, Figure
from engine.model.prompts import QUESTIONS
from engine.model.space import blocked_by, gap, out_of_reach
from engine.model.state import Fight
from engine.referee import seat_odds
from engine.referee.resolving import stage
from engine.referee.view import View
from engine.rules import walking
from engine.rules.commands.answers import Answer
from engine.rules.commands.attack import Strike
from engine.rules.commands.deeds import Defend, Pass, Rest
from engine.rules.commands.flow import Next
from engine.rules.commands.movement import Move, Stand
from engine.tools.simulation import play_out

Baseline = Callable[[View, Figure, Random], Iterator[Command]]
"""Gives commands for the figure that the table waits for. The first legal one is played."""

PRESETS = ("house", "points", "heroic")
GRID = """
..............
...o......o...
......##......
..............
......~~......
...O......O...
..............
"""
STATS = "body = 4, agility = 4, reaction = 4, dodge = 2, might = 2"
KITS = {  # by combat system: more stats, a sword, a bow, a knife
    "hits": (STATS, "skill = 4, damage = 5", "skill = 4, damage = 5, range = [5, 10, 20]", "skill = 3, damage = 3"),
    "grit": (STATS, "skill = 6, damage = 2", "skill = 5, damage = 2, accuracy = 5", "skill = 4, damage = 1"),
    "power": (
        "might = 2, agility = 2, stamina = 24",
        "tiers = [4, 7, 10]",
        "tiers = [3, 5, 8], range = 8",
        "damage = 2",
    ),
    "target": ("health = 16, defence = 13", 'damage = "1d8+3"', 'damage = "1d6+2", range = 10', 'damage = "1d4+2"'),
}
TEAMS = {"mixed": ("sword", "bow", "sword"), "melee": ("sword", "sword", "sword")}


def skirmish(rules: str, team: tuple[str, ...] = TEAMS["mixed"]) -> Fight:
    """The same team on each side, mirrored. `rules` are the lines of [rules]."""
    text = f'[rules]\n{rules}\n[map]\ngrid = """{GRID}"""\n'
    stats, sword, bow, knife = KITS[encounter.parse(text, "duel.toml").rules.combat]
    weapons = {
        "sword": f'{{ name = "sword", kind = "melee", {sword} }}',
        "bow": f'{{ name = "bow", kind = "ranged", {bow} }}, {{ name = "knife", kind = "melee", {knife} }}',
    }
    for row, role in enumerate(team, 3):
        for side, column in (("heroes", "B"), ("foes", "M")):
            text += f'[[figure]]\nname = "{side[0].upper()}{role} {row}"\nside = "{side}"\nat = "{column}{row}"\n'
            text += f"stats = {{ {stats} }}\narmour = {{ protection = 1 }}\nweapons = [{weapons[role]}]\n"
    return encounter.parse(text, "duel.toml")


def at_random(view: View, me: Figure, random: Random) -> Iterator[Command]:
    """Any kind of legal move is as likely as any other. It never attacks a friend."""
    if prompt := view.fight.prompt:
        yield Answer(me.name, (random.choice(prompt.choices),))
    cells = list(view.reach(Move, me.name) or ())
    kinds: list[list[Command]] = [
        [Strike(me.name, enemy.name, weapon.name) for enemy in view.fight.enemies(me) for weapon in me.weapons],
        [Move(me.name, random.choice(cells))] if cells else [],
        *([kind(who=me.name)] for kind in (Pass, Defend, Rest, Stand, verbs()["sleeve"])),
    ]
    for kind in random.sample(kinds, len(kinds)):
        yield from random.sample(kind, len(kind))


def walk_and_hit(view: View, me: Figure, random: Random) -> Iterator[Command]:
    """Takes the cheapest path until a weapon reaches the nearest enemy, and uses the one that hurts most.

    It gets up when knocked down, and answers as the board does for a foe: the better defence, and every free blow.
    """
    fight = view.fight
    if prompt := fight.prompt:
        question = QUESTIONS[prompt.kind]
        for answer in (prompt.suggested, question.for_others, question.declines, prompt.choices[-1]):
            if answer in prompt.choices:
                yield Answer(me.name, (answer,))
    if me.has(PRONE):
        yield Stand(me.name)
    target = min(fight.enemies(me), key=lambda enemy: gap(fight, me, enemy))
    damage = {}
    for strike in (Strike(me.name, target.name, weapon.name) for weapon in me.weapons):
        with suppress(Refusal):
            found = seat_odds.of_preview(view, view.preview(strike))
            damage[strike] = found.mean if found else 0
    yield from sorted(damage, key=damage.__getitem__, reverse=True)

    def reaches(cell: tuple[int, int]) -> bool:
        return any(not out_of_reach(fight, replace(me, at=cell), target, weapon) for weapon in me.weapons)

    if not reaches(me.at) and (reach := view.reach(Move, me.name)):
        routes = search(fight.board, me.at, walking.gait(fight, me), blocked_by(me, fight.enemies(me)))
        taken = blocked_by(me, fight.present)
        goal = next((cell for cell in routes.lengths if cell not in taken and reaches(cell)), me.at)
        yield from (Move(me.name, cell) for cell in reversed(routes.path(goal)) if cell in reach)


def autopilot_wins(fight: Fight, baseline: Baseline, number: int) -> bool:
    """The autopilot has the heroes in even fights and the foes in odd ones. An undecided fight is not a win."""
    side, random = ("heroes", "foes")[number % 2], Random(number)
    ours = [name for name, figure in fight.figures.items() if figure.side == side]

    def policy(now: Fight, stalled: bool) -> Proposal | None:
        if (proposal := propose(now, ours, stalled)) or (now.decided and not now.prompt):
            return proposal
        play = stage(now)
        if not (awaited := (now.prompt.who,) if now.prompt else play.order.acting(play)):
            return Proposal(Next()) if now.round < LAST_ROUND else None
        view = side_view(play, now.figures[awaited[0]].side)
        me = min(
            (view.fight.figures[name] for name in awaited),
            key=lambda each: min((gap(now, each, enemy) for enemy in now.enemies(each)), default=0),
        )
        legal = (each for each in baseline(view, me, random) if view.allows(each))
        return Proposal(next(legal, Pass(me.name)), me.name, known=view.fight)

    return play_out(fight, f"duel/{number}", policy).winner == side
