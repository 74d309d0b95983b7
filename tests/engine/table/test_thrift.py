"""The autopilot saves what an absent player would want to find again."""

import pytest

from engine.model import resources
from engine.table import Table
from tests.support import send

YARD = """
[rules]
preset = "plain"
hero_tokens = true
[map]
grid = "......"
[[figure]]
name = "Ann"
side = "heroes"
at = "A1"
stats = { initiative = 99, edge = 2, health = 30 }
weapons = [{ name = "gun", kind = "ranged", range = 9, ammo = 9, damage = "1d6" }]
resources = { mana = %s }
abilities = [{ name = "Zap", range = 9, %s, hit = "damage 9" }]
[[figure]]
name = "Orc"
side = "foes"
at = "B1"
stats = { health = 40 }
"""
MANA = "spend = { mana = 1 }"


def yard(folder, *lines, price=MANA, mana="5") -> Table:
    (path := folder / "yard.toml").write_text(YARD % (mana, price))
    send(table := Table.open(path, 1), *lines)
    return table


def played(table: Table) -> str:
    for _ in range(3):
        table.pilot.fly_on()
        table.send("next all")
    return "\n".join(entry.line.command for entry in table.history.done)


@pytest.mark.parametrize("price", [MANA, "uses = 2"])
def test_it_fights_for_one_who_is_away_without_what_lasts(tmp_path, price) -> None:
    done = played(table := yard(tmp_path, "start", "away Ann", price=price))
    ann = table.fight.figures["Ann"]
    assert "Ann: attack Orc" in done and "Zap" not in done
    assert (resources.own(ann), ann.values["edge"], table.fight.parts["hero_pool"].tokens) == ({"mana": 5}, 2, 1)


@pytest.mark.parametrize("lines", [("auto Ann",), ("away Ann", "auto heroes")])
def test_under_auto_it_spends_freely(tmp_path, lines) -> None:
    assert "use Zap" in played(yard(tmp_path, "start", *lines))


@pytest.mark.parametrize(("price", "mana"), [("spend = { ammo = 1 }", "5"), (MANA, "{ start = 2, grows = 1 }")])
def test_it_spends_what_comes_back(tmp_path, price, mana) -> None:
    assert "use Zap" in played(yard(tmp_path, "start", "away Ann", price=price, mana=mana))


@pytest.mark.parametrize(("blow", "tokens"), [(5, 2), (12, 0)])
def test_hero_tokens_go_only_to_a_heal_that_saves_the_hero(tmp_path, blow, tokens) -> None:
    table = yard(tmp_path, "start", "award", "next", "set Ann health 9", "away Ann", f"damage Ann {blow}")
    assert table.fight.prompt.kind == "damage"
    table.pilot.fly_on()
    assert (table.fight.parts["hero_pool"].tokens, table.fight.figures["Ann"].status) == (tokens, "ok")


def test_the_clock_plays_a_turn_as_thriftily(tmp_path) -> None:
    table = yard(tmp_path, "start", "clock turns 5")
    table.waits.screens["Ann"] += 1
    for _ in range(5):
        table.clock.tick()
    assert table.history.done[-1].line.command == "Ann: attack Orc with gun"
