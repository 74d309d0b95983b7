"""Section V, beyond the worked examples."""

import pytest

from engine.base.refusal import Refusal
from engine.content import writer
from engine.model.seats import Seat
from engine.referee import report
from engine.registry import PRESETS
from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import log_of, refusal, send, table_of
from tests.support.pseudo import bypassed, pseudo

YARD = '''
[map]
grid = """
.........#....
.........#....
..o......#....
.........#....
.........#....
"""
heights = """
00013333000550
00003333000550
00000000000000
00000000000000
00000000000000
"""
stairs = ["A5-N5", "K1-K5"]

[[figure]]
name = "Jack"
side = "heroes"
at = "F2"
stats = { initiative = 40, walk = 8 }
weapons = [{ name = "bow", range = 20 }, { name = "pike", reach = 2 }]
abilities = [
  { name = "Shove", hit = "push 3" },
  { name = "Bomb", range = 9, area = { shape = "burst", size = 1 }, hit = "condition singed" },
  { name = "Ray", range = 9, area = { shape = "line", size = 8 }, hit = "condition singed" },
  { name = "Tar", range = 9, hit = "zone tar" },
]

[[figure]]
name = "Owl"
side = "heroes"
at = "A3"
flies = true
stats = { initiative = 30, walk = 10 }
weapons = [{ name = "dart", range = 20 }]

[[figure]]
name = "Guard"
side = "foes"
at = "E2"
weapons = [{ name = "club" }]
traits = [{ name = "stench", aura = 2, affects = "enemies", attack = -1 }]

[[trait]]
name = "tar"
on = "enter"
do = "condition stuck"

[rules]
'''


def yard(*lines: str, rules: str = 'preset = "plain"') -> Table:
    return table_of(YARD + rules, *lines)


def state(table: Table, who: str, seat: str = "GM") -> dict:
    return report.state(table.view(Seat(seat)))["figures"][who]


def answer(table: Table, line: str, seat: str = "GM") -> str:
    return " ".join(LineSeat(table, Seat(seat)).send(line)["log"])


def test_V1_a_large_figure_stands_on_its_highest_cell() -> None:
    table = table_of(YARD.replace('at = "A3"', 'at = "H2"\nsize = 2'))
    assert state(table, "Owl")["height"] == 3


@pytest.mark.parametrize(("climbs", "cost"), [("false", 7), ("true", 4)])
def test_V2_a_climb_down_costs_as_a_climb_up_and_does_no_harm(climbs, cost) -> None:
    table = table_of(YARD.replace('at = "F2"', f'at = "H2"\nclimbs = {climbs}') + 'preset = "plain"', "start")
    assert "Climbs down 3 to I2." in answer(table, "preview Jack: move I2")
    assert log_of(table, "Jack: move I2") == [f"Jack moves to I2 ({cost} cells, with a climb)."]
    assert state(table, "Jack")["conditions"] == []


def test_V3_reach_auras_and_the_ruler_count_height() -> None:
    table = yard("place Jack D2", "start")
    assert "3 cells away" in refusal(table, "Jack: attack Guard with pike")
    assert "stench" not in state(table, "Jack")["traits"]
    assert answer(table, "measure D2 E2") == "D2 to E2: 3 cells, in sight."
    assert answer(table, "measure D2 H2") == "D2 to H2: 4 cells, out of sight."
    send(table, "place Jack D1")
    assert "stench" in state(table, "Jack")["traits"]
    assert "Would be" in answer(table, "preview Jack: attack Guard with pike")


@pytest.mark.parametrize(
    ("lines", "use", "singed"),
    [
        (["place Owl D2"], "Bomb at E2", {"Guard", "Jack"}),
        (["place Owl D2"], "Bomb at D2", {"Owl"}),
        (["place Owl D2", "Owl: fly 2"], "Bomb at E2", {"Guard", "Jack", "Owl"}),
        (["place Jack A4", "place Guard C4", "place Owl D4", "Owl: fly 4"], "Bomb on Owl", {"Owl"}),
        (["place Jack A4", "place Guard C4", "place Owl E4", "Owl: fly 4"], "Ray on Guard", {"Guard"}),
        (["place Jack A4", "place Guard E4", "place Owl C4", "Owl: fly 4"], "Ray on Owl", {"Owl"}),
    ],
)
def test_V3_an_area_has_height(lines, use, singed) -> None:
    table = yard(*lines, "place Jack E1" if "D2" in use else "look", "start", f"Jack: use {use}")
    assert {who for who, figure in table.fight.figures.items() if figure.has("singed")} == singed


