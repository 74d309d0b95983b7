"""The odds of abilities against icepool, against the engine's own dice, and against what a player may know."""

from collections import Counter
from math import sqrt
from random import Random

import pytest
from icepool import d6, d20
from msgspec.structs import replace

from engine.commands.piloting import Foresee
from engine.dice.source import Chance
from engine.model.actions import Attack
from engine.model.seats import Seat
from engine.referee.odds import odds
from engine.referee.outlook import Outlook, foresee, outlook_of
from engine.referee.resolving import run_steps, stage
from engine.registry import PRESETS
from engine.rules import harm
from engine.rules.commands.attack import Strike
from engine.table.table import Table
from tests.support import send, table_of

COMBATS = ("hits", "grit", "power", "target")
ARENA = """[rules]
preset = "plain"
combat = "{combat}"
{rules}
[map]
grid = '''
.....#
......
'''
[[trait]]
name = "thorns"
on = "hurt"
do = "target damage 1"
[[figure]]
name = "Ann"
side = "heroes"
at = "A1"
stats = {{ initiative = 40, health = 9, stamina = 9 }}
skills = {{ magic = 4 }}
resources = {{ mana = {{ start = 2, max = 9 }} }}
weapons = [{{ name = "bow", kind = "ranged", damage = 3, type = "fire", hit = "if fails(2, 2): condition lit" }}]
abilities = [{{ name = "Zap", range = 9, {ability} }}]
[[figure]]
name = "Orc"
side = "foes"
at = "C1"
stats = {{ initiative = 1, health = 8, stamina = 8, willpower = 2 }}
armour = {{ protection = 1 }}
{orc}
[[figure]]
name = "Imp"
side = "foes"
at = "D1"
stats = {{ initiative = 1, health = 8, stamina = 8 }}
{imp}
"""
PLAYER = Seat("Ann")
MINION = 'squad = "Mob"\nminion = true'


def arena(combat: str, ability: str, orc: str = "", imp: str = "", rules: str = "") -> Table:
    return table_of(ARENA.format(combat=combat, ability=ability, orc=orc, imp=imp, rules=rules), "start")


def shown(table: Table, line: str = "use Zap on Orc") -> Outlook:
    view = table.view()
    found = outlook_of(view, view.preview(view.parse(f"Ann: {line}")))
    assert found
    return found


def assert_as_rolled(table: Table, line: str, runs: int = 300) -> None:
    """Each amount of damage, drop, condition and cell, for every figure, within 4.5 standard errors."""
    found, command, counts = shown(table, line), table.view().parse(f"Ann: {line}"), Counter()
    assert found.exact and found.user
    for seed in range(runs):
        play = stage(table.fight, Chance(str(seed)))
        play.unattended = frozenset(play.fight.figures)
        command.run(play)
        assert run_steps(play)
        for who, figure in play.fight.figures.items():
            blows = [event.secrets["amount"] for event in play.events if (event.kind, event.who) == ("damage", who)]
            counts[who, "damage", sum(blows)] += 1
            counts[who, "drop"] += harm.status_of(play, figure) not in ("ok", "dying")
            counts[who, "at", figure.at] += 1
            counts.update({(who, "has", each.label) for each in figure.conditions})
    expected = Counter()
    for who, figure in table.fight.figures.items():
        expected[who, "at", figure.at] = expected[who, "damage", 0] = 1
    for fate in found.fates:
        expected[fate.who, "drop"] = fate.drop
        for amount, chance in enumerate(fate.damage):
            expected[fate.who, "damage", amount] = chance
        expected.update({(fate.who, "has", label): chance for label, chance in fate.conditions.items()})
        for shove in fate.shoves:
            expected[fate.who, "at", shove.to] += shove.chance
            expected[fate.who, "at", table.fight.figures[fate.who].at] -= shove.chance
    for key in {*expected, *counts}:
        chance = min(1, max(0, expected[key]))
        slack = 4.5 * sqrt(runs * chance * (1 - chance)) + 2 * (1e-9 < chance < 1 - 1e-9) + 1e-3
        assert abs(counts[key] - runs * chance) <= slack, key


def generated(random: Random) -> str:
    def effects() -> str:
        amounts = ["2", "1d4", "hits + 2", "1d3 + hits", "4 - pool(2)"]
        verbs = ["damage {}", "damage {} fire", "damage {} stun resisted", "push {}", "pull {}", "shield {}"]
        verbs += ["condition dazed", "self damage 1", "heal {}"]
        tests = ["", "", "", "if hits > 1: ", "if fails(2, 2): ", "if target is dazed: ", "if 1d2 = 1: "]
        return "; ".join(random.choice(tests) + random.choice(verbs).format(random.choice(amounts)) for _ in range(2))

    contests = ['roll = "magic"', 'roll = "magic", versus = "willpower"', 'roll = 3, versus = "none"', "uses = 1"]
    keys = [random.choice([*contests, 'save = { roll = "willpower", needs = 2 }']), f'hit = "{effects()}"']
    keys += random.sample(['miss = "half"', 'after = "damage hits"', 'tiers = ["damage 1", "push 1", "damage 3"]'], 1)
    return ", ".join(keys)


