"""The autopilot with abilities: a small scene for each behaviour, and whole fights."""

import pytest
from msgspec.structs import replace

from engine.autopilot import pilot
from engine.kernel.syntax import write
from engine.table.table import Table
from engine.tools import simulation
from tests.support import casters, duel, send, table_of
from tests.support.player import rule_sets

SWORD = 'weapons = [{ name = "sword", kind = "melee", skill = 6, damage = 5 }]'
ZAP = '{ name = "Zap", range = 12, hit = "damage 3" }'
BOOK = """
[[trait]]\nname = "fire"\non = "round start"\ndo = "damage 4"
[[trait]]\nname = "spikes"\non = "enter"\ndo = "damage 6"
[[trait]]\nname = "keen"\nattack = "edge"
[[trait]]\nname = "numb"\nforbid = ["attack"]
[[trait]]\nname = "pretty"\ntext = "It does nothing."
[[reserve]]\nname = "Wolf"\nweapons = [{ name = "bite", kind = "melee", damage = 4, skill = 9 }]
"""


def scene(
    abilities: str, others: str = "Orc F3", *lines: str, ann: str = "", rules: str = "", more: str = "", at: str = "B3"
) -> Table:
    """Ann goes first, on an open floor of 14 by 5. Bob and Cid are her friends; all but she have swords."""
    grid = "..............\n" * 5
    text = f'[rules]\npreset = "plain"\n{rules}\n[map]\ngrid = """\n{grid}"""\n{BOOK}{more}\n'
    text += f'[[figure]]\nname = "Ann"\nside = "heroes"\nat = "{at}"\nabilities = [{abilities}]\n{ann}\n'
    text += "stats = { initiative = 90, health = 12 }\n"
    for name, cell in (each.split() for each in others.split(",")):
        side = "heroes" if name in ("Bob", "Cid") else "foes"
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{cell}"\n{SWORD}\nstats = {{ health = 12 }}\n'
    return table_of(text, "start", *lines)


def move(table: Table, who: str = "Ann") -> tuple[str, str]:
    """The autopilot's next move, which is then made, and its reason."""
    proposal = pilot.propose(table.fight, [who])
    assert proposal
    line = write(proposal.command, table.fight)
    send(table, line)
    return line.removeprefix(f"{who}: "), str(proposal.reason).removeprefix("{who} ")


def turn(table: Table, who: str = "Ann") -> list[str]:
    moves = []
    while pilot.propose(table.fight, [who]):
        moves.append(move(table, who)[0])
        assert len(moves) < 12
    return moves


def health(table: Table, *names: str) -> list[int]:
    return [table.fight.figures[name].values["health"] for name in names]


def test_it_takes_the_better_ability_and_the_weaker_target() -> None:
    table = scene(f'{ZAP}, {{ name = "Blast", range = 12, hit = "damage 5" }}', "Orc K3, Imp L4", "damage Imp 8")
    assert move(table) == ("use Blast on Imp", "finds this attack worth the most")


def test_it_takes_as_many_targets_as_it_may() -> None:
    table = scene('{ name = "Fork", range = 12, targets = 3, hit = "damage 3" }', "Orc K3, Imp L4, Bob C3")
    turn(table)
    assert health(table, "Orc", "Imp", "Bob", "Ann") == [9, 9, 12, 12]


def test_it_walks_to_touch() -> None:
    table = scene('{ name = "Touch", hit = "damage 4" }')
    assert move(table)[1] == "closes in"
    assert move(table)[0] == "use Touch on Orc"


@pytest.mark.parametrize(
    "area", ["size = 1", 'shape = "cube", size = 3', 'shape = "cone", size = 3', 'shape = "line", size = 4']
)
def test_an_area_takes_in_enemies_and_spares_friends(area: str) -> None:
    table = scene(f'{{ name = "Boom", range = 8, area = {{ {area} }}, hit = "damage 4" }}', "Orc F3, Imp G3, Bob E3")
    turn(table)
    assert health(table, "Orc", "Imp", "Bob", "Ann") == [8, 8, 12, 12]


def test_it_walks_among_enemies_for_an_area_around_it() -> None:
    table = scene('{ name = "Whirl", area = { shape = "around" }, hit = "damage 4" }', "Orc F2, Imp F4")
    turn(table)
    assert health(table, "Orc", "Imp") == [8, 8]


