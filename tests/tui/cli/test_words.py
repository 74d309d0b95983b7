"""The program's own texts go through the catalogue, and call seats by their names of the day."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import Refusal, Session
from engine.base import catalogues
from engine.base.language import speaking
from engine.table import LineSeat
from tests.support import encounter_file, table_of
from tests.support.pseudo import bypassed, pseudo
from tui.cli import battleboard
from tui.linemode import Printer


def run(*arguments: str | Path, given: str = "") -> str:
    return CliRunner().invoke(battleboard, list(map(str, arguments)), given, catch_exceptions=False).output


@pytest.mark.parametrize("command", ["", *battleboard.commands])
def test_help_is_translated_when_it_is_shown(command: str) -> None:
    english = run(*command.split(), "--help")
    with speaking(pseudo()):
        text = run(*command.split(), "--help").partition("Battleboard is an independent")[0]
    prose = re.sub(r"(?<!\w)-+\w+|\b[A-Z]{2,}(\.\w+)?|\[default: \d+|\[\w+(\|\w+)+\]", "", text)
    assert not bypassed(prose, ["battleboard", *battleboard.commands, *catalogues.codes()])
    assert run(*command.split(), "--help") == english


def test_line_mode_speaks_its_seats_language() -> None:
    seat = LineSeat(table_of(), language=pseudo())
    printer = Printer(seat, as_json=False)
    last_words = printer.greeting().splitlines()[-1]
    refused = printer.text(seat.send("redo"))
    assert "`help`" in last_words and refused and not bypassed(last_words + refused)


def test_an_invite_outlasts_a_rename_and_goes_by_the_new_name(tmp_path: Path) -> None:
    def invites(*options: str) -> dict[str, str]:
        return dict(line.split(None, 1) for line in run("invites", saved, *options).splitlines())

    saved = tmp_path / "fight.jsonl"
    Session(encounter_file(tmp_path), seed=1, save=saved).close()
    before = invites()
    with Session(saved) as session:
        assert session.send("edit Jack name Otto")["ok"]
    before["Otto"] = before.pop("Jack")
    assert invites() == before
    with pytest.raises(Refusal, match="no seat"):
        invites("--revoke", "Jack")
    assert [name for name, line in invites("--revoke", "otto").items() if line != before[name]] == ["Otto"]
    assert "Otto" in run("run", saved, "--view", "Otto")
