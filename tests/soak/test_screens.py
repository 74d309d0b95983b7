"""Every seat's screen follows random play, and does whatever it offers. The crowd seldom reaches a rare state."""

from random import Random

import pytest

from engine.base import catalogues
from engine.base.language import speaking
from engine.model.seats import GM_SEAT, WATCH, Seat
from tests.support import table_of
from tests.support.inventor import Caster, invented, written
from tests.support.player import rule_sets
from tests.support.screen import Bench
from tests.support.soak import SEED, no_hang, sized

MIXES = list(rule_sets())
SIZES = ((80, 24), (120, 36), (60, 20))

pytestmark = pytest.mark.usefixtures("short_chains")


def fidget(bench, random):
    """A key of the mode that it is in, or a click on what is drawn."""
    ui, luck = bench.ui, random.random()
    clicks = [span.click for row in bench.rows for span in row if span.click]
    keys = [key for action in ui.mode.actions() for key in action.keys[:1] * (1 + 3 * action.ready)]
    if luck < 0.15:
        bench.press("enter")
    elif luck < 0.25:
        bench.press("escape")
    elif luck < 0.35:
        bench.click_cell(random.choice([ui.cursor, *ui.view.occupants]), random.choice(("press", "press", "menu")))
    elif luck < 0.6 and clicks:
        bench.do(random.choice(clicks))
    elif keys:
        bench.press(random.choice(keys))


@pytest.mark.parametrize("mix", sized(MIXES[SEED % 9 :: 9], MIXES))
def test_screens_follow_random_play(mix: str) -> None:
    seed, keys, rules = invented(mix, "screens")
    table, random = table_of(written(keys, rules), "start", seed=seed), Random(seed)
    heroes = [Seat(each.id) for each in table.fight.figures.values() if each.hero]
    with speaking(catalogues.load(random.choice(catalogues.codes()))), no_hang(sized(30, 200)):
        benches = []
        for seat in (GM_SEAT, *heroes[:2], Seat(WATCH)):
            table.sit(seat)
            table.waits.screens[seat.name] += 1
            benches.append(Bench(table, seat, random.choice(SIZES)))
        player = Caster(table, seed, edits=True)
        for _ in range(sized(25, 80)):
            player.step()
            if who := benches[0].ui.advised:
                table.pilot.suggest(who)
            for bench in benches:
                bench.do(lambda: None)
            bench = random.choice(benches)
            for _ in range(random.randint(0, 5)):
                fidget(bench, random)
            bench.do(lambda: None)
            assert bench.ui.view.seat == bench.ui.eyes and (bench.ui.seat.gm or not bench.ui.view.seat.gm)
