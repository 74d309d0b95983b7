from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, refusal, send, table_of

TABLE = f'{SKIRMISH}preset = "points"\ndice = "table"\n'
TEST = "Jack: test agility+strength"


def reply(table: Table, line: str) -> dict[str, Any]:
    answer = LineSeat(table).send(line)
    assert answer and answer["ok"], answer
    return answer


def asked(table: Table) -> str:
    return str(table.fight.prompt.text) if table.fight.prompt else ""


def test_the_board_asks_for_the_faces_and_the_log_marks_them() -> None:
    table = table_of(TABLE)
    prompt = reply(table, TEST)["state"]["prompt"]
    assert prompt == {"who": "Jack", "kind": "dice", "choices": ["roll"], "dice": 7, "sides": 6}
    assert "7 dice" in asked(table)
    answer = reply(table, "answer 1234554")
    assert answer["rolls"][0]["hits"] == 4 and answer["rolls"][0]["entered"] and "entered" in answer["log"][0]


@pytest.mark.parametrize("line", ["answer", "answer roll"])
def test_an_answer_without_faces_lets_the_board_roll(line: str) -> None:
    answer = reply(table_of(TABLE, TEST), line)
    assert len(answer["rolls"][0]["dice"]) >= 7 and not answer["state"]["prompt"]
    assert "entered" not in answer["rolls"][0] and "entered" not in answer["log"][0]


@pytest.mark.parametrize("faces", ["1 2 3", "1 2 3 4 5 6 7", "0000000", "11111111"])
def test_wrong_faces_are_refused(faces: str) -> None:
    assert "7 faces" in refusal(table_of(TABLE, TEST), f"answer {faces}")


def test_R1_sixes_ask_for_more_dice() -> None:
    table = table_of(TABLE, TEST, "answer 6 6 1 1 1 1 1")
    assert "2 dice more" in asked(table)
    send(table, "answer 6 2")
    assert "1 die more" in asked(table)
    assert reply(table, "answer 4")["rolls"][0]["dice"] == [6, 6, 1, 1, 1, 1, 1, 6, 2, 4]


def test_faces_that_wait_are_used_first() -> None:
    assert "4 dice" in asked(table_of(TABLE, "Jack: dice 5 5 5", TEST))


def test_W1_two_ten_sided_dice_are_asked_for() -> None:
    table = table_of(f'{SKIRMISH}preset = "heroic"\ndice = "table"', "Jack: test agility")
    assert "2d10" in asked(table)
    assert reply(table, "answer 10 3")["rolls"][0]["total"] == 17


@pytest.mark.parametrize(("everyone", "jack"), [("board", "table"), ("table", "board")])
def test_one_figure_can_differ(everyone: str, jack: str) -> None:
    text = SKIRMISH.replace('name = "Jack"', f'name = "Jack"\ndice = "{jack}"') + f'dice = "{everyone}"'
    assert bool(asked(table_of(text, TEST))) == (jack == "table")
    assert bool(asked(table_of(text, "Mira: test body"))) == (everyone == "table")


def test_a_roll_can_be_saved_and_undone_half_way(tmp_path: Path) -> None:
    path = tmp_path / "fight.jsonl"
    with closing(Table.open(encounter_file(tmp_path, TABLE), 1, path)) as table:
        send(table, TEST, "answer 6111111")
    with closing(Table.open(path)) as table:
        assert "1 die more" in asked(table)
        send(table, "undo")
        assert "7 dice" in asked(table)
        send(table, "redo")
        assert reply(table, "answer 5")["rolls"][0]["dice"] == [6, 1, 1, 1, 1, 1, 1, 5]
