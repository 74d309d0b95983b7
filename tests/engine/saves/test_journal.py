"""An open save that another program takes away, and the locks and syncs of each system."""

import errno
import fcntl
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from engine import Refusal, Session
from engine.base import disk, library, limits
from engine.model.seats import Seat
from engine.saves import journal, save
from engine.table.table import Table
from tests.support import encounter_file, refusal, send
from tests.support.screen import Bench
from tui.cli import battleboard


@pytest.fixture
def path(tmp_path: Path) -> Path:
    (tmp_path / "saves").mkdir()
    return tmp_path / "saves" / "fight.jsonl"


@pytest.fixture
def table(tmp_path: Path, path: Path) -> Iterator[Table]:
    with closing(Table.open(encounter_file(tmp_path), 1, path)) as table:
        send(table, "damage Jack 1", "undo", "redo", "say one")
        yield table


def rename_over(path: Path, data: bytes) -> None:
    path.with_name("new").write_bytes(data)
    path.with_name("new").replace(path)


def older(path: Path) -> bytes:
    return b"".join(path.read_bytes().splitlines(keepends=True)[:-1])


def disguised(path: Path) -> None:
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"Skirmish", b"Skirmist"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


MISHAPS: dict[str, tuple[Callable[[Path], object], str]] = {
    "deleted": (Path.unlink, "fight.jsonl"),
    "moved": (lambda path: path.rename(path.with_name("moved.jsonl")), "fight.jsonl"),
    "renamed over": (lambda path: rename_over(path, older(path)), "fight-rescued.jsonl"),
    "copied over": (lambda path: path.write_bytes(older(path)), "fight-rescued.jsonl"),
    "copied over at the same length and time": (disguised, "fight-rescued.jsonl"),
    "emptied": (lambda path: os.truncate(path, 0), "fight-rescued.jsonl"),
    "added to": (lambda path: path.write_bytes(path.read_bytes() + b"more\n"), "fight-rescued.jsonl"),
}


def assert_whole(table: Table) -> None:
    assert table.path
    contents = save.read(table.path)
    assert (contents.header.id, contents.history.fight) == (table.id, table.fight)
    assert contents.history.lines == table.history.lines


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_lost_save_is_written_anew_before_the_next_answer(table: Table, path: Path, mishap: str) -> None:
    befall, name = MISHAPS[mishap]
    alarms: list[str] = []
    table.alarms.append(alarms.append)
    befall(path)
    others = {each: each.read_bytes() for each in path.parent.iterdir()}
    told, _ = table.send("Jack: move A2", Seat("Jack")).entries
    assert table.path == path.with_name(name)
    assert_whole(table)
    assert table.events_for(Seat("Jack"), told) == [] and told.events[0].facts["file"] == str(table.path)
    send(table, "undo", "undo")
    assert_whole(table)
    assert table.fight == table.history.first and len(alarms) == 1 and str(table.path) in alarms[0]
    assert all(each.read_bytes() == data for each, data in others.items())
    with pytest.raises(Refusal, match="open in another"):
        Table.open(table.path)


