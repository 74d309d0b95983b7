"""The newest format's fixtures hold all that it can, and each opens to what it held. `make fixtures` records them."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from engine.narration.sentences import narrate
from engine.saves import codec, save
from engine.table.table import Table
from tests.fixtures.coverage import held_by, storable
from tests.fixtures.moments import promise
from tests.support import ROOT, includes

FIXTURES = ROOT / "tests/fixtures"
MOMENTS = sorted(path for path in FIXTURES.glob("format-*/moments/*.jsonl") if "format-1" not in path.parts)
each_moment = pytest.mark.parametrize("path", MOMENTS, ids=lambda path: path.stem)

NEVER_STORED = {
    "it is only in a player's view, a rehearsal or the odds": """
        event pushed.blind, event squad.able, part cards.count_unseen, part seen_light, struct Fight.veiled,
        struct Body, struct Body.low, struct Body.size, struct Glow, struct Lamp""",
    "it has run, or is over, before anything can ask": """
        step cards.deal, step power.rest, step use.begin.landed, struct Effort.manoeuvre, struct Effort.reaction""",
    "it is stored as plain data, under a weapon's keys or an option": """
        struct Effect, struct Effect.potency, struct Effect.resist, struct Injury, struct Injury.dice, struct Parry,
        struct Parry.block, struct Parry.dodge, struct StaminaCosts, struct StaminaCosts.action,
        struct StaminaCosts.defence, struct StaminaCosts.heavy, struct StaminaCosts.walk""",
    "only format 1 wrote it": "event cards.shuffled",
}


def test_the_fixtures_hold_every_step_part_event_and_field() -> None:
    """For a new one, run `make fixtures`. If that doesn't find it, add a scene to tests/fixtures/scenes."""
    saves = map(save.read, (FIXTURES / f"format-{save.VERSION}").rglob("*.jsonl"))
    excused = {name.strip() for names in NEVER_STORED.values() for name in names.split(",")}
    assert storable().difference(*map(held_by, saves)) == excused


@each_moment
def test_it_opens_with_its_state_and_its_logs(path: Path) -> None:
    assert includes(promise(path), json.loads(path.with_suffix(".json").read_text(encoding="utf-8")))


@each_moment
def test_no_event_loses_a_fact_or_its_sentence(path: Path) -> None:
    history = save.read(path).history
    for entry in history.entries:
        assert all(narrate(event).text for event in entry.events)
        if entry.line.version == save.VERSION:
            assert msgspec.json.decode(codec.encode(entry.events)) == msgspec.json.decode(entry.line.events)


@each_moment
def test_it_undoes_to_the_first_step_and_each_prompt_can_be_answered(path: Path, tmp_path: Path) -> None:
    with closing(Table.open(Path(shutil.copy(path, tmp_path)))) as table:
        while table.history.done:
            if prompt := table.fight.prompt:
                assert Table(table.fight).send(f"answer {prompt.choices[0]}").entries
            table.send("undo")
        assert table.fight == table.history.first
