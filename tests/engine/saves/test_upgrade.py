"""A save of format 1 plays on under its own name, and nothing that goes wrong on the way can harm it."""

import ast
import json
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import Refusal, Session
from engine.combat.target import Target
from engine.kernel.play import Play
from engine.model.seats import GM_SEAT, WATCH, Seat
from engine.narration.sentences import narrate
from engine.saves import codec, migrations, save
from engine.saves.journal import recover
from engine.table.replay import Replay
from engine.table.table import Table
from tests.support import ROOT, send
from tui.cli import battleboard

RELEASED = ROOT / "tests/fixtures/format-1/plain.jsonl"


@pytest.fixture
def old(tmp_path: Path) -> Path:
    (tmp_path / "saves").mkdir()
    return Path(shutil.copy(RELEASED, tmp_path / "saves"))


def story(path: Path, lines: int | None = None) -> tuple[object, ...]:
    """What must outlast an upgrade. Invites are made from the id."""
    table = Table.holding(contents := save.read(path))
    entries, seats = table.history.entries[:lines], (GM_SEAT, Seat("Hedda"), Seat(WATCH))
    logs = [[narrate(event).text for entry in entries for event in table.events_for(seat, entry)] for seat in seats]
    return table.id, contents.header.seed, logs, table.history.first, [entry.line for entry in entries]


def assert_holds_the_released_fight(path: Path) -> None:
    assert story(path, len(save.read(RELEASED).history.entries)) == story(RELEASED)


def test_the_first_command_upgrades_it_in_place(old: Path) -> None:
    old.chmod(0o640)
    with closing(Table.open(old)) as table:
        send(table, "look")
        assert old.read_bytes() == RELEASED.read_bytes()
        send(table, "answer roll", "say onward")
        with pytest.raises(Refusal, match="open in another"):
            Table.open(old)
    assert list(old.parent.iterdir()) == [old] == [table.path] and old.stat().st_mode & 0o777 == 0o640
    assert save.read(old).history.fight == table.fight
    assert_holds_the_released_fight(old)


