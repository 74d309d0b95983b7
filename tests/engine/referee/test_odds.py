"""The odds against icepool, against the engine's own dice, and against what a player may know."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest
from icepool import Die, d6

from engine.dice import chances
from engine.dice.expression import parse_dice
from engine.dice.source import Chance
from engine.model.actions import Attack
from engine.model.seats import Seat
from engine.referee import seat_odds
from engine.referee.odds import Odds, odds
from engine.referee.resolving import stage
from engine.referee.view import staged
from engine.rules.commands.attack import Strike
from engine.table.table import Table
from tests.support import SKIRMISH, send, table_of

DEPTH = 16
"""How far icepool follows an exploding die: under 1e-12 is left."""
FIXED = """[rules]
preset = "plain"
combat = "{}"
[map]
grid = "..."
[[figure]]
name = "Ann"
side = "heroes"
at = "A1"
stats = {{ agility = 4, might = 2, edge = 2, initiative = 20 }}
weapons = [{{ name = "axe", kind = "melee", {} }}]
[[figure]]
name = "Orc"
side = "foes"
at = "B1"
stats = {{ body = 3, reaction = 3, dodge = 1, initiative = 1, {} }}
armour = {{ protection = {} }}
"""
ATTACKS = {
    "hits": ("skill = 5, damage = 7, ap = 1", "willpower = 3", 3),
    "grit": ("skill = 8, damage = 3", "health = 8, pain_threshold = 20", 1),
    "power": ("tiers = [3, 6, 9]", "stamina = 9", 0),
    "target": ('roll = "2d20kh1+3", damage = "2d6!+1"', "health = 10, defence = 15", 0),
}


def facing(combat: str) -> Table:
    return table_of(FIXED.format(combat, *ATTACKS[combat]), "start")


def shown(table: Table, edge: bool = False) -> Odds:
    found = seat_odds.of_preview(table.view(), table.view().preview(Strike("Ann", "Orc", extras=("edge",) * edge)))
    assert found
    return found


def pool(dice: int, needs: int = 5, explode: bool = False) -> Die:
    """A six is a hit, and with `explode` another die as well."""
    one = d6.map(lambda face: int(face >= needs))
    deeper = one
    for _ in range(DEPTH * explode):
        deeper = Die([*(int(face >= needs) for face in range(1, 6)), deeper + 1])
    return dice @ deeper


def assert_same(found: Odds, damage: Die, hit: Fraction | int, drops_from: int) -> None:
    amounts = range(max(len(found.damage), damage.max_outcome() + 1))
    mine = dict(enumerate(found.damage))
    assert max(abs(mine.get(amount, 0) - damage.probability(amount)) for amount in amounts) < 1e-9
    expected = hit, damage.mean(), damage.probability(">=", drops_from)
    assert found[:3] == pytest.approx([float(each) for each in expected], abs=1e-9)


@pytest.mark.parametrize("edge", [False, True])
def test_opposed_pools_and_resistance_equal_icepool(edge: bool) -> None:
    net, resisted = pool(9 + 2 * edge, explode=edge) - pool(4), pool(5)
    damage = net.map(lambda hits: (7 + hits - resisted).clip(0, None) if hits > 0 else 0)
    assert_same(shown(facing("hits"), edge), damage, net.probability(">", 0), 10)


def test_exploding_pools_equal_icepool() -> None:
    net = pool(8, 5, explode=True) - pool(4, 4, explode=True)
    assert_same(shown(facing("grit")), 3 * net.clip(0, None), net.probability(">", 0), 9)


@pytest.mark.parametrize("edges", [0, 1, 2])
def test_tiers_equal_icepool(edges: int) -> None:
    def damage(natural: int) -> int:
        total = natural + 4 + 2 * (edges == 1)
        return 9 if natural >= 19 else (3, 6, 9, 9)[(total >= 12) + (total >= 17) + (edges == 2)]

    table = facing("power")
    send(table, *["condition Orc prone"] * (edges == 2))
    assert_same(shown(table, edges > 0), (2 @ Die(range(1, 11))).map(damage), 1, 9)


def test_a_target_number_equals_icepool() -> None:
    hit = Die(range(1, 21)).highest(2) + 3 >= 15
    damage = hit.if_else(2 @ d6.explode(depth=DEPTH) + 1, 0)
    assert_same(shown(facing("target")), damage, hit.probability(True), 10)


def kept_after_exploding(dice: int, keep: int, lowest: bool) -> Die:
    """Each six is a die of its own in the pool."""
    sixes = dice @ Die([0] * 5 + [1]).explode([1], depth=DEPTH)
    rest = Die(range(1, 6)).pool(dice).expand()
    return (sixes.clip(None, keep).map(lambda n: rest.map(lambda faces: faces + (6,) * n, star=False))).map(
        lambda faces: sum(faces[:keep] if lowest else faces[-keep:]), star=False
    )


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6+3", 2 @ d6 + 3),
        ("1d4-2d6", Die(range(1, 5)) - 2 @ d6),
        ("4d6kh3", d6.highest(4, 3)),
        ("4d6dl1", d6.highest(4, 3)),
        ("5d6kl2", d6.lowest(5, 2)),
        ("8d6>=5", pool(8)),
        ("4d6<3", pool(4)),
        ("5d6kh2>=5", pool(5).clip(None, 2)),
        ("3d6!", 3 @ d6.explode(depth=DEPTH)),
        ("6d6!>=4", pool(6, 4, explode=True)),
        ("40d6kh20", d6.highest(40, 20)),
        ("30d6+10d8-12d6", 30 @ d6 + 10 @ Die(range(1, 9)) - 12 @ d6),
        ("5d6!kh4", kept_after_exploding(5, 4, lowest=False)),
        ("3d6!kh2", kept_after_exploding(3, 2, lowest=False)),
        ("3d6!kl2", kept_after_exploding(3, 2, lowest=True)),
    ],
)
def test_an_expression_equals_icepool(text: str, die: Die) -> None:
    spread = chances.spread(parse_dice(text))
    assert max(abs(spread.get(total, 0) - die.probability(total)) for total in {*spread, *die}) < 1e-9


@pytest.mark.parametrize("combat", ATTACKS)
def test_the_odds_agree_with_20000_resolutions(combat: str) -> None:
    table, trials = facing(combat), 20_000
    found, fight = shown(table), table.fight
    attack = Attack("Ann", "Orc", fight.figures["Ann"].weapons[0])
    declared = stage(fight, Chance("", {}))
    declared.combat.strike(declared, attack)
    while not any(event.roll for event in declared.events):  # up to the first roll, every resolution is the same
        ready, (step, *rest) = declared.fight, declared.fight.steps
        declared.update(steps=tuple(rest))
        step.run(declared)
    amounts, misses, drops = Counter[int](), 0, 0
    for trial in range(trials):
        play = stage(ready, Chance(str(trial), {}))
        while play.fight.steps:
            step, *rest = play.fight.steps
            play.update(steps=tuple(rest))
            step.run(play)
        amounts[sum(int(event.secrets["amount"]) for event in play.events if event.kind == "damage")] += 1
        misses += any(event.kind == "miss" for event in play.events)
        drops += not play.figure("Orc").active
    assert 0.05 < found.drop < 0.95
    counts = [(trials - misses, found.hit), (drops, found.drop), *((amounts[n], p) for n, p in enumerate(found.damage))]
    for count, chance in counts:
        assert abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + 2


@pytest.mark.parametrize("preset", ["house", "points", "heroic", "plain"])
def test_a_players_odds_do_not_change_with_a_foes_secrets(preset: str) -> None:
    def told(secrets: str, seat: str) -> list[str]:
        text = SKIRMISH.replace("stats = { reaction = 4, intuition = 4 }", secrets)
        table = table_of(f'{text}preset = "{preset}"', "stat Jack initiative 30")
        send(table, *["deal Jack RJ AS"] * (preset == "house"), "start heroes" if preset == "heroic" else "start")
        outcome = table.send("preview Jack: attack Old", Seat(seat))
        assert outcome
        return outcome.reply

    weak = "stats = { body = 1, reaction = 1, stamina = 5, health = 3, defence = 5 }"
    strong = "stats = { body = 9, reaction = 9, stamina = 50, health = 50, defence = 19 }\narmour = { protection = 2 }"
    assert told(weak, "Jack") == told(strong, "Jack")
    assert "ordinary stats" in " ".join(told(weak, "Jack"))
    assert told(weak, "GM") != told(strong, "GM")


def test_alternatives_stand_side_by_side() -> None:
    table = table_of(SKIRMISH, "deal Jack RJ AS", "start")
    aimed, hasted, clear, *_ = seat_odds.alternatives(table.view(), Strike("Jack", "Old Thug", "pistol"))
    assert str(hasted.label) == "hasted" and str(clear.label).startswith("from ")
    assert hasted.odds.hit < aimed.odds.hit < clear.odds.hit


def test_stepping_out_is_weighed_against_a_peek() -> None:
    table = table_of(SKIRMISH, "place Old F2", "deal Jack RJ AS", "start")
    ways = seat_odds.alternatives(table.view(), Strike("Jack", "Old Thug", "pistol"))
    found = {str(way.label): way.odds for way in ways}
    assert found["stepping out"].hit > found["as aimed"].hit


def test_a_defence_prompt_compares_its_choices() -> None:
    table = table_of(SKIRMISH, "deal Old RJ AS", "start", "Old: attack Jack")
    view = table.view(Seat("Jack"))
    found = seat_odds.defences(view)
    assert found["block"].hit < found["dodge"].hit < found["none"].hit
    assert view.fight.prompt and "+1 token" in str(view.fight.prompt.notes["dodge"])


def test_too_many_dice_give_no_odds() -> None:
    play = staged(facing("hits").view())
    assert odds(play, Attack("Ann", "Orc", play.figure("Ann").weapons[0], mod=500)) is None