@pytest.mark.parametrize("combat", COMBATS)
@pytest.mark.parametrize("seed", range(6))
def test_generated_abilities_fall_as_foreseen(combat: str, seed: int) -> None:
    random = Random(f"{combat} {seed}")
    orc = random.choice(["", "weak = { fire = 2 }", 'immune = { any = "half" }', 'traits = ["thorns"]', MINION])
    assert_as_rolled(arena(combat, generated(random), orc, MINION), "use Zap on Orc")


@pytest.mark.parametrize("combat", COMBATS)
@pytest.mark.parametrize(
    ("ability", "both"),
    [
        ('save = { roll = 2, needs = 9 }, hit = "damage 2d4 fire", miss = "half"', MINION),
        ('roll = 3, versus = 1, hit = "damage 1d2", after = "damage 2 * hits"', ""),
        ('roll = 3, hit = "damage 3; push 2"', ""),
        ('roll = 4, hit = "damage 1d6 + hits resisted"', ""),
    ],
)
def test_areas_fall_as_foreseen(combat: str, ability: str, both: str) -> None:
    table = arena(combat, ability + ', area = { shape = "line", size = 4 }', both, both)
    assert_as_rolled(table, "use Zap at D1")


@pytest.mark.parametrize("combat", COMBATS)
def test_a_weapon_with_a_type_and_effects_falls_as_foreseen(combat: str) -> None:
    assert_as_rolled(arena(combat, 'hit = "heal 1"', 'weak = { fire = "double" }'), "attack Orc with bow")


def assert_damage(found: tuple[float, ...], die) -> None:
    assert found == pytest.approx([float(die.probability(n)) for n in range(len(found))], abs=1e-9)
    assert sum(found) == pytest.approx(1)


def test_a_spell_and_its_drain_against_icepool() -> None:
    spell = 'roll = "magic", versus = "willpower", hit = "damage 7 + hits stun", after = "damage 3 - pool(4) stun"'
    found, one = shown(arena("hits", spell)), d6.map(lambda face: int(face >= 5))
    damage = (4 @ one - 2 @ one).map(lambda net: 7 + net if net > 0 else 0)
    assert_damage(found.targets[0].damage, damage)
    assert found.targets[0].hit == pytest.approx(float(damage.probability(">", 0)))
    assert found.targets[0].drop == pytest.approx(float(damage.probability(">=", 9)))
    assert_damage(found.user.damage, (3 - 4 @ one).clip(0))


