"""What is allowed costs little. Work is counted in calls, and never timed."""

import cProfile
import gc
import pstats
import sys
from collections.abc import Callable
from random import Random
from threading import Event, Thread

import pytest
from msgspec.structs import replace

from engine.autopilot import routes
from engine.autopilot.pilot import propose
from engine.base.caching import cached_property
from engine.dice import chances
from engine.dice.expression import parse_dice
from engine.grid import sightlines
from engine.grid.board import Board
from engine.grid.bodies import Body
from engine.grid.cells import cell_name
from engine.grid.field import field_of_view
from engine.grid.light import lit_by
from engine.grid.paths import Gait, search
from engine.grid.vicinity import vicinity
from engine.model.seats import GM_SEAT
from engine.narration.gist import MOST_FACES, gist
from engine.referee.approach import way_there
from engine.rules.commands.movement import Move
from engine.rules.walking import WEIGHED
from engine.table.chronicle import Chronicle
from tests.support import SKIRMISH, table_of
from tests.support.heavy import cases, horde
from tests.support.screen import Bench


def calls(act: Callable[[], object], name: str = "") -> int:
    profile = cProfile.Profile()
    profile.runcall(act)
    return sum(counts[0] for place, counts in pstats.Stats(profile).stats.items() if name in ("", place[2]))


@pytest.mark.parametrize("dice", ["40d6!kh20", "24d10!dl1", "12d20!kl11", "200d6", "2d600", "1d20+90d6+90d6"])
def test_the_odds_of_many_dice_take_few_steps(dice: str) -> None:
    expression = parse_dice(dice)
    assert calls(lambda: chances.spread(expression)) < 30_000
    assert sum(chances.spread(expression).values()) == pytest.approx(1)


def test_an_area_is_not_laid_out_again_for_each_minion() -> None:
    table = table_of(horde(minions=12), "start")
    assert calls(lambda: table.send("preview use Blast at T18"), "covered") < 12


@pytest.mark.parametrize(("thug", "troll"), [("best", "best"), ("best", "dodge"), ("dodge", "best")])
def test_each_defence_is_planned_once_and_for_its_own_figure(thug: str, troll: str) -> None:
    answers = f"Old Thug: always defence {thug}", f"Troll: always defence {troll}"
    ready = "place Troll H1", "place Old Thug G1", "place Jack I5", "stat Troll reaction 9", "stat Jack initiative 99"
    table = table_of(SKIRMISH + 'preset = "tempo"', *ready, *answers, "start")
    assert calls(lambda: table.send("Jack: area G1 with pistol burst anyway"), "defence_plan") == 2
    rolls = [event.roll for event in table.history.entries[-1].events if event.kind == "roll.dodge"]
    assert {roll.who: roll.pool for roll in rolls} == {"Old Thug": 4 - 2, "Troll": 9 - 2}


def test_sight_over_scattered_rocks_follows_no_line_cell_by_cell() -> None:
    random = Random(1)
    heights = tuple("".join(random.choices("05", (200, 1), k=120)) for _ in range(120))
    board = Board(("." * 120,) * 120, heights=heights)
    assert calls(lambda: field_of_view(board, (60, 60))) < 3 * 120 * 120


