"""A damaged save opens to a step that really happened, or is refused with a way to recover. It is never harmed."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest
from click.testing import CliRunner

from engine import Refusal
from engine.base import library
from engine.saves import save
from engine.table.table import Table
from tests.support.player import RandomPlayer
from tests.support.soak import SEED, sized, tell
from tui.cli import battleboard

STEPS, LAST_LINES, BLOWS = sized(12, 110), sized(2, 8), sized(150, 3000)


class Patient:
    """A played save, with the true state after each of its lines."""

    def __init__(self, folder):
        self.path, self.copy, self.tally = folder / "fight.jsonl", folder / "fight-recovered.jsonl", Counter()
        with closing(Table.open(library.sample("docks"), SEED, self.path)) as table:
            self.states = [table.fight]
            table.listeners.append(lambda: self.states.append(table.fight))
            player = RandomPlayer(table, SEED)
            for step in range(STEPS):
                player.step()
                for line in {3: ["undo"], 5: ["say привет"], 7: ["undo", "redo"]}.get(step % 20, ()):
                    table.send(line)
        self.data = self.path.read_bytes()
        self.lines = self.data.splitlines(keepends=True)
        assert len(self.lines) == len(self.states)

    def whole_lines(self, data):
        """How many lines at the start are as they were written."""
        pairs = zip(data.split(b"\n"), self.lines, strict=False)
        same = [now.removesuffix(b"\r") == then[:-1] for now, then in pairs]
        return [*same, False].index(False)

    def examine(self, data):
        self.path.write_bytes(data)
        good = self.whole_lines(data)
        try:
            table = Table.open(self.path)
        except Refusal as refusal:
            assert str(self.path) in str(refusal)
            if good:
                assert f"line {good + 1} is damaged" in str(refusal) and "battleboard recover" in str(refusal)
                assert CliRunner().invoke(battleboard, ["recover", str(self.path)]).exit_code == 0
                self._check(Table.open(self.copy), good)
                self.copy.unlink()
            outcome = "recovered" if good else "refused for their first line"
        else:
            rest = b"".join(data.split(b"\n", good)[good:])
            assert bool(table.notice) == bool(rest)
            assert len(rest) <= len(b"".join(self.lines[good : good + 1])) + 8 or not rest.strip(b"\0")
            self._check(table, good)
            outcome = "opened"
        assert self.path.read_bytes() == data
        self.tally[outcome] += 1
        return outcome

    def _check(self, table, good):
        table.close()
        assert (len(table.history.entries) + 1, table.fight) == (good, self.states[good - 1])

    def __str__(self):
        outcomes = ", ".join(f"{count} {outcome}" for outcome, count in self.tally.most_common())
        return f"{self.tally.total()} copies of a save of {len(self.lines)} lines: {outcomes}; none wrong or harmed"


@pytest.fixture
def patient(tmp_path):
    return Patient(tmp_path)


def test_a_cut_at_any_byte_opens_to_the_last_whole_step(patient):
    data = patient.data
    for length in range(len(b"".join(patient.lines[:-LAST_LINES])), len(data) + 1):
        assert patient.examine(data[:length]) == "opened"
        if length % 50 == 0:
            with closing(Table.open(patient.path)) as table:
                table.send("say onward")
            resumed = save.read(patient.path)
            assert not resumed.notice and len(resumed.history.entries) == patient.whole_lines(data[:length])
    tell(f"cuts: {patient}")


def blow(patient, random):
    data, lines = patient.data, list(patient.lines)
    at, line, other = random.randrange(len(data)), random.randrange(len(lines)), random.randrange(len(lines))
    match random.randrange(8):
        case 0:
            return data[:at] + bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]
        case 1:
            return data[:at] + random.randbytes(random.randint(1, 8)) + data[at + random.randrange(3) :]
        case 2:
            return data[:at] + data[at + random.randint(1, 40) :]
        case 3:
            return (data[:at] + bytes(512) + data[at + 512 :])[: len(data) - 1] + b"\n"
        case 4:
            lines[line] = lines[line][:-1] + b" "
        case 5:
            del lines[line]
        case 6:
            lines.insert(line, lines[line])
        case 7:
            lines[line], lines[other] = lines[other], lines[line]
    return b"".join(lines)


def test_damage_anywhere_never_opens_to_a_wrong_state(patient):
    random = Random(SEED)
    for _ in range(BLOWS):
        patient.examine(blow(patient, random))
    assert patient.tally["recovered"]
    tell(f"damage: {patient}")
