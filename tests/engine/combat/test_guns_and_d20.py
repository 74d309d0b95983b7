"""Ammunition, modes and the preset d20: prices, odds, secrecy, the autopilot and the file."""

import re

import pytest
from icepool import d6, d20

from engine.autopilot import pilot
from engine.content import encounter, form, writer
from engine.dice.naturals import doubled, natural
from engine.kernel.syntax import write
from engine.model.seats import Seat
from engine.referee import seat_odds
from engine.referee.odds import Odds
from engine.registry import COMBATS, ORDERS, PRESETS, preset_of
from engine.table.session import LineSeat
from engine.table.table import Table
from engine.tools.simulation import play_out
from tests.engine.referee.test_odds import assert_same, pool
from tests.support import ROOT, send, table_of

RANGE = (ROOT / "tests/examples/guns.play").read_text(encoding="utf-8").partition("\n---\n")[0] + "\n"
D20 = RANGE.replace('"plain"', '"d20"')


def shown(table: Table, line: str) -> Odds:
    view = table.view()
    found = seat_odds.of_preview(view, view.preview(view.parse(line)))
    assert found
    return found


def advice(table: Table, who: str = "Ann") -> str:
    proposal = pilot.propose(table.fight, [who])
    assert proposal
    return write(proposal.command, table.fight).removeprefix(f"{who}: ")


@pytest.mark.parametrize("defence", [2, 12, 23, 40])
@pytest.mark.parametrize(("roll", "die"), [("1d20", d20), ("2d20kh1", d20.highest(2)), ("2d20kl1", d20.lowest(2))])
def test_N2_odds_agree_with_icepool(roll, die, defence: int) -> None:
    text = D20.replace('name = "pistol",', f'name = "pistol", roll = "1d6+{roll}",')
    table = table_of(text, f"stat Orc defence {defence}", "set Orc health 7", "start")
    rolls = die.map(lambda face: 2 if face == 20 else 0 if face == 1 else (d6 + face >= defence).if_else(1, 0))
    damage = rolls.map(lambda dice: dice @ d6 + 1 if dice else 0)
    assert_same(shown(table, "Ann: attack Orc with pistol"), damage, rolls.probability(">", 0), 7)


@pytest.mark.parametrize(("word", "die"), [("edge", d20.highest(2)), ("bane", d20.lowest(2))])
def test_N2_odds_with_an_edge_or_a_bane_agree_with_icepool(word: str, die) -> None:
    trait = f'[[trait]]\nname = "omen"\neveryone = true\nattack = "{word}"\n'
    table = table_of(D20 + trait, "set Orc health 7", "start")
    rolls = die.map(lambda face: 2 if face == 20 else int(face + 3 >= 12))
    damage = rolls.map(lambda dice: dice @ d6 + 1 if dice else 0)
    assert_same(shown(table, "Ann: attack Orc with pistol"), damage, rolls.probability(">", 0), 7)


def test_A10_odds_under_hits_agree_with_icepool() -> None:
    table = table_of(RANGE + 'combat = "hits"', "start", "Orc: always defence dodge")
    net = (pool(5) - pool(3)).clip(0)
    damage = net.map(lambda hits: (3 + hits + 2 - pool(7)).clip(0) if hits else 0)
    assert_same(shown(table, "Ann: attack Orc mode burst"), damage, net.probability(">", 0), 10)


@pytest.mark.parametrize("combat", COMBATS)
def test_A9_a_modes_defence_betters_the_odds(combat: str) -> None:
    table = table_of(RANGE + f'combat = "{combat}"', "start")
    assert shown(table, "Ann: attack Imp mode wide").mean > shown(table, "Ann: attack Imp with smg").mean


@pytest.mark.parametrize("order", ["turns", "points", "cards"])
def test_A9_a_modes_speed_prices_the_action(order: str) -> None:
    def cost(text: str, words: str) -> str:
        hands = ["deal Ann AS KS QS", "deal Orc 2C", "deal Imp 3C"] * (order == "cards")
        table = table_of(text + f'order = "{order}"', *hands, "start")
        while "Ann" not in table.view().acting:
            send(table, "next")
        return str(table.view().preview(table.view().parse(f"Ann: attack Orc {words}")).cost)

    slow = RANGE.replace('name = "smg",', 'name = "smg", speed = 2,')
    assert cost(RANGE.replace('name = "smg",', 'name = "smg", points = 1,'), "mode aimed") == cost(slow, "with smg")
    assert cost(RANGE, "mode aimed") == cost(slow, "with smg") != cost(RANGE, "with smg")