def test_V3_cover_far_below_a_flier_is_none() -> None:
    table = yard("place Owl B3", "place Guard G3")
    weapon = table.fight.figures["Guard"].weapons[0]
    assert table.view(Seat("GM")).aim("Guard", "Owl", weapon).cover == 1
    send(table, "Owl: fly 2")
    assert table.view(Seat("GM")).aim("Guard", "Owl", weapon).cover == 0


def jacks_turn(preset: str, *lines: str) -> Table:
    """Under any order, with the others out of it."""
    table = yard("remove Owl", *lines, "start", rules=f'preset = "{preset}"')
    for _ in range(30):
        if table.fight.prompt:
            send(table, f"answer {table.fight.prompt.choices[0]}")
        elif "Jack" in table.view(Seat("GM")).acting:
            return table
        else:
            send(table, "next")
    raise AssertionError("Jack never acts")


@pytest.mark.parametrize("preset", PRESETS)
def test_V5_the_preview_names_high_ground_under_every_rule_set(preset) -> None:
    table = jacks_turn(preset, "place Guard F4")
    assert "high ground" in answer(table, "preview Jack: attack Guard with bow")
    send(table, "height 2 brush F4")
    assert "high ground" not in answer(table, "preview Jack: attack Guard with bow")


@pytest.mark.parametrize("preset", PRESETS)
def test_V6_a_push_over_a_drop_is_foreseen_and_ends_there_under_every_rule_set(preset) -> None:
    table = jacks_turn(preset)
    assert "Guard falls 3 cells and ends at D2" in answer(table, "preview Jack: use Shove on Guard")
    told = log_of(table, "Jack: use Shove on Guard")
    assert "Guard falls 3 cells." in told and not any("slams" in line for line in told)
    assert state(table, "Guard")["at"] == "D2" and "prone" in state(table, "Guard")["conditions"]


def test_V6_a_rise_is_a_wall_and_a_step_is_none() -> None:
    table = yard("place Jack B2", "place Guard C2", 'apply "push 3" to Guard by Jack')
    assert state(table, "Guard")["at"] == "D2"
    send(table, "place Jack B1", "place Guard C1", 'apply "push 3" to Guard by Jack')
    assert (state(table, "Guard")["at"], state(table, "Guard")["height"]) == ("D1", 1)


@pytest.mark.parametrize(("each", "harm"), [(0, 0), (1, 3), (3, 9)])
def test_V6_fall_damage_is_an_option(each, harm) -> None:
    table = yard(rules=f'preset = "plain"\nfall_damage = {each}')
    before = state(table, "Guard")["health"]
    send(table, 'apply "push 1" to Guard by Jack')
    assert before - state(table, "Guard")["health"] == harm and table.fight.figures["Guard"].has("prone")


def test_V6_a_slide_names_its_falls_and_goes_no_further() -> None:
    table = yard('apply "slide 3" to Guard by Jack')
    prompt = table.fight.prompt
    assert prompt and str(prompt.notes["D2"]) == "a fall of 3 cells" and "C2" not in prompt.choices
    assert "Guard falls 3 cells." in log_of(table, "answer D2")


def test_V6_a_push_up_drops_a_walker_and_lifts_a_flier() -> None:
    table = yard()
    assert "Guard falls 2 cells." in log_of(table, 'apply "push 2 up" to Guard by Jack')
    send(table, 'apply "push 3 up" to Owl by Jack', 'apply "push 1 down" to Owl by Jack')
    assert state(table, "Owl")["height"] == 2
    assert "Owl slams into an obstacle." in log_of(table, 'apply "push 5 down" to Owl by Jack')
    assert (state(table, "Owl")["height"], state(table, "Owl")["conditions"]) == (0, [])


@pytest.mark.parametrize("preset", PRESETS)
def test_V6_a_vertical_pull_brings_a_flier_down_unhurt(preset: str) -> None:
    table = yard("Owl: fly 5", "place Jack F4", "place Owl B4", rules=f'preset = "{preset}"')
    send(table, 'apply "pull 3 vertical" to Owl by Jack')
    assert (state(table, "Owl")["at"], state(table, "Owl")["height"]) == ("E4", 2)
    assert log_of(table, 'apply "pull 9 vertical" to Owl by Jack')[1:] == ["Owl is forced 2 cells down."]
    assert (state(table, "Owl")["height"], state(table, "Owl")["conditions"]) == (0, [])