@pytest.mark.parametrize(
    ("wound", "chosen"), [(0, "Zap on Orc"), (2, "Zap on Orc"), (9, "Mend on Bob"), (12, "Mend on Bob")]
)
def test_it_heals_those_who_need_it(wound: int, chosen: str) -> None:
    lines = [f"damage Bob {wound}"] * bool(wound)
    table = scene(f'{ZAP}, {{ name = "Mend", range = 12, hit = "heal 5" }}', "Orc M3, Bob C3", *lines)
    assert move(table)[0] == f"use {chosen}"


def test_a_healer_goes_to_a_friend_who_is_far_off() -> None:
    table = scene('{ name = "Mend", hit = "heal 5" }', "Orc N1, Bob M5", "damage Bob 9")
    assert move(table)[1] == "goes to help a friend"


@pytest.mark.parametrize(
    ("effect", "whom", "reason"),
    [
        ("condition keen", "Bob", "strengthens its side"),
        ("condition numb", "Orc", "weakens the enemy"),
        ("condition prone", "Orc", "weakens the enemy"),
        ("zone fire", "Orc", "turns the ground to its advantage"),
    ],
)
def test_a_condition_or_a_zone_is_worth_what_its_trait_does_and_only_once(effect: str, whom: str, reason: str) -> None:
    ability = f'{{ name = "Word", range = 12, hit = "{effect}" }}'
    assert move(scene(ability, "Orc M3, Bob C3")) == (f"use Word on {whom}", reason)
    assert not move(scene(ability, "Orc M3, Bob C3", f'apply "{effect}" to {whom}'))[0].startswith("use")


def test_it_has_no_use_for_what_does_nothing() -> None:
    assert not move(scene('{ name = "Word", range = 12, hit = "condition pretty" }'))[0].startswith("use")


def test_it_cures_a_friend_and_not_an_enemy() -> None:
    lines = "condition Bob fire", "condition Orc fire"
    assert (
        move(scene('{ name = "Douse", range = 12, hit = "cure fire" }', "Orc F3, Bob G5", *lines))[0]
        == "use Douse on Bob"
    )


def test_it_shields_the_one_in_danger_and_does_not_top_up() -> None:
    ability = '{ name = "Ward", range = 12, hit = "shield 5" }'
    assert move(scene(ability, "Orc M3, Bob L3")) == ("use Ward on Bob", "wards off harm")
    assert move(scene(ability, "Orc M3, Bob L3", 'apply "shield 4" to Bob'))[0] == "use Ward on Ann"


def test_it_pushes_into_a_wall() -> None:
    table = scene('{ name = "Shove", hit = "push 3" }', "Orc D1", rules='combat = "power"')
    before = table.fight.figures["Orc"].values["stamina"]
    turn(table)
    assert table.fight.figures["Orc"].values["stamina"] == before - 5


def with_zone(table: Table, trait: str, *cells: str) -> Table:
    for cell in cells:
        home = table.fight.figures["Orc"].at
        send(table, f"place Orc {cell}", f'apply "zone {trait}" to Orc', f"place Orc {chr(65 + home[0])}{home[1] + 1}")
    return table


@pytest.mark.parametrize("effect", ["push 1", "slide 2"])
def test_it_moves_an_enemy_into_a_zone(effect: str) -> None:
    table = with_zone(scene(f'{{ name = "Shove", hit = "{effect}" }}', "Orc D3"), "spikes", "D4")
    turn(table)
    assert health(table, "Orc", "Ann") == [6, 12]


def test_it_walks_round_a_harmful_zone() -> None:
    table = with_zone(scene("", "Orc M3", ann=SWORD), "spikes", "D2", "D3", "D4", "D1")
    for _ in range(4):
        turn(table)
        send(table, "Orc: pass", "next")
    assert table.fight.figures["Ann"].at[0] > 4 and health(table, "Ann") == [12]


@pytest.mark.parametrize("abilities", [ZAP, ""])
def test_it_leaves_a_harmful_zone(abilities: str) -> None:
    assert move(scene(abilities, "Orc M3", 'apply "zone fire" to Ann'))[1] == "makes for safer ground"