def test_a_save_for_half_through_an_immunity_against_icepool() -> None:
    spell = 'save = { roll = 2, needs = 13 }, hit = "damage 4d6 fire", miss = "half"'
    [orc] = shown(arena("target", spell, "immune = { fire = 3 }")).targets
    assert_damage(orc.damage, ((d20 + 2 >= 13).if_else((4 @ d6) // 2, 4 @ d6) - 3).clip(0))
    assert orc.outcomes == pytest.approx({"saved": 0.5, "hit": 0.5})


def test_a_natural_20_doubles_the_dice_against_icepool() -> None:
    [orc] = shown(arena("target", 'roll = 4, hit = "damage 1d6 + 1"', rules="naturals = true")).targets
    assert_damage(orc.damage, d20.map(lambda face: 2 @ d6 + 1 if face == 20 else d6 + 1 if face >= 6 else 0))


def test_a_natural_20_doubles_a_traits_dice_against_icepool() -> None:
    sneak = '[[trait]]\nname = "sneak"\neveryone = true\non = "hit"\ndo = "target damage 1d6"'
    table = arena("target", 'roll = 4, hit = "damage 3"', imp=sneak, rules="naturals = true")
    send(table, "edit Ann weapons.1.roll 1d20+4", "edit Ann weapons.1.hit default", "edit Ann weapons.1.type default")
    send(table, "stat Orc health 99", "heal Orc full")
    expected = d20.map(lambda face: 2 @ d6 + 3 if face == 20 else d6 + 3 if face >= 6 else 0)
    for line in ("use Zap on Orc", "attack Orc"):
        assert_damage(shown(table, line).targets[0].damage, expected)
        assert f"{float(expected.mean()):.1f}" in " ".join(said(table, line))


def test_each_tier_has_its_push_and_its_collision() -> None:
    found = shown(arena("power", 'roll = 0, tiers = ["", "push 1", "push 3"]'), "use Zap on Imp")
    [imp] = found.targets
    assert imp.outcomes == pytest.approx({"tier 1": 0.55, "tier 2": 0.35, "tier 3": 0.1})
    assert [each[:3] for each in imp.shoves] == [("tier 2", (4, 0), None), ("tier 3", (4, 0), "")]
    assert imp.mean == pytest.approx(0.4)


def said(table: Table, line: str, seat: Seat | None = None) -> list[str]:
    return Foresee(f"Ann: {line}").answer(table.view(seat) if seat else table.view())


def test_line_mode_says_it_all() -> None:
    hit = "damage 1d2 + 6; if fails(0, 9): condition dazed; push 1; self gain mana 2; self shield 3; gm It hums."
    table = arena("target", f'save = {{ roll = 0, needs = 11 }}, hit = "{hit}", after = "damage 1d2 * 6"')
    assert said(table, "use Zap on Orc")[-10:] == [
        "Outcome for Orc: saved 50%, hit 50%.",
        "Damage to Orc: 3.8 expected, 25% to drop.",
        "Amounts for Orc: none (50%), 7 (25%), 8 (25%).",
        "Conditions on Orc: dazed 20%.",
        "Moved: Orc ends at C1 and collides with Imp, 50% (hit).",
        "Cost to Ann: 7.5 damage expected, 50% to drop.",
        "Amounts for Ann: 3 (25%), 6 (25%), 9 (25%), 12 (25%).",
        "Shield for Ann: 1.5 more expected.",
        "Resources: Ann gains mana, 1.0 on average.",
        "Also, for the GM, 50%: It hums.",
    ]


def test_healing_stops_at_the_maximum_and_raises_the_fallen() -> None:
    table = arena("target", 'hit = "heal 1d4 * 3"')
    send(table, "damage Orc 8")
    [orc] = shown(table).targets
    assert (orc.healing, orc.rise, orc.drop) == pytest.approx(((3 + 6 + 8 + 8) / 4, 1, 0))


def test_a_minion_dies_of_its_fellows_wounds() -> None:
    found = shown(arena("target", 'hit = "damage 1d2 * 8"', MINION, MINION))
    assert [(each.who, each.drop) for each in (*found.targets, *found.others)] == [("Orc", 1), ("Imp", 0.5)]


@pytest.mark.parametrize("combat", COMBATS)
def test_the_odds_of_a_plain_attack_agree_through_a_weakness_and_a_shield(combat: str) -> None:
    table = arena(combat, 'hit = "heal 1"', "weak = { fire = 2 }")
    send(table, "set Orc shield 1")
    play, bow = stage(table.fight), replace(table.fight.figures["Ann"].weapons[0], hit="")
    play.change("Ann", weapons=(bow,))
    [orc] = foresee(play, Strike("Ann", "Orc")).targets
    plain = odds(play, Attack("Ann", "Orc", bow))
    assert (orc.hit, orc.mean, orc.drop) == pytest.approx(plain[:3], abs=1e-8)


@pytest.mark.parametrize("combat", COMBATS)
def test_a_player_learns_nothing_from_the_odds(combat: str) -> None:
    spell, secrets = 'roll = 4, hit = "damage 1d6 fire; push 1"', 'immune = { fire = "all" }\ntraits = ["thorns"]'
    plain, secret = arena(combat, spell), arena(combat, spell, secrets)
    assert said(plain, "use Zap on Orc") != said(secret, "use Zap on Orc")
    assert said(plain, "use Zap on Orc", PLAYER) == said(secret, "use Zap on Orc", PLAYER)
    assert any("ordinary stats" in line for line in said(secret, "use Zap on Orc", PLAYER))


def test_too_many_dice_are_given_up_on() -> None:
    table = arena("target", f'hit = "{"damage 20d20; heal 20d20; " * 4}"')
    assert said(table, "use Zap on Orc")[-1] == "There are too many dice to give the odds."


def test_targets_are_taken_singly_when_together_they_are_too_much() -> None:
    table = arena("target", 'targets = 2, roll = 0, hit = "damage 2d6; push 1"')
    command = table.view().parse("Ann: use Zap on Orc, Imp")
    whole, rough = (foresee(stage(table.fight), command, budget) for budget in (5000, 250))
    assert whole.exact and not rough.exact
    assert rough.targets[1].damage == pytest.approx(whole.targets[1].damage)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_verb_is_foreseen_under_every_preset(preset: str) -> None:
    hit = "slide 2; damage 2d6; lose cards 1; gain tokens 1; strike bow; self step 1; zone thorns; summon Rat"
    text = ARENA.format(combat="", ability=f'roll = 5, hit = "{hit}"', orc="", imp="", rules="")
    text = text.replace('"plain"\ncombat = ""', f'"{preset}"') + '[[reserve]]\nname = "Rat"\n'
    dealt = ["deal Ann RJ AS"] * (PRESETS[preset].order == "cards")
    table = table_of(text, *dealt, "start heroes" if preset == "heroic" else "start")
    found = shown(table)
    [orc] = found.targets
    assert [each[:2] for each in found.happenings] == [("zone", "thorns"), ("summon", "Rat")]
    assert [each.chance for each in found.happenings] == pytest.approx([orc.hit] * 2)
    assert (orc.slides[2], found.user.steps[1]) == pytest.approx((orc.hit, orc.hit))


def test_odds_draw_no_cards_for_a_hidden_figure_that_a_push_would_reveal() -> None:
    text = ARENA.format(combat="hits", ability='roll = 5, hit = "push 2"', orc="", imp="hidden = true", rules="")
    table = table_of(text.replace('"plain"', '"cards"'), "deal Ann RJ AS", "start")
    assert shown(table).targets[0].hit > 0
