"""The replay screen."""

from contextlib import closing
from pathlib import Path

import pytest

from engine import Refusal
from engine.model.state import Fight
from engine.saves import save
from engine.table.replay import Replay
from engine.table.table import Table
from tests.support import encounter_file, send
from tests.support.player import RandomPlayer
from tests.support.screen import Bench


@pytest.fixture
def played(tmp_path: Path) -> tuple[Path, list[Fight]]:
    path = tmp_path / "fight.jsonl"
    with closing(Table.open(encounter_file(tmp_path), 2, path)) as table:
        player, states = RandomPlayer(table, 2, corrections=False), [table.fight]
        send(table, "paint wall brush I1", "undo")
        while len(states) < 25 or table.fight.round < 2:
            player.step() if len(states) < 25 else table.submit(player.onward())
            states.append(table.fight)
    return path, states


def test_a_replay_shows_the_saved_states_both_ways_and_changes_nothing(played: tuple[Path, list[Fight]]) -> None:
    path, states = played
    saved, bench, screens = path.read_bytes(), Bench(replay := Replay(path)), []
    for state in states:
        assert bench.ui.view.fight == state
        screens.append([[span.text for span in row] for row in bench.ui.log.rows(78, 6)])
        bench.press("right")
    for state in reversed(states):
        assert bench.ui.view.fight == state
        assert [[span.text for span in row] for row in bench.ui.log.rows(78, 6)] == screens.pop()
        bench.press("left")
    bench.press("E", "u", "a", "p", ":", "end")
    with pytest.raises(Refusal, match="changes nothing"):
        replay.send("title Other")
    assert replay.fight == states[-1] and path.read_bytes() == saved


def test_a_replay_jumps_by_rounds_and_by_the_slider(played: tuple[Path, list[Fight]]) -> None:
    bench = Bench(replay := Replay(played[0]))
    steps = save.read(played[0]).history.done
    begun = [at for at, step in enumerate(steps, 1) if any(event.kind == "round" for event in step.events)]
    bench.press("down", "down")
    assert replay.position == begun[1]
    bench.press("up")
    assert (replay.position, replay.fight.round) == (begun[0], 1)
    bench.do([span.click for span in bench.ui.mode.preview(78)[0] if span.click][-1])
    assert f"step {replay.length} of {replay.length}" in bench.text
    bench.press("home")
    assert replay.position == 0