def test_a_change_far_from_the_end_is_noticed(table: Table, path: Path) -> None:
    send(table, *[f"say {'x' * 3000}"] * (journal.TAIL_BYTES // 3000))
    path.write_bytes(path.read_bytes().replace(b"Skirmish", b"Skirmist"))
    os.utime(path, (1, 1))
    send(table, "say two")
    assert table.path != path
    assert_whole(table)


def test_a_save_replaced_during_the_write_is_noticed(table: Table, path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    mishaps = [lambda: rename_over(path, b"theirs")]
    monkeypatch.setattr(disk, "sync", lambda descriptor: mishaps and mishaps.pop()())
    send(table, "damage Jack 1")
    assert_whole(table)
    assert path.read_bytes() == b"theirs" and len(table.history.done) == 2


@pytest.mark.parametrize("touch", [Path.touch, lambda path: rename_over(path, path.read_bytes())])
def test_an_exact_copy_is_played_on_and_locked(table: Table, path: Path, touch: Callable[[Path], None]) -> None:
    touch(path)
    send(table, "say two")
    assert_whole(table)
    assert list(path.parent.iterdir()) == [path] and not table.notice
    with pytest.raises(Refusal, match="open in another"):
        Table.open(path)


def test_opening_the_old_name_tells_of_the_rescue(table: Table, path: Path) -> None:
    path.write_bytes(older(path))
    table.close()
    with closing(Table.open(path)) as stale, closing(Table.open(table.path)) as rescued:
        assert str(table.path) in str(stale.notice) and not rescued.notice
    path.write_bytes(b"")
    os.utime(path, (1, 1))
    with pytest.raises(Refusal, match=r"went on in .*fight-rescued"):
        Table.open(path)


def test_the_gms_screen_says_where(table: Table, path: Path) -> None:
    gm = Bench(table)
    path.write_text("theirs")
    table.send("Jack: move A2", Seat("Jack"))
    gm.ui.catch_up()
    assert str(table.path) in gm.ui.message


def test_each_rescue_has_its_own_file(table: Table) -> None:
    for name in ("fight-rescued.jsonl", "fight-rescued-2.jsonl"):
        table.path.write_text("theirs")
        send(table, "say more")
        assert table.path.name == name


def test_with_its_folder_gone_the_fight_goes_to_the_users_folder(table: Table, path: Path) -> None:
    shutil.rmtree(path.parent)
    send(table, "say two")
    assert library.recent_saves() == [table.path]
    assert_whole(table)


def test_with_nowhere_to_write_the_command_is_refused(table: Table, path: Path, user_folder: Path) -> None:
    shutil.rmtree(path.parent)
    (user_folder / "data").write_text("not a folder")
    assert "no longer holds this fight" in refusal(table, "damage Jack 1")
    path.parent.mkdir()
    send(table, "damage Jack 1")
    assert_whole(table)


def test_closing_notices_too_but_only_once(table: Table, path: Path) -> None:
    path.unlink()
    table.close()
    assert_whole(table)
    path.unlink()
    table.close()
    assert "is closed" in refusal(table, "say two") and not path.exists()


def test_a_script_is_told_where_and_may_change_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    path = Path("fight.jsonl").absolute()
    with Session(encounter_file(tmp_path), save="fight.jsonl") as session:
        monkeypatch.chdir(tmp_path)
        assert len(session.send("say one")["log"]) == 1
        path.write_text("theirs")
        reply = session.send("say two")
    assert reply["ok"] and str(path.with_name("fight-rescued.jsonl")) in reply["log"][0]


def test_a_disk_without_locks_still_saves(tmp_path: Path, path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def flock(*_: object) -> None:
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", flock)
    run = CliRunner().invoke(battleboard, ["run", str(encounter_file(tmp_path)), "--save", str(path)], "say hi\n")
    assert run.exit_code == 0 and "without locks" in run.stderr
    with closing(Table.open(path)) as first, closing(Table.open(path)) as second:
        send(first, "damage Jack 1")
        send(second, "damage Mira 1")
        assert first.path == path != second.path
        assert_whole(first)
        assert_whole(second)


@pytest.mark.parametrize("offered", [True, False])
def test_macos_syncs_through_the_drives_cache(table: Table, monkeypatch: pytest.MonkeyPatch, offered: bool) -> None:
    calls: list[object] = []

    def control(descriptor: int, request: int) -> None:
        calls.append(request)
        if not offered:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
    send(table, "say two")
    assert calls == ([51] if offered else [51, "fsync"])


def test_windows_locks_a_byte_that_no_reader_needs(tmp_path: Path, path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    locked: list[int] = []

    def locking(descriptor: int, mode: int, length: int) -> None:
        if (start := os.lseek(descriptor, 0, os.SEEK_CUR)) in locked:
            raise PermissionError(errno.EACCES, "Permission denied")
        locked.append(start)

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
    with closing(Table.open(encounter_file(tmp_path), 1, path)) as table:
        send(table, "say one")
        assert_whole(table)
        with pytest.raises(Refusal, match="open in another"):
            Table.open(path)
    assert limits.SAVE_BYTES < locked[0] < 2**31