@pytest.mark.parametrize(
    ("effect", "at", "height", "prone"),
    [("pull 3", "F3", 0, False), ("pull 3 vertical", "F2", 3, False), ("pull 2 vertical", "F3", 0, True)],
)
def test_V6_a_vertical_pull_hauls_up_on_to_a_roof_or_lets_drop(effect: str, at: str, height: int, prone: bool) -> None:
    guard = state(yard("place Jack F1", "place Guard F4", f'apply "{effect}" to Guard by Jack'), "Guard")
    assert (guard["at"], guard["height"], bool(guard["conditions"])) == (at, height, prone)


def test_V6_a_slide_upward_clears_a_ledge_and_tells_each_fall() -> None:
    table = yard("place Guard F4", 'apply "slide 3 up" to Guard by Jack')
    notes = {cell: str(note) for cell, note in table.fight.prompt.notes.items()}
    assert notes["F4"] == notes["C4"] == "a fall of 3 cells" and "G2" not in notes
    send(table, "answer G2")
    assert (state(table, "Guard")["height"], state(table, "Guard")["conditions"]) == (3, [])
    send(table, "undo")
    assert "Guard falls 3 cells." in log_of(table, "answer C4") and table.fight.figures["Guard"].aloft == 0


def test_V6_a_flier_stays_where_a_slide_lifts_or_lowers_it() -> None:
    table = yard('apply "slide 3 up" to Owl by Jack', "answer B4")
    assert (state(table, "Owl")["at"], state(table, "Owl")["height"]) == ("B4", 3)
    send(table, 'apply "slide 2 down" to Owl by Jack', "answer C4")
    assert (state(table, "Owl")["at"], state(table, "Owl")["height"]) == ("C4", 1)


@pytest.mark.parametrize("preset", ["plain", "heroic"])
def test_V6_a_player_is_promised_no_crash_where_the_ground_is_unseen(preset: str) -> None:
    fogged = YARD.replace("stairs =", 'fog = true\nlight = "dark"\nstairs =')
    table = table_of(f'{fogged}preset = "{preset}"')
    told = answer(table, "preview use Shove on Guard", "Jack")
    assert "Guard goes from E2 toward unseen ground" in told and "obstacle" not in told and "Damage" not in told
    assert "Guard falls 3 cells." in log_of(table, "Jack: use Shove on Guard")


def test_V7_a_file_starts_a_flier_in_the_air_and_saving_keeps_it_there() -> None:
    table = table_of(YARD.replace('at = "A3"', 'at = "G1"\naloft = 2'))
    assert state(table, "Owl")["height"] == 5
    send(table, "Owl: fly 4")
    assert state(table_of(writer.dumps(table.fight)), "Owl")["height"] == 7
    send(table, "reinforce Owl 1")
    assert state(table_of(writer.dumps(table.fight), "start"), "Owl")["height"] == 7
    with pytest.raises(Refusal, match=r"'Guard'.*'aloft'.*flies = true"):
        table_of(YARD.replace('at = "E2"', 'at = "E2"\naloft = 2'))


def test_V7_a_flier_keeps_its_level_over_cover_figures_and_roofs() -> None:
    table = yard("place Guard D3", "stat Owl initiative 90", "start", "Owl: fly 2")
    assert "partial cover" in refusal(table, "Owl: move C3") and "taken" in refusal(table, "Owl: move D3")
    assert "higher than Owl flies" in refusal(table, "Owl: move E2")
    assert table.view(Seat("GM")).way("Owl", (0, 2), (4, 2)) == ((1, 2), (2, 2), (3, 2), (4, 2))
    send(table, "Owl: move E3", "Owl: fly 4", "Owl: move E2")
    assert state(table, "Owl")["height"] == 4 and "flying at height 4" in answer(table, "look Owl")
    assert "Owl lands (1 cell)." in log_of(table, "Owl: fly 0") and state(table, "Owl")["height"] == 3
    assert "has 0 left" in refusal(table, "Owl: fly 1")
    send(table, "undo")
    assert state(table, "Owl")["height"] == 4


