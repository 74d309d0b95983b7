from pathlib import Path

import pytest

from engine import Refusal
from engine.base import library
from engine.content import encounter
from engine.registry import PRESETS
from tests.support import SKIRMISH, encounter_file, table_of

MISTAKES = [
    ('at = "B2"', 'at = "G2"', ["'Jack'", "'at'", "G2 is wall", "Move it"]),
    ('at = "A5"', 'at = "F5"', ["'Troll'", "'at'", "taken by Mira", "Move it"]),
    ('at = "B2"', 'at = "Z9"', ["'Jack'", "'at'", "off the map"]),
    ('at = "B2"', 'at = "2B"', ["'Jack'", "'at'", "such as B3"]),
    ('at = "E4"', 'at = "I5"', ["'Troll'", "doesn't fit"]),
    ('at = "B2"\n', "", ["'Jack'", "'at' is missing"]),
    ('name = "Mira"', 'name = "JACK"', ["figure 2", "'name'", "used twice"]),
    ('name = "Mira"', 'name = "gm"', ["'name'", "Choose another"]),
    ("size = 2", "sise = 2", ["'Troll'", "'sise'", "Did you mean size?"]),
    ("size = 2", "size = 0", ["'Troll'", "'size'", "whole number from 1"]),
    ("size = 2", 'always = { defence = "duck" }', ["'Troll'", "'defence'", '"dodge"']),
    ("body = 7", "bodi = 7", ["'Troll'", "'bodi'", "Did you mean body?"]),
    ("body = 7", 'body = "7"', ["'Troll'", "'body'", "whole number"]),
    ("body = 7", "pain_threshold = 0", ["'Troll'", "'pain_threshold'", "from 1"]),
    ("protection = 3", "protecton = 3", ["'Jack'", "Did you mean protection?"]),
    ("range = 8", "rnage = 8", ["'Troll'", "'rock'", "Did you mean range?"]),
    ("[3, 10]", "[10, 3]", ["'Jack'", "'pistol'", "'range'", "nearest to furthest"]),
    ("damage = 5", 'damage = "2x6"', ["'Mira'", "'damage'", "2d6+3"]),
    ('"sling"', '"Knife"', ["'Old Thug'", "twice"]),
    ("..o...#..", "..x...#..", ["'grid'", "row 2, column 3", ". floor"]),
    ("D1-E1", "D1-E2", ["'walls'", "share a side"]),
    ("D1-E1", "I1-J1", ["'walls'", "off the map"]),
    ("D1-E1", "C5-B5", ["'doors'", "another key"]),
    ("[rules]", '[rules]\npreset = "hose"', ["'preset'", '"house"']),
    ("[rules]", '[rules]\ndiagonal = "equal"', ["[rules]", "Did you mean diagonals?"]),
    ("[map]", "[maps]", ["Did you mean map?"]),
    ('title = "Skirmish"', "title = Skirmish", ["line 1", "TOML"]),
]


@pytest.mark.parametrize(("right", "wrong", "words"), MISTAKES, ids=[wrong for _, wrong, _ in MISTAKES])
def test_a_mistake_names_the_file_the_place_and_the_cure(
    tmp_path: Path, right: str, wrong: str, words: list[str]
) -> None:
    path = encounter_file(tmp_path, SKIRMISH.replace(right, wrong))
    with pytest.raises(Refusal) as caught:
        encounter.load(path)
    assert [word for word in (str(path), *words) if word not in str(caught.value)] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_editors_file_reads_the_same(tmp_path: Path, encoding: str, line_end: str) -> None:
    text, path = SKIRMISH.replace("Jack", "Фёдор"), tmp_path / "fight.toml"
    path.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert encounter.load(path) == table_of(text).fight


@pytest.mark.parametrize(("name", "encoding"), [("Väinö", "cp1252"), ("Фёдор", "cp1251"), ("Фёдор", "utf-16-be")])
def test_an_unmarked_encoding_is_recognised(tmp_path: Path, name: str, encoding: str) -> None:
    path = tmp_path / "fight.toml"
    path.write_bytes(SKIRMISH.replace("Jack", name).encode(encoding))
    assert name in encounter.load(path).figures


@pytest.mark.parametrize(("title", "encoding"), [("Я", "cp1251"), ("Фёдор", "koi8-r"), ("Väinö", "mac-roman")])
def test_a_doubtful_encoding_is_refused_with_its_line(tmp_path: Path, title: str, encoding: str) -> None:
    path = tmp_path / "fight.toml"
    path.write_bytes(SKIRMISH.replace("Skirmish", title).encode(encoding))
    with pytest.raises(Refusal, match=r"line 1.*UTF-8.*--encoding"):
        encounter.load(path)


def test_ragged_rows_and_spaces_are_wall() -> None:
    table = table_of('[map]\ngrid = """\n....\n ..\n\n.\n"""')
    assert table.fight.board.rows == ("....", "#..#", "####", ".###")


def test_cyrillic_and_finnish_names_answer_in_any_case() -> None:
    text = SKIRMISH.replace("Jack", "Фёдор").replace("Mira", "Va\u0308ino\u0308")
    figures = table_of(text, "фё: move A1", "VÄINÖ: move A4").fight.figures
    assert (figures["Фёдор"].at, figures["Väinö"].at) == ((0, 0), (0, 3))


def test_control_characters_are_dropped_from_names() -> None:
    assert "Bob[2J [/]" in table_of(SKIRMISH.replace("Jack", r"Bob\u001b[2J [/]")).fight.figures


def test_the_default_preset_is_house_and_a_key_overrides_it() -> None:
    assert table_of().fight.rules == PRESETS["house"]
    assert table_of(SKIRMISH + 'order = "turns"\nhero_tokens = false').fight.rules == PRESETS["tempo"]


def test_a_file_that_is_not_there_is_refused(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match="no file"):
        library.locate(str(tmp_path / "missing.toml"))
