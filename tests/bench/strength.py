"""How well the autopilot plays, at full size: `python -m tests.bench.strength [PART…] [-n FIGHTS]`."""

import argparse
from collections.abc import Iterator
from itertools import product

from engine.base import library
from engine.content import encounter
from engine.tools import simulation
from tests.support import casters, duel
from tests.support.player import rule_sets

Row = tuple[str, int, int, str]
"""What was counted, how often it happened, in how many fights, and what it should come to."""


def _duels(baseline: duel.Baseline, fights: int, goal: str) -> Iterator[Row]:
    for preset, team in product(duel.PRESETS, duel.TEAMS):
        fight = duel.skirmish(f'preset = "{preset}"', duel.TEAMS[team])
        wins = sum(duel.autopilot_wins(fight, baseline, number) for number in range(fights))
        yield f"beats {baseline.__name__}: {preset}, {team}", wins, fights, goal


def random(fights: int = 50) -> Iterator[Row]:
    return _duels(duel.at_random, fights, "90% or more")


def walker(fights: int = 200) -> Iterator[Row]:
    return _duels(duel.walk_and_hit, fights, "60% or more")


def abilities(fights: int = 10) -> Iterator[Row]:
    for preset in (*duel.PRESETS, "plain"):
        fight = casters.skirmish(f'preset = "{preset}"')
        wins = sum(duel.autopilot_wins(fight, casters.without_abilities, number) for number in range(fights))
        yield f"beats itself without abilities: {preset}", wins, fights, "75% or more"


def stalemates(fights: int = 1) -> Iterator[Row]:
    armies = (casters.skirmish(rules, armed=False) for rules in rule_sets().values())
    winners = [result.winner for fight in armies for result in simulation.simulate(fight, fights, "1")]
    yield "undecided: casters without weapons", winners.count("undecided"), len(winners), "under 2%"


def undecided(fights: int = 20) -> Iterator[Row]:
    """The total, after a row for each rule combination that has any."""
    total = 0
    for name, rules in rule_sets().items():
        results = simulation.simulate(duel.skirmish(rules), fights, name)
        if count := sum(result.winner == "undecided" for result in results):
            total += count
            yield f"undecided: {name}", count, fights, "under 2%"
    yield f"undecided: all {len(rule_sets())} combinations", total, fights * len(rule_sets()), "under 2%"


def samples(fights: int = 200) -> Iterator[Row]:
    for name, path in library.samples().items():
        if path.suffix == ".toml":
            fight = encounter.load(path)
            report = simulation.summary(fight, simulation.simulate(fight, fights, "1"))
            label = f"heroes win {name}: {report['mean_rounds']:.1f} rounds, {report['wins']['undecided']} undecided"
            yield label, report["wins"]["heroes"], fights, "55 to 85%"


PARTS = {part.__name__: part for part in (random, walker, abilities, stalemates, undecided, samples)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("-n", type=int, help="fights for each row")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    print(f"{'':<52}{'count':>11}{'share':>8}  {'95% interval':<15}goal")
    for name in arguments.parts or PARTS:
        for label, count, fights, goal in PARTS[name](arguments.n) if arguments.n else PARTS[name]():
            interval = "{:.0%} to {:.0%}".format(*simulation.wilson(count, fights))
            print(f"{label:<52}{f'{count}/{fights}':>11}{count / fights:>8.1%}  {interval:<15}{goal}", flush=True)


if __name__ == "__main__":
    main()
