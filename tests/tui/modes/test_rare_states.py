"""The newest fixtures hold every step, event and question that there is, so each is put on a screen here."""

from functools import cache

import pytest

from engine.model import GM_SEAT, QUESTIONS, WATCH, Seat
from engine.saves import save
from engine.table import Table
from tests.support import ROOT
from tests.support.screen import Bench

SAVES = sorted((ROOT / f"tests/fixtures/format-{save.VERSION}").rglob("*.jsonl"))


def seated(table):
    """The GM's screen, a spectator's and two players', with that of whoever is asked among them."""
    fight = table.fight
    heroes = sorted((each.id for each in fight.figures.values() if each.hero), key=table.view().awaited.count)
    seats = GM_SEAT, Seat(WATCH), *map(Seat, heroes[-2:])
    table.waits.screens.update(seat.name for seat in seats)
    return [Bench(table, seat) for seat in seats]


@cache
def asking():
    """A fight that waits for its answer, for each kind of question to a hero, and to anyone else."""
    found = {}
    for path in SAVES:
        history = save.read(path).history
        for fight in map(history.fight_after, range(len(history.done) + 1)):
            if prompt := fight.prompt:
                hero = prompt.who in fight.figures and fight.figures[prompt.who].hero
                found.setdefault(prompt.kind, {}).setdefault(hero, fight)
    return found


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_each_seat_sees_the_fight_and_its_whole_log(path) -> None:
    for bench in seated(Table.holding(save.read(path))):
        assert bench.ui.view.fight.title[:8] in bench.text
        bench.press("L", "enter", "pageup", "enter")
        assert not bench.ui.message


@pytest.mark.parametrize("kind", QUESTIONS)
def test_each_key_of_each_question_works_and_a_choice_answers_it(kind) -> None:
    for fight in asking()[kind].values():
        for key in {action.keys[0] for action in Bench(Table(fight)).ui.mode.actions()}:
            gm, *others = seated(table := Table(fight, seed=1))
            gm.press(key)
            if key == "1" and not fight.prompt.dice:
                assert table.history.done[0].line.command.split(": ")[-1].startswith("answer")
            gm.press("enter")
            for bench in others:
                bench.press(key, "enter")


def test_the_gm_gives_a_reward_and_can_do_so_from_now_on() -> None:
    table = Table(asking()["reward"][False])
    gm, before = Bench(table), table.view().pool.tokens
    assert "has earned a reward" in gm.text and "add a hero token" in gm.text
    gm.press("a", "enter")
    assert not table.fight.prompt and table.view().pool.tokens == before + 1
    assert table.history.standing["GM"] == {"reward": "token"}
