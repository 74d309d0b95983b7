"""Playing an encounter many times by autopilot, and summing up."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import sqrt
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.autopilot.pilot import Proposal, propose
from engine.base.messages import msg
from engine.base.refusal import Refusal, at, hint
from engine.base.text import excerpt, pick
from engine.content import encounter
from engine.content.editing import Amend, SetRule
from engine.dice.source import Chance
from engine.model.figure import Figure
from engine.model.state import GM, Fight
from engine.referee.resolving import resolve, stage
from engine.registry import all_stats, rule_set
from engine.rules.commands.answers import Answer
from engine.rules.commands.flow import Start
from engine.saves import codec
from engine.tools.scoring import Score, Witness

Decision = Proposal | None
Policy = Callable[[Fight, bool], Decision]
"""Gives the next move, or None at the end. It is told if its last move came to nothing."""
BATCH = 5


class Result(NamedTuple):
    winner: str
    rounds: int
    down: frozenset[str]
    dealt: Counter[str]
    taken: Counter[str]


def has_both_sides(figures: Iterable[Figure]) -> bool:
    return {"heroes", "foes"} <= {figure.side for figure in figures}


def autopilot(fight: Fight, stalled: bool) -> Decision:
    if (prompt := fight.prompt) and prompt.who == GM:
        return Proposal(Answer(GM, prompt.choices[-1:]))
    return propose(fight, fight.figures, stalled)


def play_out(fight: Fight, seed: str, policy: Policy = autopilot) -> Result:
    """With no GM to spring them, hidden figures are in from the start; and the board rolls every die."""
    figures = {
        name: replace(each, hidden=each.hidden and fight.running, dice="board") for name, each in fight.figures.items()
    }
    coming = tuple(replace(each, figure=replace(each.figure, hidden=False, dice="board")) for each in fight.coming)
    fight, counts, score = replace(fight, figures=figures, coming=coming, faces={}), dict[str, int](), Score()
    proposal = policy(fight, False) if fight.running else Proposal(Start())
    while proposal:
        chance = Chance(seed, counts)
        play = Witness(fight, rule_set, chance)
        play.unattended = frozenset([GM])
        proposal.prepare(play)
        try:
            resolve(play, proposal.command)
        except Refusal:
            if proposal.command == proposal.instead.command or not proposal.who:
                raise
            proposal = proposal.instead
            continue
        counts |= chance.drawn
        score.keep(play)
        stalled, fight = play.fight == fight, play.fight
        proposal = policy(fight, stalled)
    sides = fight.standing_sides
    winner = "undecided" if len(sides) > 1 else min(sides, default="nobody")
    return Result(winner, fight.round, frozenset(score.down), score.dealt, score.taken)


def _batch(state: bytes, seeds: list[str]) -> list[Result]:
    fight = codec.decode_fight(state)
    return [play_out(fight, seed) for seed in seeds]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(fight: Fight, fights: int, seed: str, jobs: int = 1) -> Iterator[Result]:
    """Each fight has a seed of its own and results come in order, so the number of cores changes nothing."""
    from concurrent.futures import ProcessPoolExecutor
    from functools import partial
    from signal import SIG_IGN, SIGINT, signal

    seeds = [f"{seed}/{number}" for number in range(fights)]
    if jobs == 1 or fights <= BATCH:
        yield from (play_out(fight, each) for each in seeds)
        return
    pool = ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN))
    try:
        batches = (seeds[first : first + BATCH] for first in range(0, fights, BATCH))
        for results in pool.map(partial(_batch, bytes(codec.encode(fight))), batches):
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def wilson(wins: int, fights: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z, share = 1.959964, wins / fights
    middle, spread = share + z * z / (2 * fights), z * sqrt(share * (1 - share) / fights + (z / (2 * fights)) ** 2)
    return max(0.0, (middle - spread) / (1 + z * z / fights)), min(1.0, (middle + spread) / (1 + z * z / fights))


def summary(fight: Fight, results: Iterable[Result]) -> dict[str, Any]:
    """What `simulate --json` prints. Its keys are promised."""
    results = list(results)
    count, wins = len(results), Counter(result.winner for result in results)
    wins["foes"] += wins["nobody"]  # the last two fell together, and the heroes are all down
    figures = {
        figure.name: {
            "side": figure.side,
            "down": sum(name in result.down for result in results) / count,
            "damage_dealt": sum(result.dealt[name] for result in results) / count,
            "damage_taken": sum(result.taken[name] for result in results) / count,
        }
        for name, figure in ((each.id, each) for each in fight.cast)
    }
    return {
        "fights": count,
        "wins": {side: wins[side] for side in ("heroes", "foes", "undecided")},
        "heroes_win": wins["heroes"] / count,
        "heroes_win_interval": list(wilson(wins["heroes"], count)),
        "mean_rounds": sum(result.rounds for result in results) / count,
        "rounds": {str(rounds): n for rounds, n in sorted(Counter(result.rounds for result in results).items())},
        "figures": figures,
    }


def varied(fight: Fight, setting: str) -> Fight:
    """The fight with KEY=VALUE applied: a key of [rules], or NAME.KEY or SIDE.KEY for a stat or any key of a figure."""
    key, equals, value = (part.strip() for part in setting.partition("="))
    play, key = stage(fight), key.removeprefix("rules.")
    with at(f"--set {excerpt(setting)}"):
        if not equals or not value:
            raise Refusal("write KEY=VALUE, such as {examples:or}.", examples=("penalty_tokens=false", "foes.body=4"))
        if key.lower() in encounter.rule_keys():
            resolve(play, SetRule(key.lower(), value))
            return play.fight
        whom, dot, path = key.partition(".")
        if not dot and key.lower() not in all_stats():
            known = *encounter.rule_keys(), *all_stats()
            raise Refusal("there is no such option or stat. {hint}", hint=hint(key, known))
        whom = pick(whom, (*fight.names, "heroes", "foes"), msg("figure or side")) if dot else ""
        path = (path or key).lower()
        for figure in fight.figures.values():
            if whom in ("", figure.name, figure.side):
                resolve(play, Amend(figure.id, f"stats.{path}" if path in all_stats() else path, value))
    return play.fight
