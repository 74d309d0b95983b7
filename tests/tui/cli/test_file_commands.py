"""`import`, `export` and the warnings of `check`."""

from pathlib import Path

import pytest
from click.testing import CliRunner, Result

from engine import Refusal, Session
from engine.content import encounter
from engine.tools.export import escaped
from tests.support import SKIRMISH, encounter_file
from tui.cli import battleboard


def run(*arguments: str | Path) -> Result:
    return CliRunner().invoke(battleboard, list(map(str, arguments)), catch_exceptions=False)


def test_import_prints_or_writes_but_does_not_overwrite(tmp_path: Path) -> None:
    roster, out = tmp_path / "crew.csv", tmp_path / "out.toml"
    roster.write_text("name,side,weapon,ap,mood\nJack,heroes,axe,-1,grim\n")
    printed = run("import", roster, "--preset", "plain", "--title", "Docks")
    fight = encounter.parse(printed.stdout, "test")
    assert (fight.title, fight.rules.combat) == ("Docks", "target") and "'mood'" in printed.stderr
    out.write_text("mine")
    with pytest.raises(Refusal, match="--force"):
        run("import", roster, "-o", out)
    assert out.read_text() == "mine" and run("import", roster, "-o", out, "--force").stdout == ""
    checked = run("check", out)
    assert checked.exit_code == 0 and "Warning: figure 'Jack', weapon 'axe'" in checked.stderr


def test_export_keeps_secrets_while_the_save_is_open(tmp_path: Path) -> None:
    text = SKIRMISH.replace("[map]", '[map]\nnotes = { A1 = "a trap" }').replace("size = 2", "size = 2\nhidden = true")
    saved = tmp_path / "fight.jsonl"
    with Session(encounter_file(tmp_path, text), seed=1, save=saved) as session:
        for line in ("Jack: move A1", "undo", "Jack: move A2", "say *hi* <b>", "whisper watch psst", "start"):
            assert (session.send(line) or {})["ok"]
        before = saved.read_bytes()
        players, gm = run("export", saved).stdout, run("export", saved, "--gm").stdout
        assert saved.read_bytes() == before
    for report in (players, gm):
        assert "moves to A2" in report and "## Round 1" in report and r"\*hi\* \<b\>" in report
        assert "moves to A1" not in report and "psst" not in report
    assert all(secret in gm and secret not in players for secret in ("Troll", "a trap"))
    with pytest.raises(Refusal, match="save itself"):
        run("export", saved, "-o", saved, "--force")


def test_text_never_becomes_markup() -> None:
    typed = ("1. a", "- a", "[a](b)", "a|b", "x://y", "www.y")
    assert list(map(escaped, typed)) == [r"1\. a", r"\- a", r"\[a\](b)", r"a\|b", r"x\://y", r"www\.y"]
