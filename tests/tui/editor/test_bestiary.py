"""Choosing from a book of monsters: on the command line, at a table, and in the editor's bestiary."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import Refusal
from engine.base import library
from engine.content import encounter
from engine.content.importing import ImportOptions, combine
from tests.support.screen import text_of
from tests.tui.editor.test_editor import editor
from tui.cli.files import import_files
from tui.editor.bestiary import Bestiary


@pytest.fixture
def book(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    traits = dict.fromkeys(("might", "agility", "reason", "intuition", "presence", "stability", "free_strike"), 1)
    sting = {"type": "feature", "feature_type": "trait", "name": "Reek", "effects": [{"effect": "It smells of peat."}]}
    block = {"type": "statblock", "stamina": "20", "speed": 5, "size": "1M", "features": [sting]} | traits
    kinds = (("Bog Imp", 1, "Harrier"), ("Bog King", 10, "Leader"), ("Moth", 1, "Hexer"))
    monsters = [block | {"name": name, "level": level, "roles": [role]} for name, level, role in kinds]
    (path := tmp_path / "bog.json").write_text(json.dumps({"monsters": monsters}))
    return path


def test_picks_counts_and_sides(book: Path) -> None:
    (crew := book.with_name("crew.csv")).write_text("name,weapon\nAnn,axe\n")
    done = CliRunner().invoke(import_files, [str(book), f"{crew}:2", "--pick", "imp:2", "--pick", "Moth"])
    fight = encounter.parse(done.stdout, "")
    assert list(fight.names) == ["Bog Imp 1", "Bog Imp 2", "Moth", "Ann 1", "Ann 2"] and fight.rules.combat == "power"
    crew.write_text("name,side\nAnn,foes\n")
    fight = combine([book, crew], ImportOptions(side="heroes", picks=["moth"])).fight
    assert [each.side for each in fight.figures.values()] == ["heroes", "foes"] and list(fight.shared) == ["heroes"]


@pytest.mark.parametrize(
    ("picks", "words"),
    [([], "book of 3 blocks.*--pick"), (["bog"], "Bog Imp or Bog King"), (["Mot h x"], "mean Moth"), (["a:0"], "1 to")],
)
def test_a_wrong_choice_says_how_to_choose(book: Path, picks: list[str], words: str) -> None:
    with pytest.raises(Refusal, match=words):
        combine([book], ImportOptions(picks=picks))


def test_choosing_at_a_table(book: Path) -> None:
    fight = editor(f'import "{book}" side neutral pick "Bog Imp:2" pick moth').ui.view.fight
    assert {each.name: each.side for each in fight.figures.values()} == dict.fromkeys(
        ("Bog Imp 1", "Bog Imp 2", "Moth"), "neutral"
    )


def test_a_shelved_book_is_searched_shown_and_added_whole(book: Path) -> None:
    for _ in range(2):
        assert "Added 3 blocks" in CliRunner().invoke(import_files, ["--bestiary", str(book)]).stderr
    assert len(list(library.own_folder("bestiary").glob("bog/*.toml"))) == 3
    bench = editor("rule preset heroic")
    for text, names in (("level 1", ["Bog Imp", "Moth"]), ("leader", ["Bog King"])):
        (menu := Bestiary(bench.ui)).line.set(text)
        assert [item.label for item in menu.shown()] == names
    bench.press("a", *"moth", "enter")
    assert not bench.ui.view.fight.figures
    assert "peat" in text_of(bench.ui.mode.popup(100, 40))
    bench.press("escape", "enter", "enter")
    added, imported = bench.ui.view.fight, combine([book], ImportOptions(picks=["Moth"])).fight
    assert added.figures["Moth"].traits == imported.figures["Moth"].traits
    assert (added.shared, added.book.traits) == (imported.shared, imported.book.traits)
