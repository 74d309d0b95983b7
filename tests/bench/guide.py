"""How often the guided fight is won by pressing the keys of each tip, and nothing else."""

from collections import Counter
from collections.abc import Iterator

from tests.support.screen import Bench
from tui.aids import coach, guide
from tui.control.controller import Controller
from tui.input.keys import Tip

SEEDS = 200
MOST_TIPS = 400
LESSONS = "Cards are called", "Walking", "A dodge", "The die shows", "A shot in contact", "Put your", "Cut in"


def follow(ui: Controller) -> Iterator[Tip]:
    """Yields each tip before it is followed, until there is none. No key may be refused."""
    for _ in range(MOST_TIPS):
        ui.table.pilot.fly_on()
        ui.catch_up()
        if not (tip := coach.tip(ui)):
            return
        assert tip.keys, tip
        yield tip
        for key in tip.keys:
            ui.attempt(lambda key=key: ui.mode.press(key))
            assert not ui.message, (tip, ui.message)
    raise AssertionError(f"The tips go round in circles: {tip}")


def won(ui: Controller) -> bool:
    return {each.side for each in ui.view.fight.figures.values() if each.active} == {"heroes"}


def main() -> None:
    tally = Counter[str]()
    for seed in range(1, SEEDS + 1):
        bench = Bench(guide.begin(seed, keep=False))
        tips = list(follow(bench.ui))
        tally.update(won=won(bench.ui), tips=len(tips), rounds=bench.ui.view.fight.round)
        for lesson in LESSONS:
            tally[lesson] += any(tip.text.startswith(lesson) for tip in tips)
    print(f"Of {SEEDS} fights:", dict(tally))


if __name__ == "__main__":
    main()