def test_it_summons_beside_the_enemy() -> None:
    table = scene('{ name = "Call", range = 5, hit = "summon Wolf" }', "Orc H3")
    assert move(table) == ("use Call at G3", "calls for help")


def test_it_uses_a_free_ability_first_and_once_a_turn() -> None:
    table = scene(f'{ZAP}, {{ name = "Spark", cost = "free", range = 12, hit = "damage 1" }}', "Orc M3")
    for _ in range(2):
        assert turn(table)[:2] == ["use Spark on Orc", "use Zap on Orc"]
        send(table, "Orc: pass", "next")
    assert health(table, "Orc") == [4]


def test_it_spends_the_resources_of_its_side_as_far_as_they_go() -> None:
    surge = '{ name = "Surge", range = 12, dial = { name = "n", to = 30 }, spend.fury = "n", hit = "damage 2 * n" }'
    table = scene(f"{ZAP}, {surge}", "Orc M3", more="[shared.heroes]\nfury = 4")
    assert move(table)[0] == "use Surge on Orc n 4"
    turn(table)
    send(table, "Orc: pass", "next")
    assert move(table)[0] == "use Zap on Orc"


def test_it_gathers_a_resource_that_it_lacks() -> None:
    abilities = '{ name = "Bolt", range = 12, spend.mana = 2, hit = "damage 5" }, '
    abilities += '{ name = "Muse", range = 0, hit = "gain mana 2" }'
    assert move(scene(abilities, "Orc M3", ann="resources.mana = { start = 0, max = 9 }"))[0] == "use Muse on Ann"


@pytest.mark.parametrize(("wound", "chosen"), [(0, "use Bolt on Orc force 6"), (10, "use Bolt on Orc force 4")])
def test_it_sets_the_dial_by_the_drain(wound: int, chosen: str) -> None:
    bolt = '{ name = "Bolt", range = 12, dial = { name = "force", to = 6 }, '
    bolt += 'hit = "damage force", after = "damage force - 4" }'
    assert move(scene(bolt, "Orc M3", *[f"damage Ann {wound}"] * bool(wound)))[0] == chosen


@pytest.mark.parametrize(
    ("after", "trait"),
    [("damage 1d12", ""), ("damage 1", 'traits = [{ name = "frail", on = "hurt", do = "damage 20" }]')],
)
def test_it_does_not_knock_itself_out(after: str, trait: str) -> None:
    nova = f'{{ name = "Nova", range = 12, targets = 3, hit = "damage 30", after = "{after}" }}'
    assert move(scene(f"{ZAP}, {nova}", "Orc M3, Imp M4, Rat M5", ann=trait))[0].startswith("use Zap")


@pytest.mark.parametrize(
    ("effects", "answer"), [(("soften 1", "soften 5"), "R1"), (("damage 2", "condition fire"), "no")]
)
def test_it_picks_the_best_reaction_or_none(effects: tuple[str, ...], answer: str) -> None:
    abilities = (
        f'{{ name = "R{n}", cost = "reaction", when = "blow", range = 0, hit = "{each}" }}'
        for n, each in enumerate(effects)
    )
    assert move(scene(", ".join(abilities), "Orc C3", 'apply "damage 6" to Ann by Orc'))[0] == f"answer {answer}"


@pytest.mark.parametrize(("by", "answer"), [("Orc", "Rebuke"), ("Bob", "no")])
def test_it_strikes_back_only_at_an_enemy(by: str, answer: str) -> None:
    rebuke = '{ name = "Rebuke", cost = "reaction", when = "hurt", range = 5, hit = "damage 3" }'
    assert move(scene(rebuke, "Orc C3, Bob B4", f'apply "damage 2" to Ann by {by}'))[0] == f"answer {answer}"


def test_a_shooter_steps_out_of_contact() -> None:
    table = scene(ZAP, "Orc C3", 'apply "step 1" to Ann')
    assert move(table)[0] in ("answer A2", "answer A3", "answer A4")


def test_it_weighs_the_effects_of_a_weapon() -> None:
    weapons = 'weapons = [{ name = "rod", damage = 3 }, { name = "sting", damage = 3, hit = "condition numb" }]'
    assert move(scene("", "Orc C3", ann=weapons))[0] == "attack Orc with sting"