def test_V7_only_a_flier_flies_and_it_falls_when_it_is_out() -> None:
    table = yard("Owl: fly 3")
    assert "can't fly" in refusal(table, "Jack: fly 1") and "already" in refusal(table, "Owl: fly 3")
    assert "Owl falls 3 cells." in log_of(table, "damage Owl 99")
    assert state(table, "Owl")["height"] == 0


def test_V7_a_flier_that_is_put_on_higher_ground_stands_on_it() -> None:
    table = yard("Owl: fly 2", "place Owl G1", "place Owl A3")
    assert (state(table, "Owl")["height"], state(table, "Owl")["conditions"]) == (0, [])


def test_V7_a_zone_lies_on_the_ground() -> None:
    table = yard("Owl: fly 2", "place Jack A1", "start", "Jack: use Tar at B4", "Jack: pass", "Owl: move B4")
    assert not table.fight.figures["Owl"].has("stuck")
    send(table, "Owl: fly 0")
    assert table.fight.figures["Owl"].has("stuck")


def test_V7_flying_out_of_reach_offers_an_opportunity_attack() -> None:
    table = yard(
        "place Guard A4", "stat Owl initiative 90", "start", rules='preset = "plain"\nopportunity_attacks = true'
    )
    assert not any("Guard" in line for line in log_of(table, "Owl: fly 1"))
    assert any("Guard" in line for line in log_of(table, "Owl: fly 2"))


def test_V8_stairs_join_cells_for_walking_alone() -> None:
    table = yard("place Jack A4", "place Guard N4", "start")
    assert "Takes the stairs from A5 to N5." in answer(table, "preview Jack: move M5")
    assert "stairs to N5" in answer(table, "look A5") and "13 cells" in answer(table, "measure A5 N5")
    assert log_of(table, "Jack: move M5") == ["Jack moves to M5 (3 cells, by the stairs)."]
    send(table, "place Jack N5", 'apply "slide 1" to Jack by Guard')
    assert table.fight.prompt and "A5" not in table.fight.prompt.choices


def test_V4_fog_keeps_the_heights_and_stairs_of_unseen_ground() -> None:
    table = yard("place Jack D2", "place Guard H2", "fog on")
    known = table.view(Seat("Jack")).fight
    assert "Guard" not in known.figures and known.board.ground((4, 1)) == 3
    assert all(row[7:] == "0" * 7 for row in known.board.heights) and known.board.stairs == (((0, 4), (0, 4)),)
    assert "stairs to somewhere unseen" in answer(table, "look A5", "Jack")
    send(table, "Owl: fly 5")
    assert state(table, "Guard", "Jack")["height"] == 3
    send(table, "place Jack A5")
    assert table.view(Seat("Jack")).fight.board.stairs == (((0, 4), (13, 4)),)
    assert LineSeat(table, Seat("Jack")).send("move N5")["ok"]
    assert table.view(Seat("Jack")).fight.board.ground((12, 1)) == 5


def test_V4_players_see_a_flier_above_ground_that_they_cannot() -> None:
    text = YARD.replace('at = "E2"', 'at = "H2"\nflies = true')
    table = table_of(text, "place Jack D2", "place Owl C2", "fog on")
    assert "Guard comes into view at H2." in log_of(table, "Guard: fly 9", "Jack")
    assert state(table, "Guard", "Jack")["height"] == 12


def test_V3_a_door_is_out_of_reach_from_a_roof() -> None:
    table = yard("paint door brush F3")
    assert "no closed door" in refusal(table, "Jack: open F3")
    send(table, "place Jack E3")
    assert log_of(table, "Jack: open F3") == ["Jack opens the door at F3."]


def test_no_sentence_about_height_bypasses_the_catalogue() -> None:
    text = YARD
    for name, own in {"Jack": "Яков", "Owl": "Сова", "Guard": "Страж", "Shove": "Толчок", "bow": "лук"}.items():
        text = text.replace(name, own)
    seat = LineSeat(table_of(text + 'preset = "plain"'), language=pseudo())
    lines = ["Сова: fly 2", "Сова: fly 2", "Яков: fly 1", "Сова: move E1", "look A5", "preview Яков: move N5", "start"]
    lines += ["preview Яков: use Толчок on Страж", "Яков: use Толчок on Страж", "condition Сова prone"]
    for line in lines:
        reply = seat.send(line)
        assert not [found for text in (*reply["log"], reply["error"] or "") if (found := bypassed(text))], line
