"""What is allowed costs little. Work is counted in calls, and never timed."""

import cProfile
import pstats
from collections.abc import Callable
from random import Random
from threading import Event, Thread

import pytest

from engine.base.caching import cached_property
from engine.dice import chances
from engine.dice.expression import parse_dice
from engine.grid.board import Board
from engine.grid.field import field_of_view
from engine.model.seats import GM_SEAT
from engine.narration.gist import MOST_FACES, gist
from engine.referee.approach import way_there
from engine.rules.commands.movement import Move
from engine.table.chronicle import Chronicle
from tests.support import SKIRMISH, table_of
from tests.support.heavy import cases, horde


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


def test_the_reach_of_a_fast_figure_is_worked_out_only_as_far_as_it_is_asked_for() -> None:
    view, window = table_of(cases()["walk"].encounter, "start", "place Orc T20").view(), (range(30), range(20))
    axe = view.fight.figures["Ann"].weapons[1]
    asked = (lambda: view.can_go(Move, "Ann"), lambda: view.reach_within(Move, "Ann", *window))
    assert sum(map(calls, (*asked, lambda: way_there(view, "Ann", "Orc", axe)))) < 10_000
    assert len(view.reach_within(Move, "Ann", *window)) == 30 * 20 - 2
    assert way_there(view, "Ann", "Orc", axe) == ((18, 18), True)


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
