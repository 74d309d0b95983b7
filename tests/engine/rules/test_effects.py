"""What the worked examples can't show of section E: secrecy, seats, limits and geometry at large."""

from itertools import combinations, product
from random import Random

import pytest

from engine.base import limits
from engine.grid.board import Board
from engine.grid.field import field_of_view, holds
from engine.grid.paths import fits
from engine.grid.sight import sees
from engine.model import areas
from engine.model.abilities import Area
from engine.model.seats import Seat
from engine.table.table import Table
from tests.support import ROOT, log_of, refusal, send, table_of
from tests.support.player import rule_sets

ARENA = (ROOT / "tests/examples/effects.play").read_text(encoding="utf-8").split("\n---\n")[0] + "\n"


def choices(table: Table) -> tuple[str, ...]:
    assert table.fight.prompt
    return table.fight.prompt.choices


def test_E5_a_players_choice_of_cells_betrays_no_hidden_figure() -> None:
    near, far = (
        table_of(ARENA, f"place Ogre {at}", "hide Ogre", 'apply "slide 2" to Thug by Mira') for at in ("G1", "K5")
    )
    assert choices(near) == choices(far)
    send(near, "answer G2")
    assert near.fight.figures["Thug"].at == (5, 1) and not near.fight.figures["Ogre"].hidden


def test_E5_an_answer_is_never_taken_for_the_start_of_another_cell() -> None:
    table = table_of(ARENA, "resize 12 14", "place Thug E11", 'apply "slide 1" to Thug by Mira')
    assert "E1 is too far" in refusal(table, "answer E1")


def test_F4_real_dice_are_asked_for_once_and_each_roll_is_seen_before_the_next() -> None:
    table = table_of(ARENA + 'dice = "table"\n', 'apply "damage 1d6 + pool(1)" to heroes by Mira')
    assert log_of(table, "answer 4") == ["Mira rolls: 1d6 [4] total 4, entered by hand"]
    send(table, "answer 6", "answer 1")
    assert [table.fight.figures[who].values["health"] for who in ("Mira", "Jack")] == [15, 16]


def test_E8_a_summoned_figure_is_in_its_summoners_hands() -> None:
    table = table_of(ARENA, 'apply "summon Wolf; summon Wolf" to Mira')
    assert table.figures_of(Seat("Mira")) == ("Mira", "Wolf", "Wolf 2")


def test_E8_a_summons_with_no_room_is_told_and_the_rest_goes_on() -> None:
    table = table_of(ARENA)
    logs = [log_of(table, 'apply "summon Wolf; shield 1" to Jack') for _ in range(60)]
    assert logs[-1][1:] == ["Nothing is summoned: there is no room.", "Jack has a shield of 1."]


def test_E8_a_summoner_that_summons_itself_is_bounded() -> None:
    text = ARENA.replace(
        "stats = { health = 7 }", 'traits = [{ name = "spawn", on = "round start", do = "summon Wolf" }]'
    )
    table = table_of(text, "resize 40 40", "place Mira T20", 'apply "summon Wolf" to Mira', "start")
    while table.fight.round < 9:
        send(table, "next")
    assert sum(each.summoned for each in table.fight.figures.values()) == limits.SUMMONED


def test_effects_past_the_limit_are_skipped_and_the_next_action_runs(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(limits, "EFFECTS_RUN", 2)
    table = table_of(ARENA)
    assert "limit" in log_of(table, 'apply "damage 1; damage 1; damage 1; damage 1" to Thug')[-1]
    send(table, 'apply "damage 1" to Thug')
    assert table.fight.figures["Thug"].values["health"] == 27


def test_E10_players_learn_no_numbers_of_a_foe_and_nothing_meant_for_the_gm() -> None:
    line = """apply "shield 7; damage 17 cold; gain malice 1; gm the roof creaks" to Ogre"""
    assert log_of(table_of(ARENA), line)[-1] == "For the GM, from Ogre: the roof creaks"
    assert log_of(table_of(ARENA), line, "Mira") == [
        "Ogre has a shield.",
        "Ogre is weak against cold damage.",
        "Ogre's shield takes damage.",
        "Ogre takes damage (badly hurt).",
    ]


def test_E9_smoke_hides_a_foe_under_fog_and_stops_no_area() -> None:
    table = table_of(ARENA, "remove Jack", "fog on", 'apply "zone smoke" to Thug', "place Thug G2")
    known = table.view(Seat("Mira")).fight
    assert "Thug" not in known.figures and known.board.smoke == ((4, 1),)
    assert (6, 1) in areas.covered(table.fight, table.fight.figures["Mira"], Area("line", 6), (2, 1))


def test_E9_a_resized_map_keeps_the_zones_that_are_still_on_it() -> None:
    table = table_of(ARENA, 'apply "zone mud" to foes', "remove Ogre", "resize 7 6")
    assert table.fight.board.rough == ((4, 1), (6, 3), (6, 4))


def test_E9_the_field_of_view_agrees_with_sight_in_smoke() -> None:
    random, cells = Random(1), list(product(range(7), repeat=2))
    for _ in range(10):
        walls, smoke = dict.fromkeys(random.sample(cells, 5), "#"), random.sample(cells, 12)
        board = Board(("." * 7,) * 7).painted(walls).overlaid((), smoke)
        for eye, cell in product([(x, y) for x, y in cells if (x, y) not in walls], cells):
            assert holds(field_of_view(board, eye), cell) == sees(board, eye, cell)


@pytest.mark.parametrize("rules", list(rule_sets().values())[::5])
def test_no_effects_ever_put_two_active_figures_on_a_cell(rules: str) -> None:
    table, random = table_of(ARENA + rules, "fog on", "start"), Random(rules)
    effects = (
        "push 1d6",
        "pull 4",
        "slide 3",
        "step 3",
        "summon Wolf",
        "damage 3d6 resisted",
        "heal 20",
        "zone spikes",
    )
    effects += ("zone smoke rounds 1", "if fails(body, 2): lose cards 1", "gain tokens pool(3)", "self shield 2")
    for _ in range(40):
        user, target = (random.choice(list(table.fight.names)) for _ in range(2))
        if table.fight.prompt:
            send(table, f"answer {random.choice(choices(table))}")
        elif random.random() < 0.2:
            send(table, random.choice(("next all", "next all", "undo")) if table.fight.running else "start")
        else:
            send(table, f'apply "{"; ".join(random.sample(effects, 3))}" to "{target}" by "{user}"')
        active = [each for each in table.fight.figures.values() if each.active]
        assert all(fits(table.fight.board, each.at, each.size) for each in active)
        assert all(set(a.cells).isdisjoint(b.cells) for a, b in combinations(active, 2))
