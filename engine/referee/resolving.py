"""Runs a command and all that follows from it, until the fight needs someone again."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.base.messages import Message, Text, msg, msgs
from engine.base.refusal import Refusal
from engine.dice.source import Chance
from engine.grid.board import Board
from engine.grid.cells import Cell, cell_name
from engine.grid.paths import Climb
from engine.kernel.command import Command, check_offered
from engine.kernel.play import Play, Rehearsed, Standing, Wait
from engine.kernel.steps import Step
from engine.model import fog, stats
from engine.model.abilities import Ability
from engine.model.actions import Attack
from engine.model.events import Event, Roll
from engine.model.state import GM, Fight
from engine.registry import rule_set
from engine.rules import ammunition, falling, victory, walking
from engine.rules.abilities import contests
from engine.rules.abilities.remarks import remarks_on
from engine.rules.commands.answers import Answer
from engine.rules.commands.attack import AttackStep, Launch
from engine.rules.effects import uses
from engine.rules.walking import Walk

LISTED = 12
"""The most choices that a refusal spells out."""


class Preview(NamedTuple):
    """What a command would do, up to its first roll."""

    cost: Text
    events: tuple[Event, ...]
    roll: Roll | None
    path: tuple[Cell, ...]
    after: Fight
    attack: Attack | None = None
    """The attack that the roll is for."""
    remarks: tuple[Text, ...] = ()
    targets: tuple[str, ...] = ()
    defence: str = ""
    """The choice with which the command meets that attack."""
    declared: Fight | None = None
    """The fight once an attack or an ability is paid for, with all its steps still to run."""
    ability: Ability | None = None
    """The one that it begins to use."""
    climbs: tuple[Climb, ...] = ()
    """Where its path changes height, or takes stairs."""

    def spoilt_since(self, old: "Preview") -> Message | None:
        """What differs from the preview that someone was aiming by, if anything that matters does."""

        def target(preview: Preview) -> object:
            return preview.attack and (preview.attack, preview.after.figures[preview.attack.target].at, preview.targets)

        differences = {
            msg("The round has changed while you were aiming."): self.after.round != old.after.round,
            msg("The cost has changed while you were aiming."): self.cost != old.cost,
            msg("The target has changed while you were aiming."): target(self) != target(old),
            msg("The way there has changed while you were aiming."): len(self.path) != len(old.path),
            msg("The roll has changed while you were aiming."): self.roll != old.roll,
        }
        return next((what for what, differs in differences.items() if differs), None)


def stage(fight: Fight, chance: Chance | None = None, standing: Standing | None = None) -> Play:
    return Play(fight, rule_set, chance, standing)


def _admit(play: Play, command: Command) -> None:
    check_offered(play, type(command))
    prompt = play.fight.prompt
    if prompt and not command.mid_prompt:
        who = play.named(prompt.who)
        if 0 < len(prompt.choices) <= LISTED:
            raise Refusal("The table is waiting for {who} to answer: {choices:or}.", who=who, choices=prompt.choices)
        raise Refusal("The table is waiting for {who} to answer.", who=who)


def resolve(play: Play, command: Command) -> None:
    first = play.fight
    _admit(play, command)
    command.run(play)
    if play.fight.running and not first.running:
        victory.begin(play)
    while run_steps(play) and play.fight.running:
        before = play.fight
        play.order.advance(play)
        if play.fight is before:
            victory.take_stock(play, first)
            _end_round(play)
            break
    if play.fight.memory:
        _look_around(play, first, play.fight.memory)


def _look_around(play: Play, before: Fight, memory: Board) -> None:
    """Under fog: remember what is in sight, and say who has come into view or gone from it."""
    fight = play.fight
    moved = fog.shifted(before, fight)
    ground = fight.board is not before.board or memory is not before.memory or fight.rules is not before.rules
    if not (moved or ground or len(fight.figures) != len(before.figures)):
        return
    if ground or any(
        each.hero or stats.LIGHT in each.stats or (each.size > 1 and fight.board.heights) for each in moved
    ):
        play.update(memory=fog.looked_around(fight, memory))
    if any(event.kind == "loaded" for event in play.events):
        return  # those of the next encounter only share their names with the last
    kept = fight.figures.keys() - {event.who for event in play.events if event.kind == "added"}
    stayed = [each for each in before.figures.values() if not each.hidden and each.id in kept]
    was = fog.in_view(before, stayed)
    now = fog.in_view(fight, (fight.figures[each.id] for each in stayed))
    for name in now:
        if name not in was:
            play.tell("spotted", name, at=cell_name(fight.figures[name].at))
    play.events += [
        Event("hidden", name, renamed=fight.named(name).renamed)
        for name in was
        if name not in now and not fight.figures[name].hidden
    ]


def run_steps(play: Play) -> bool:
    """Run steps until none is left, or one has to wait: then False."""
    falling.settle(play)
    while (before := play.fight).steps:
        step: Step = before.steps[0]  # type: ignore[assignment]
        told, drawn = len(play.events), play.chance.drawn if play.chance else {}
        play.keys, play.fight = [], replace(before, steps=before.steps[1:])
        try:
            for who in step.figures:
                if who not in before.figures:
                    break
            else:
                play.step = step
                step.run(play)
        except Wait as wait:
            play.fight = replace(before, prompt=wait.prompt, faces=play.fight.faces, answers=play.fight.answers)
            del play.events[told:]
            if play.chance:
                play.chance.drawn = drawn
            play.step = None
            return False
        play.step = None
        if play.fight.figures is not before.figures:
            falling.settle(play)
        if play.fight.answers or play.fight.prompt:
            prompt = play.fight.prompt
            answers = {key: answer for key, answer in play.fight.answers.items() if key not in play.keys}
            play.update(answers=answers, prompt=prompt if prompt and prompt.key not in play.keys else None)
    if play.fight.answers or play.fight.prompt:
        play.update(answers={}, prompt=None)
    uses.forget(play)
    return True


def _end_round(play: Play) -> None:
    """G4: say so when the round is over."""
    phase = "round" if play.order.acting(play) else "pause"
    if phase != play.fight.phase:
        if phase == "pause":
            play.tell("round.over", number=play.fight.round)
        play.update(phase=phase)


def rehearse(fight: Fight, command: Command, seat: str = GM) -> Preview:
    """Run the command's own code with every question declined, and stop short of any roll. May refuse."""
    play = stage(fight)
    play.seat = seat
    _admit(play, command)
    try:
        command.run(play)
    except Rehearsed as stop:
        return Preview(play.cost, _in_full(play), stop.plan, (), play.fight)
    walk = next((step for step in play.fight.steps if isinstance(step, Walk)), None)
    path, climbs = (walk.path, walking.climbs_on(fight, play.figure(walk.who), walk.path)) if walk else ((), ())
    attacks = [step.attack for step in play.fight.steps if isinstance(step, AttackStep)]
    attack = attacks[0] if attacks else None
    begun = next((step for step in play.fight.steps if isinstance(step, contests.Begin)), None)
    begun, declared = None if fight.prompt else begun, play.fork()
    roll = _first_roll(play)
    if begun and roll and isinstance(play.step, AttackStep) and play.step.attack.base:
        attack = play.step.attack
    remarks = tuple(_remarks(play, attack, roll)) if attack and roll else ()
    if climbs and not fight.prompt:
        remarks += tuple(walking.remarks_on(climbs))
    targets, defence = tuple(each.target for each in attacks), ""
    if begun:
        targets, remarks = begun.targets, (*remarks, *remarks_on(declared, begun.usage, begun.targets))
    if isinstance(command, Answer) and fight.prompt and fight.prompt.attack:
        attack, defence = replace(fight.prompt.attack, response=command.response(play)), command.choice(fight.prompt)
    paid = declared.fight if (begun or attacks) and not fight.prompt else None
    used = begun.usage.ability if begun else None
    return Preview(
        play.cost, _in_full(play), roll, path, play.fight, attack, remarks, targets, defence, paid, used, climbs
    )


def _first_roll(play: Play) -> Roll | None:
    """What a trait would roll for ahead of an attack is left out."""
    while True:
        try:
            run_steps(play)
        except Rehearsed as stop:
            if not any(isinstance(step, Launch) and step.warned for step in play.fight.steps):
                return stop.plan
        else:
            return None


def _remarks(play: Play, attack: Attack, plan: Roll) -> Iterator[Text]:
    yield from play.combat.remarks(play, attack, plan)
    if (mode := attack.mode) and mode.damage:
        yield msg("{amount:+} damage ({mode})", amount=mode.damage, mode=mode.name)
    if attack.weapon.ammo:
        left = ammunition.shots_left(play.figure(attack.who), attack.weapon)
        yield msgs("Leaves {count} shot", "Leaves {count} shots", left)
    for each in play.bonuses(play.figure(attack.who), "damage", attack):
        yield msg("{amount:+} damage ({trait})", amount=each.value, trait=each.reason)


def _in_full(play: Play) -> tuple[Event, ...]:
    """Whoever rehearses sees all of the fight that it runs on, and needs no glimpses."""
    return tuple(event for event in play.events if event.audience != "others")