def test_a_change_to_a_hilly_map_has_only_the_sight_that_passes_it_worked_out_again() -> None:
    heights = tuple("".join(Random(y // 4).choices("0012", k=120)) for y in range(120))
    board = Board(("." * 120,) * 120, heights=heights).raised({(61, 61): 9})
    first = calls(lambda: field_of_view(board, (61, 61)), "add")
    for changed in (board.painted({(30, 40): "#"}), board.raised({(35, 45): 5})):
        assert 0 < calls(lambda changed=changed: field_of_view(changed, (61, 61)), "add") < first / 10


def test_the_reach_of_a_fast_figure_is_worked_out_only_as_far_as_it_is_asked_for() -> None:
    view, window = table_of(cases()["walk"].encounter, "start", "place Orc T20").view(), (range(30), range(20))
    axe = view.fight.figures["Ann"].weapons[1]
    asked = (lambda: view.can_go(Move, "Ann"), lambda: view.reach_within(Move, "Ann", *window))
    assert sum(map(calls, (*asked, lambda: way_there(view, "Ann", "Orc", axe)))) < 10_000
    assert len(view.reach_within(Move, "Ann", *window)) == 30 * 20 - 2
    assert way_there(view, "Ann", "Orc", axe) == ((18, 18), True)


def test_a_squad_reads_each_members_command_no_more_than_twice() -> None:
    table = table_of(horde(minions=20), "start", "pass")
    assert calls(lambda: table.send("Rats: pass"), "_who") <= 2 * 20
    assert table.fight.phase == "pause"


def test_a_squad_finds_its_way_to_a_cell_once() -> None:
    table = table_of(horde(minions=20), "start", "pass")
    assert calls(lambda: table.send("Rats: move C3"), "<built-in method _heapq.heappop>") < 20 * 400


@pytest.mark.parametrize(
    ("line", "name", "most"), [("place foes E5", "overlapping", 130), ("edit foes size 1", "unknown", 90)]
)
def test_a_command_for_a_side_looks_the_others_over_once_for_each(line: str, name: str, most: int) -> None:
    table = table_of(horde())
    assert calls(lambda: table.send(line), name) < most


def test_a_change_to_the_map_leaves_the_light_of_far_lamps_as_it_is() -> None:
    lamps = {cell_name((x, y)): 3 for x in range(5, 100, 20) for y in range(5, 100, 20)}
    board = Board(("." * 100,) * 100, light="dark", lamps=lamps)
    assert calls(lambda: lit_by(board, (), "equal"), "distance") < 200
    assert calls(lambda: lit_by(board.painted({(6, 6): "#"}), (), "equal"), "seen_from") <= 1


def test_an_aura_follows_no_line_cell_by_cell() -> None:
    board = Board(("." * 80,) * 80)
    assert calls(lambda: list(vicinity(board, Body((40, 40), 2), 30, "equal"))) < 60_000


def test_a_ridge_above_two_large_figures_parts_them_at_once() -> None:
    board = Board(("." * 40,) * 40, heights=("0" * 20 + "9" + "0" * 19,) * 40)
    assert calls(lambda: sightlines.shortest(board, Body((2, 2), 3), Body((30, 30), 3))) < 2000


def test_the_way_is_not_measured_to_every_stair_from_every_cell() -> None:
    stairs = tuple(((x, y), (x + 70, y + 70)) for x in range(0, 30, 2) for y in range(0, 30, 2))
    board = Board(("~" * 100,) * 100, stairs=stairs)
    assert calls(lambda: search(board, (40, 40), Gait(), goal=(99, 65)), "_straight") < 400_000


SHUT_IN = "room EQ147 EY155", "place Orc EU151", "place Ann DQ121", "start"


def test_no_line_is_tried_from_each_cell_of_a_long_walk() -> None:
    view = table_of(cases()["walk"].encounter, *SHUT_IN).view()
    assert calls(lambda: way_there(view, "Ann", "Orc", view.fight.figures["Ann"].weapons[0]), "out_of_reach") < 1000
    assert calls(lambda: propose(view.fight, ["Ann"]), "out_of_reach") < 1000


def test_the_steps_out_of_contact_are_the_nearest_of_a_long_walk() -> None:
    view = table_of(cases()["walk"].encounter, "rule penalty_tokens off", "place Orc C3", "start").view()
    clear = view.aim("Ann", "Orc", view.fight.figures["Ann"].weapons[0]).clear_cells
    assert clear[0] == (0, 1) and len(clear) < WEIGHED


def test_the_edge_of_the_unseen_is_found_without_looking_at_all_of_it() -> None:
    table = table_of(cases()["paint"].encounter)
    fight = replace(table.fight, board=Board(("." * 20 + "?" * 280,) * 20 + ("?" * 300,) * 280))
    assert calls(lambda: routes.best_way(fight, fight.figures["Ann 0"], (), (0,)), "around") < 2000


def test_dice_that_prove_too_many_are_not_tried_again() -> None:
    expression = parse_dice("+".join(["d2!"] * 290))

    def attempt() -> None:
        with pytest.raises(chances.TooMany):
            chances.spread(expression)

    attempt()
    assert calls(attempt, "_joined") == 0


def test_the_autopilot_works_out_an_abilitys_dice_once_for_all_its_targets() -> None:
    fight = table_of(horde(minions=4).replace("3d6", "d9 * d11"), "start").fight
    assert calls(lambda: propose(fight, ["Ann"]), "distribution") <= 4


def test_talk_leaves_only_so_many_rows_behind() -> None:
    bench = Bench(table := table_of(horde(minions=1)))

    def talk() -> int:
        for _ in range(100):
            table.send("say " + "word " * 790)
            bench.do(lambda: None)
        gc.collect()
        return sys.getallocatedblocks()

    before = talk()
    assert talk() - before < 40_000


def test_a_shut_entry_of_the_log_shows_only_the_first_dice() -> None:
    [passage] = Chronicle(table_of(horde(minions=1), "roll 1000d6"), GM_SEAT).latest_first()
    faces = " ".join(map(str, passage.head.roll.dice[:MOST_FACES]))
    assert gist(passage).lead.endswith(f"[{faces}] 940 more dice, total {sum(passage.head.roll.dice)}")


def test_one_thread_never_waits_for_anothers_cached_value() -> None:
    begun, release = Event(), Event()

    class Thing:
        def __init__(self, slow: bool) -> None:
            self.slow = slow

        @cached_property
        def released(self) -> bool:
            begun.set()
            return self.slow and release.wait(20)

    (other := Thread(target=getattr, args=(slow := Thing(True), "released"))).start()
    assert begun.wait(20) and not Thing(False).released
    release.set()
    other.join()
    assert slow.released
