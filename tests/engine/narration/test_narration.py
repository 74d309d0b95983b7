from engine.table.session import LineSeat
from tests.support import SKIRMISH, table_of


def test_G3_a_roll_shows_its_base_and_each_modifier_with_its_reason() -> None:
    table = table_of(SKIRMISH, "set Jack tokens 1", "set Jack physical 3", "Jack: dice 5 2 6 1 3 3")
    reply = LineSeat(table).send("Jack: test agility+intuition mod 1")
    (roll,) = reply["rolls"]
    assert (roll["base"], roll["pool"], roll["hits"]) == (8, 6, 2)
    assert "8 −1 (wounds) −2 (1 penalty token) +1 (GM's mod) = 6 dice [5 2 6 1 3 3] 2 hits" in reply["log"][-1]


def test_G7_an_emptied_board_is_decided_and_play_goes_on() -> None:
    seat = LineSeat(table_of(SKIRMISH, "start", "remove Jack", "remove Mira", "remove Old", "remove Troll"))
    replies = [seat.send(line) for line in ("look", "next", "end", "start")]
    assert all(reply["ok"] and reply["log"] for reply in replies)
    assert replies[0]["state"]["decided"]
