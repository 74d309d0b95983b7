"""Every sample from the first deal to the last blow, by keys alone and by mouse alone.

The autopilot only suggests where to walk and whom to strike; the board is worked as a person would.
"""

import pytest

from engine.autopilot.pilot import propose
from engine.base import library
from engine.rules.commands.attack import Strike
from engine.rules.commands.deeds import Rest
from engine.rules.commands.movement import Journey, Open
from tests.support.screen import Bench, sample

SAMPLES = [name for name, path in library.samples().items() if path.suffix == ".toml"]


class Keys:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def press(self, key: str) -> None:
        self.bench.press(key)

    def select(self, who: str) -> None:
        while self.bench.ui.selected != who:
            self.press("tab")

    def confirm(self, cell: tuple[int, int]) -> None:
        self.bench.steer_to(cell)
        self.press("enter")


class Mouse(Keys):
    def press(self, key: str) -> None:
        """Click the key in the footer."""
        shown = {"enter": "Enter", "escape": "Esc"}.get(key, key)
        clicks = [span.click for row in self.bench.rows for span in row if span.click and span.text == shown]
        assert clicks, f"{self.bench.text}\n{shown} is not in the footer"
        self.bench.do(clicks[0])

    def select(self, who: str) -> None:
        if self.bench.ui.selected != who:
            self.bench.click(who)

    def confirm(self, cell: tuple[int, int]) -> None:
        for _ in range(1 if cell in self.bench.ui.view.occupants or cell == self.bench.ui.cursor else 2):
            self.bench.click_cell(cell)


@pytest.mark.parametrize("hands", [Keys, Mouse])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_played_to_the_last_blow(name: str, hands: type[Keys]) -> None:
    bench = Bench(table := sample(name))
    person, ui = hands(bench), bench.ui
    for _ in range(600):
        fight = table.fight
        if fight.phase == "ended":
            break
        if fight.prompt or fight.decided or not ui.view.acting:
            person.press("enter")
            continue
        idea = propose(fight, ui.view.acting)
        person.select(idea.who)
        if isinstance(idea.command, Strike):
            person.confirm(fight.figures[idea.command.target].at)
            person.press("enter")
        elif isinstance(idea.command, Journey) and idea.command.to not in ui.view.occupants:
            person.confirm(idea.command.to)
        elif isinstance(idea.command, Open):
            person.press("o")
        elif isinstance(idea.command, Rest):
            person.press("b")
            if table.fight is fight:
                person.press("enter")
        if table.fight is fight:
            if ui.mode is not ui.resting:
                person.press("escape")
            person.select(idea.who)
            person.press("p")
    assert table.fight.phase == "ended", bench.text
    assert len(table.fight.standing_sides) < 2
