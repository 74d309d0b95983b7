"""A roster that the first release imported still does, whatever its other columns hold."""

from pathlib import Path

import pytest

from engine import Refusal
from engine.content.importing import roster, sparing
from tests.engine.content.importing.test_figures import imported

WEAPONS = """name kind speed heft reach range weight tags skill damage ap stun bonus accuracy min_strength durability
    against guard stat tiers effect roll area"""
ARMOURS = "name protection durability penalty min_strength weight tags"
OTHERS = """side size hidden dice at count armour weapon against_dodge against_block guard_dodge guard_block
    effect_condition effect_resist effect_potency area_shape area_size wounds_physical wounds_stun body agility reaction
    strength intuition willpower dodge perception edge pain_tolerance load passes walk run initiative pain_threshold
    carry health stamina psyche constitution fortitude might reason presence recoveries defence"""
RELEASED = {*f"{WEAPONS} {ARMOURS} {OTHERS}".split()}
RELEASED |= {f"weapon_{key}" for key in WEAPONS.split()} | {f"armour_{key}" for key in ARMOURS.split()}


def test_every_later_column_is_spare() -> None:
    assert roster._columns().keys() - RELEASED == sparing.SPARE


@pytest.mark.parametrize("heading", [*sorted(sparing.SPARE), "Имя", "Размер", "koko"])
def test_prose_in_such_a_column_refuses_nothing(tmp_path: Path, heading: str) -> None:
    text = f"name,body,weapon,damage,{heading}\nJack,5,sabre,4,14 (+2) or so\nJack,,pistol,3,see page 7\n"
    fight, report = imported(tmp_path, text)
    jack = fight.figures["Jack"]
    assert (jack.stats["body"], [each.name for each in jack.weapons]) == (5, ["sabre", "pistol"])
    assert heading in "\n".join(map(str, report)) or heading in ("damage_type", "weapon_type")


def test_only_the_column_at_fault_is_dropped_and_its_line_is_named(tmp_path: Path) -> None:
    fight, report = imported(tmp_path, "name,ammo,weapon,damage,stability\nJack,30/30,pistol,4,2\n,full,,,\n")
    assert fight.figures["Jack"].stats["stability"] == 2
    assert sum("Dropped the column 'ammo': line 2" in str(line) for line in report) == 1


@pytest.mark.parametrize("text", ["name,body,ammo\nJack,big,lots\n", "Имя,Размер\nДжек,большой\n"])
def test_a_fault_in_a_main_column_is_refused(tmp_path: Path, text: str) -> None:
    with pytest.raises(Refusal, match="line 2"):
        imported(tmp_path, text)
