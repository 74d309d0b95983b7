import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine import Refusal, Session
from engine.saves import save
from engine.table.table import Table
from tests.support import ROOT, encounter_file, send

TO_A_PROMPT = ("deal Jack 5S", "deal Mira", "deal Troll", "deal Old AS", "start", "say en garde", "attack Jack")


@pytest.fixture
def saved(tmp_path: Path) -> Path:
    """A closed save that waits for Jack's defence."""
    with closing(Table.open(encounter_file(tmp_path), 1, tmp_path / "fight.jsonl")) as table:
        send(table, *TO_A_PROMPT)
    return tmp_path / "fight.jsonl"


def commands(path: Path) -> list[str]:
    return [entry.line.command for entry in save.read(path).history.entries]


def test_a_command_is_on_disk_before_anyone_hears_of_it(saved: Path) -> None:
    heard = []
    with closing(Table.open(saved)) as table:
        table.listeners.append(lambda: heard.append(commands(saved)[-1]))
        send(table, "answer dodge")
    assert heard == ["Jack: answer dodge"]


def test_a_resumed_fight_goes_on_as_if_never_closed(saved: Path, tmp_path: Path) -> None:
    rest = ("answer block", "undo", "undo", "redo", "answer dodge", "roll 9d20", "Jack: always test keep")
    with closing(Table.open(tmp_path / "fight.toml", 1)) as unbroken:
        send(unbroken, *TO_A_PROMPT, *rest, "Jack: test body")
    for line in (*rest, "Jack: test body"):
        with closing(Table.open(saved)) as table:
            send(table, line)
    assert table.fight == unbroken.fight
    assert [entry.events for entry in table.history.entries] == [entry.events for entry in unbroken.history.entries]


def test_a_new_command_after_undo_rolls_afresh(saved: Path) -> None:
    with Session(saved) as session:
        first = session.send("answer dodge")["rolls"]
        session.send("undo")
    with Session(saved) as session:
        assert session.send("answer dodge")["rolls"] != first


def test_a_step_that_can_never_be_redone_keeps_no_state_in_memory(saved: Path) -> None:
    with closing(Table.open(saved)) as table:
        send(table, "answer dodge", "undo", "answer block")
        dodged, _, blocked = table.history.entries[-3:]
        assert dodged.fight is None and dodged.events and blocked.fight is table.fight


@pytest.mark.parametrize("count", [-1, 27, 999, -999])
def test_a_saved_card_count_that_calls_nothing_does_not_stop_play(tmp_path: Path, count: int) -> None:
    with closing(Table.open(encounter_file(tmp_path), 1)) as table:
        send(table, *TO_A_PROMPT[:-1])
    fight = replace(table.fight, parts=table.fight.parts | {"cards": replace(table.fight.parts["cards"], count=count)})
    (path := tmp_path / "odd.jsonl").write_bytes(save.sealed([save.header_of("id", "1", fight)])[0])
    with Session(path) as session:
        assert session.send("next")["ok"]


@pytest.mark.parametrize("lost", [2, 40, 200])
def test_a_torn_last_line_is_dropped_with_a_notice(saved: Path, lost: int) -> None:
    whole = commands(saved)
    saved.write_bytes(saved.read_bytes()[:-lost])
    with closing(Table.open(saved)) as table:
        assert "cut short" in str(table.notice) and table.fight.prompt is None
        send(table, "say hi")
    assert commands(saved) == [*whole[:-1], "say hi"]
    assert not save.read(saved).notice


@pytest.mark.parametrize("change", [lambda data: data[:-1], lambda data: data.replace(b"\n", b"\r\n")])
def test_changed_line_ends_lose_nothing(saved: Path, change: Callable[[bytes], bytes]) -> None:
    whole = commands(saved)
    saved.write_bytes(change(saved.read_bytes()))
    with closing(Table.open(saved)) as table:
        send(table, "say hi")
    assert commands(saved) == [*whole, "say hi"]


DAMAGE = {
    "line 2 is damaged": lambda lines: [lines[0], lines[1].replace(b"5S", b"AH"), *lines[2:]],
    "line 3 is damaged": lambda lines: [*lines[:2], *lines[3:]],
    "line 4 is damaged": lambda lines: [*lines[:3], lines[4], lines[3], *lines[5:]],
    "line 8 is damaged": lambda lines: [*lines[:-1], lines[-1].replace(b"Jack", b"Mira")],
    "line 1 is damaged": lambda lines: [lines[0][:200]],
    "not a Battleboard save": lambda lines: [],
    "Upgrade": lambda lines: [lines[0].replace(b'"version":%d' % save.VERSION, b'"version":999'), *lines[1:]],
}


@pytest.mark.parametrize("message", DAMAGE)
def test_other_damage_is_refused_and_the_file_left_alone(saved: Path, message: str) -> None:
    data = b"".join(DAMAGE[message](saved.read_bytes().splitlines(keepends=True)))
    saved.write_bytes(data)
    for _ in range(2):  # the first refusal must let go of the lock
        with pytest.raises(Refusal, match=message):
            Table.open(saved)
    assert saved.read_bytes() == data


def test_an_open_save_is_refused_until_it_is_closed(saved: Path) -> None:
    with Session(saved), pytest.raises(Refusal, match="open in another"):
        Session(saved)
    with Session(saved) as session:
        assert session.send("answer none")["ok"]


def test_a_new_save_never_overwrites_a_file(saved: Path, tmp_path: Path) -> None:
    data = saved.read_bytes()
    with pytest.raises(Refusal, match="exists already"):
        Session(tmp_path / "fight.toml", save=saved)
    assert saved.read_bytes() == data


def test_saving_a_save_elsewhere_leaves_the_original(saved: Path, tmp_path: Path) -> None:
    whole = commands(saved)
    with Session(saved, save=tmp_path / "copy.jsonl") as session:
        session.send("undo")
    assert (commands(saved), commands(tmp_path / "copy.jsonl")) == (whole, [*whole, "undo"])


def test_a_kept_fight_goes_in_the_users_folder(tmp_path: Path, user_folder: Path) -> None:
    source = encounter_file(tmp_path)
    with closing(Table.open(source, keep=True)) as first, closing(Table.open(source, keep=True)) as second:
        assert first.path != second.path
    assert set(user_folder.rglob("*.jsonl")) == {first.path, second.path}


FULL_DISK = """
import json, os, resource, sys
from engine import Session

with Session(sys.argv[1]) as session:
    before, size, limits = session.send("look"), os.path.getsize(sys.argv[1]), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size + 30, limits[1]))
    refused = [session.send(line) for line in ("answer dodge", "undo", "say hi")]
    grown = os.path.getsize(sys.argv[1]) - size
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    print(json.dumps([before, refused, grown, session.send("answer block")]))
"""


def test_a_full_disk_refuses_the_command_and_play_goes_on(saved: Path) -> None:
    whole = commands(saved)
    done = subprocess.run([sys.executable, "-c", FULL_DISK, saved], cwd=ROOT, capture_output=True, check=True)
    before, refused, grown, after = json.loads(done.stdout)
    assert all("disk space" in reply["error"] and reply["state"] == before["state"] for reply in refused)
    assert grown == 0 and after["ok"]
    assert commands(saved) == [*whole, "Jack: answer block"]