def test_one_who_is_adjacent_does_not_close_in() -> None:
    table = scene("", "Orc C3, Imp F3", "damage Imp 11", ann=SWORD)
    assert move(table)[1] == "turns to another enemy"


def test_it_does_not_know_what_an_enemy_is_immune_to() -> None:
    fight = scene(f'{ZAP}, {{ name = "Burn", range = 12, hit = "damage 4 flame" }}', "Orc M3").fight
    proof = replace(fight, figures=fight.figures | {"Orc": replace(fight.figures["Orc"], immune={"flame": "all"})})
    plain, guarded = pilot.propose(fight, ["Ann"]), pilot.propose(proof, ["Ann"])
    assert plain and guarded and plain.command == guarded.command


@pytest.mark.parametrize("effect", ["damage 12", "condition fire", "zone fire", "summon Wolf"])
def test_the_report_credits_all_the_damage_that_a_caster_causes(effect: str) -> None:
    fight = scene(f'{{ name = "Word", range = 12, hit = "{effect}", after = "damage 1" }}', "Orc M3").fight
    fight = replace(
        fight, figures=fight.figures | {"Orc": replace(fight.figures["Orc"], weapons=(), stats={"walk": 0})}
    )
    figures = simulation.summary(fight, simulation.simulate(fight, 1, "1"))["figures"]
    assert figures.keys() == {"Ann", "Orc"} and figures["Ann"]["damage_taken"] > 0
    assert figures["Ann"]["damage_dealt"] == figures["Orc"]["damage_taken"] >= 12 and not figures["Orc"]["damage_dealt"]


def test_healers_who_could_go_on_for_ever_come_to_an_end() -> None:
    text, combat = casters.arena('preset = "plain"')
    abilities = f'{ZAP}, {{ name = "Mend", range = 0, cost = "free", hit = "heal 20" }}'
    text += casters.figure("Ann", "heroes", "B4", combat, abilities) + casters.figure(
        "Orc", "foes", "M4", combat, abilities
    )
    assert simulation.play_out(table_of(text).fight, "1").winner != "undecided"


@pytest.mark.parametrize("rules", rule_sets())
def test_casters_without_weapons_end_their_fight(rules: str) -> None:
    """The whole of their books is left to tests.bench.strength."""
    text, combat = casters.arena(rule_sets()[rules])
    abilities = """{ name = "Bolt", range = 6, roll = "magic", hit = "damage 6 + hits", after = "damage 1 stun" },
        { name = "Mend", range = 0, spend.mana = 2, hit = "heal 1d6" },
        { name = "Ward", cost = "reaction", when = "blow", range = 0, spend.mana = 1, hit = "soften 3" }"""
    for name, side, at in (("Ann", "heroes", "B4"), ("Orc", "foes", "M4")):
        text += casters.figure(name, side, at, combat, abilities, armed=False)
    result = simulation.play_out(table_of(text).fight, "1")
    assert result.winner != "undecided" and result.dealt["Ann"] + result.dealt["Orc"] > 0


def test_it_beats_play_that_ignores_abilities() -> None:
    """A small sample of what tests.bench.strength measures."""
    fights = [casters.skirmish(f'preset = "{preset}"') for preset in (*duel.PRESETS, "plain")]
    assert sum(duel.autopilot_wins(fight, casters.without_abilities, n) for n, fight in enumerate(fights)) >= 3


@pytest.mark.parametrize("combat", ["hits", "grit", "power", "target"])
@pytest.mark.parametrize(("shots", "chosen"), [(3, True), (30, False)])
def test_it_picks_a_fire_mode_that_is_worth_its_shots(combat: str, shots: int, chosen: bool) -> None:
    mode = f'{{ name = "burst", shots = {shots}, damage = {2 if chosen else 0} }}'
    gun = f'weapons = [{{ name = "smg", skill = 6, damage = 3, range = 20, ammo = 30, modes = [{mode}] }}]'
    table = scene("", "Orc N3", ann=gun, rules=f'combat = "{combat}"')
    [attack] = [line for line in turn(table) if line.startswith("attack")]
    assert ("mode burst" in attack) == chosen