def test_A9_a_foes_ammunition_is_secret() -> None:
    tables = [table_of(RANGE.replace("damage = 1, ammo = 1", f"damage = 1, ammo = {n}"), "start") for n in (1, 9)]
    first, second = (LineSeat(table, viewer=Seat("Ann")).send("look Orc") for table in tables)
    assert first["ok"]
    assert first == second


@pytest.mark.parametrize(
    ("formula", "twice"),
    [("1d8+3", "2d8+3"), ("d6!*2 - 2D4", "2d6!*2 - 4D4"), ("2d6kh1", "(2d6kh1+2d6kh1)"), ("5", "5")],
)
def test_N2_doubles_the_dice_alone(formula: str, twice: str) -> None:
    assert doubled(formula) == twice


def test_N2_finds_the_d20_that_counts() -> None:
    assert [natural("1d4!+2d20kl1", (4, 1, 20, 7)), natural("3d6", (1, 1, 1)), natural("2d20", (20, 20))] == [7, 0, 0]


def test_T7_initiative_may_fall_to_0_and_below() -> None:
    text = D20.replace("initiative = 20", "dexterity = -3").replace("initiative = 10", "dexterity = -2")
    table = table_of(text.replace("initiative = 5", "dexterity = 1"), "Ann: dice 2", "Orc: dice 2", "Imp: dice 1")
    reply = LineSeat(table).send("start")
    assert [roll["total"] for roll in reply["rolls"]] == [-1, 0, 2]
    for who in ("Imp", "Orc", "Ann"):
        assert table.view().acting == (who,)
        send(table, f"{who}: pass")


def test_T7_a_squad_rolls_once_with_its_best_dexterity() -> None:
    text = D20.replace("stats = { initiative = 10", 'squad = "Gang"\nstats = { dexterity = -1')
    table = table_of(text.replace("stats = { initiative = 5", 'squad = "Gang"\nstats = { dexterity = 3'), "Imp: dice 5")
    assert [(roll["who"], roll["total"]) for roll in LineSeat(table).send("start")["rolls"]] == [("Imp", 8)]


def test_a_preset_sets_its_options_and_keeps_the_others() -> None:
    table = table_of(RANGE + 'diagonals = "euclid"', "rule preset d20")
    assert table.fight.rules.options == PRESETS["d20"].options | {"diagonals": "euclid"}
    assert form.rule_fields(table.view())[0].value == "d20"
    assert writer.rules_table(table.fight.rules) == {"preset": "d20", "diagonals": "euclid"}
    send(table, "rule naturals off")
    assert not preset_of(table.fight.rules)
    assert writer.rules_table(table.fight.rules) == {"preset": "d20", "naturals": False, "diagonals": "euclid"}
    assert encounter.read_rules(writer.rules_table(table.fight.rules)) == table.fight.rules
    send(table, "rule preset plain")
    assert table.fight.rules.options == {"diagonals": "euclid"}


def without_abilities(text: str) -> str:
    return text.replace("\nabilities = ", "\n# ")


def test_the_autopilot_picks_a_mode_and_reloads() -> None:
    text = without_abilities(RANGE).replace("ammo = 4", "ammo = 6").replace("attack = -2, damage = 2", "damage = 9")
    table = table_of(text.replace("shots = 3, damage", "shots = 6, damage"), "start")
    assert advice(table).endswith("with smg mode burst")
    send(table, "Ann: attack Orc mode burst", "Ann: pass", "Orc: pass", "Imp: pass", "next")
    assert advice(table) == "reload smg"


def test_the_autopilot_reloads_with_its_spare_simple_action() -> None:
    assert advice(table_of(without_abilities(D20), "start", "Ann: attack Orc with smg")) == "reload smg"


def test_the_autopilot_does_not_walk_into_an_opportunity_attack() -> None:
    table = table_of(D20, "place Ann B1", "start", "auto heroes", "pace approve")
    while "Ann" in table.view().acting:
        send(table, "approve")
    assert not table.fight.figures["Orc"].fired


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("combat", COMBATS)
def test_the_autopilot_wins_with_more_shots_than_its_guns_hold(order: str, combat: str) -> None:
    text = re.sub("(ammo|shots) = [0-9]", r"\1 = 1", RANGE).replace("skill = 4", "skill = 12")
    fight = table_of(
        text + f'order = "{order}"\ncombat = "{combat}"', "remove Imp", "edit Orc armour.protection 0"
    ).fight
    assert play_out(fight, "1").winner == "heroes"
