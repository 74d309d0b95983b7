"""Saves that the released program wrote at every kind of moment, with what it made of them. Never regenerate one.

Beside each save is its log for the GM and for one player, its last state, and what came of answering each prompt.
"""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from engine.model.seats import GM_SEAT, Seat
from engine.narration.sentences import narrate
from engine.referee import report
from engine.table.table import Table
from tests.support import ROOT, includes

SAVES = sorted((ROOT / "tests/fixtures").glob("format-1/moments/*.jsonl"))
each_save = pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)


def promised(path):
    return json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))


def opened(path, copy):
    return closing(Table.open(Path(shutil.copy(path, copy))))


def log(table, seat):
    return [narrate(event).text for entry in table.history.entries for event in table.events_for(seat, entry)]


def test_the_moments_hold_every_step_that_could_wait_and_every_event() -> None:
    """Of format 1's 41 steps, `round`, `cards.deal` and `power.rest` always ran before anything could ask."""
    text = "".join(path.read_text(encoding="utf-8") for path in SAVES)
    lines = [json.loads(line) for line in text.splitlines()]
    kinds = {event["kind"] for line in lines for event in line.get("events") or ()}
    parts = {"cards", "hero_pool", "points", "sides", "rota"}
    assert (len(set(re.findall(r'"type":"([\w.]+)"', text)) - parts), len(kinds)) == (38, 143)


@each_save
def test_it_opens_with_its_state_and_its_logs(path, tmp_path) -> None:
    was = promised(path)
    with opened(path, tmp_path) as table:
        assert includes(report.state(table.view()), was["state"])
        assert log(table, GM_SEAT) == was["log"]
        assert log(table, Seat(was["player"])) == was["player_log"]


@each_save
def test_it_undoes_to_the_first_step_and_each_prompt_is_answered_as_it_was(path, tmp_path) -> None:
    answers = {each["step"]: each for each in promised(path)["answers"]}
    with opened(path, tmp_path) as table:
        for step in range(len(table.history.done), 0, -1):
            assert bool(table.fight.prompt) == (step in answers)
            if was := answers.get(step):
                with opened(table.path, tmp_path / f"{step}.jsonl") as branch:
                    events = branch.send(f"answer {was['choice']}").entries[0].events
                assert [list(event.roll.dice) for event in events if event.roll] == was["dice"]
                assert not set(was["events"]) - {event.kind for event in events}
            table.send("undo")
        assert table.fight == table.history.first