def test_an_older_program_takes_it_for_newer(old: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with Session(old) as session:
        session.send("say onward")
    monkeypatch.setattr(save, "VERSION", 1)
    with pytest.raises(Refusal, match="Upgrade Battleboard"):
        save.read(old)


def test_a_link_still_leads_to_it(old: Path, tmp_path: Path) -> None:
    (link := tmp_path / "link.jsonl").symlink_to(old)
    with Session(link) as session:
        assert session.send("say one")["ok"] and session.send("say two")["ok"]
    assert link.is_symlink() and save.read(old).history.lines[-1].command == "say two"


def test_patches_are_replayed_in_their_own_format(old: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """With a migration that is wrong to run twice, or before a patch."""

    def doubled(fight: dict, rest=migrations.to_2.state) -> dict:
        for figure in fight["figures"].values():
            figure["values"]["health"] *= 2
        return rest(fight)

    health = save.read(old).history.fight.figures["Hedda"].values["health"]
    monkeypatch.setattr(migrations.to_2, "state", doubled)
    with closing(Table.open(old)) as table:
        assert table.fight.figures["Hedda"].values["health"] == 2 * health
        for line in ("redo", "damage Hedda 1", "damage Hedda 1", *["undo"] * 20, "damage Hedda 2", "damage Corin 1"):
            send(table, line)
            assert save.read(old).history.fight == table.fight
        send(table, *["undo"] * len(table.history.done), "damage Hedda 3", "damage Hedda 1")
        assert save.read(old).history.fight == table.fight


@pytest.mark.parametrize("command", ["check", "export", "invites", "recover"])
def test_reading_leaves_it_as_it_is(old: Path, command: str) -> None:
    assert CliRunner().invoke(battleboard, [command, str(old)]).exit_code == 0
    Replay(old).go_to(50)
    assert old.read_bytes() == RELEASED.read_bytes()


MISHAP = """
import os, resource, signal, sys
from pathlib import Path
from engine import Session
from engine.base import disk

path, mishap = sys.argv[1:]
session, limits, calls = Session(path), resource.getrlimit(resource.RLIMIT_FSIZE), []

def fatal(function):
    def call(*given):
        calls.append(function)
        if len(calls) == int(mishap):
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*given)
    return call

if mishap.isdigit():
    disk.sync, Path.replace = fatal(disk.sync), fatal(Path.replace)
else:
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN if mishap == "full" else signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (9000, limits[1]))
print(session.send("answer roll")["error"], os.path.getsize(path), len(os.listdir(os.path.dirname(path))))
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
assert session.send("answer roll")["ok"]
"""


def suffer(path: Path, mishap: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-c", MISHAP, path, mishap], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(("mishap", "version"), [("in mid-write", 1), ("1", 1), ("3", 1), ("4", 2), ("5", 2)])
def test_a_kill_leaves_it_whole_in_one_format_or_the_other(old: Path, mishap: str, version: int) -> None:
    assert -suffer(old, mishap).returncode in (signal.SIGKILL, signal.SIGXFSZ)
    assert (old.read_bytes() == RELEASED.read_bytes()) == (version == 1)
    with Session(old) as session:
        assert session.send("say onward")["ok"]
    assert list(old.parent.iterdir()) == [old]
    assert_holds_the_released_fight(old)


def test_a_full_disk_refuses_the_command_and_play_goes_on(old: Path) -> None:
    done = suffer(old, "full")
    assert done.returncode == 0 and "disk space" in done.stdout
    assert done.stdout.split()[-2:] == [str(RELEASED.stat().st_size), "1"]
    assert_holds_the_released_fight(old)


@pytest.mark.parametrize("before", [(), ("answer roll",)], ids=["old", "upgraded"])
def test_it_is_rescued_and_recovered(old: Path, before: tuple[str, ...]) -> None:
    with closing(Table.open(old)) as table:
        send(table, *before)
        whole = old.read_bytes()
        old.write_text("theirs")
        send(table, "damage Hedda 1")
    assert table.path and old.read_text() == "theirs" and save.read(table.path).history.fight == table.fight
    assert_holds_the_released_fight(table.path)
    old.write_bytes(whole + b"damage\n")
    recover(old, copy := old.with_name("copy.jsonl"))
    assert copy.read_bytes() == whole


def test_opening_asks_no_rule(old: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(Play, "__init__", lambda *_: pytest.fail("a rule was asked"))
    with closing(Table.open(old)) as table:
        assert table.history.fight.prompt


def test_a_value_that_the_save_lacks_is_filled_in_as_play_goes_on(old: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    fresh = Target.fresh_values
    monkeypatch.setattr(Target, "fresh_values", lambda *given: fresh(*given) | {"luck": 2})
    for line in ("look", "answer roll", "undo", "undo", "heal Hedda 1", "damage Hedda 1"):
        with Session(old) as session:
            reply = session.send(line)
        assert reply["ok"] and reply["state"]["figures"]["Hedda"]["luck"] == 2
    assert save.read(old).history.fight.figures["Corin"].values["luck"] == 2


def test_a_state_that_the_rules_cannot_show_is_refused_before_a_screen_starts(old: Path) -> None:
    contents = save.read(old)
    state = json.loads(bytes(codec.encode(contents.history.fight)))
    state["parts"]["rota"]["current"] = "Nobody"
    del state["prompt"]
    old.write_bytes(save.sealed([save.header_of("id", "1", codec.decode_fight(codec.encode(state)))])[0])
    for command in ("play", "export", "replay", "simulate", "run"):
        done = CliRunner().invoke(battleboard, [command, str(old)], "look\n")
        assert isinstance(done.exception, Refusal) and "can't be read" in str(done.exception), command


def test_an_old_notice_of_a_rescue_reads_the_same() -> None:
    facts = {"old": "a.jsonl", "fate": "was deleted or moved", "file": "b.jsonl"}
    (event,) = codec.decode_events(codec.encode([{"kind": "save.rescued", "facts": facts}]), 1)
    assert narrate(event).text.startswith("a.jsonl was deleted or moved. Nothing is lost")


def test_a_migration_knows_nothing_of_todays_engine() -> None:
    for step in migrations.STEPS:
        nodes = ast.walk(ast.parse(Path(step.__file__).read_text(encoding="utf-8")))
        imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        assert not [line for line in imports if "engine" in line]
