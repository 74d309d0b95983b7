"""What is left of an action once its target has died."""

import pytest

from engine.commands.piloting import Foresee
from engine.registry import COMBATS
from engine.table.table import Table
from tests.support import log_of, send, table_of

RAT = """[[figure]]
name = "{}"
side = "foes"
at = "{}"
squad = "Rats"
minion = true
stats = {{ health = 4, stamina = 4 }}
traits = [{{ name = "spite", on = "down", do = "gain malice 1" }}]
"""


def scene(ability: str, combat: str = "power") -> Table:
    text = f"""[rules]
preset = "plain"
combat = "{combat}"
[map]
grid = '''
......
......
'''
[shared.foes]
malice = {{ start = 0 }}
[[figure]]
name = "Mira"
side = "heroes"
at = "A1"
abilities = [{{ name = "Zap", range = 9, {ability} }}]
[[figure]]
name = "Thug"
side = "foes"
at = "D1"
resources = {{ mana = 3 }}
"""
    return table_of(text + "".join(RAT.format(*each) for each in (("Ash", "C1"), ("Bur", "C2"), ("Cob", "F2"))))


def preview(table: Table, line: str) -> list[str]:
    return Foresee(line).answer(table.view())


@pytest.mark.parametrize("combat", COMBATS)
def test_the_dead_take_no_more_of_the_hit_that_killed_them(combat: str) -> None:
    rest = "damage 1d4; if fails(body, 30): condition prone; condition dazed; shield 2; slide 1; gain surges 1"
    table = scene(f'hit = "damage 30; {rest}"', combat)
    assert not [line for line in preview(table, "Mira: use Zap on Ash") if line.startswith(("Cond", "Shield", "Moved"))]
    log = log_of(table, "Mira: use Zap on Ash")
    ash = table.fight.figures["Ash"]
    assert (ash.status, ash.conditions, ash.shield, table.fight.prompt) == ("dead", (), 0, None)
    assert sum("Ash takes" in line for line in log) == 1 and not any("save" in line for line in log)


def test_a_figure_that_is_only_down_takes_it_all() -> None:
    table = scene('hit = "damage 11; condition dazed; lose mana 1"', "hits")
    send(table, "Mira: use Zap on Thug")
    thug = table.fight.figures["Thug"]
    assert (thug.status, thug.has("dazed"), thug.resource("mana")) == ("down", True, 2)


def test_the_dead_keep_their_own_resources_and_still_change_their_sides() -> None:
    table = scene('hit = "damage 40; lose mana 1; gain malice 2"', "hits")
    send(table, "Mira: use Zap on Thug")
    assert (table.fight.figures["Thug"].resource("mana"), table.fight.shared_left["foes"]) == (3, {"malice": 2})


def test_a_body_that_is_pushed_hurts_only_whom_it_hits() -> None:
    log = log_of(scene('hit = "damage 4; push 2"'), "Mira: use Zap on Ash")
    assert log[-2:] == ["Ash slams into Thug.", "Thug takes 2 stamina damage (hurt)."]


def test_Q2_an_areas_blows_on_a_dead_minion_count_for_the_others() -> None:
    table = scene('area = { shape = "burst", size = 1 }, hit = "damage 4; damage 4; damage 4"')
    log = log_of(table, "Mira: use Zap at B2")
    assert log.index("Bur is dead.") < log.index("Bur takes 4 stamina damage.")


def test_Q2_a_target_that_died_of_anothers_wounds_is_neither_missed_nor_a_lost_action() -> None:
    table = scene('targets = 2, roll = 0, tiers = ["damage 1", "damage 1", "damage 8"]')
    assert "Outcome for Bur: dead already 10%, tier 1 55%, tier 2 35%." in preview(table, "Mira: use Zap on Ash, Bur")
    send(table, "Mira: dice 9 9")
    log = log_of(table, "Mira: use Zap on Ash, Bur")
    assert log[-1] == "Bur is dead already." and not any("lost" in line for line in log)


def test_E11_the_gm_is_told_why_nothing_happens() -> None:
    table = scene('hit = "damage 4"')
    send(table, "Mira: use Zap on Ash")
    assert log_of(table, 'apply "condition dazed" to Ash')[1:] == ["Ash is dead already."]


@pytest.mark.parametrize("hit", ["damage 4", "damage 1; gain malice 1"])
def test_a_preview_tells_once_what_a_side_gains(hit: str) -> None:
    lines = preview(scene(f'targets = 2, hit = "{hit}"'), "Mira: use Zap on Ash, Cob")
    assert [line for line in lines if line.startswith("Resources")] == [
        "Resources: the foes gain malice, 2.0 on average."
    ]


def test_a_preview_says_whose_the_save_is() -> None:
    table = scene('save = { roll = 2, needs = 12 }, hit = "damage 1"', "target")
    assert "Roll for Thug: 1d20 +2." in preview(table, "Mira: use Zap on Thug")
