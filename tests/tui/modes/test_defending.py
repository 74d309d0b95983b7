"""A defence's weapon, Edge and mods, and the GM's `anyway`, by keys and by mouse."""

from engine.model.seats import Seat
from engine.narration.sentences import narrate
from engine.table.table import Table
from tests.support import ROOT, table_of
from tests.support.screen import Bench

DUEL = (ROOT / "tests/examples/defences.play").read_text(encoding="utf-8").split("\n---\n")[0] + "\n"
ADA = Seat("Ada")


def log(table: Table) -> str:
    return "\n".join(narrate(event).text for entry in table.history.entries for event in entry.events)


def test_a_player_blocks_with_another_weapon_edge_and_a_mod_by_keys() -> None:
    table = table_of(DUEL, "start", "Demon: attack Ada")
    bench = Bench(table, ADA)
    bench.press("w")
    plain = next(line for line in bench.text.splitlines() if "block with dagger" in line and "━" in line)
    assert "5 dice · +1 token" in plain
    bench.press("e", "+", *"2 high ground", "enter")
    assert "Added to the roll: +2 high ground, Edge" in bench.text and plain not in bench.text
    bench.press("enter")
    assert "Ada blocks with the dagger: 7 −2 (1 penalty token) +2 (Ada's mod: high ground) +2 (Edge)" in log(table)


def test_the_mouse_adds_and_removes_a_mod_and_braces_for_the_blow() -> None:
    table = table_of(DUEL, "start", "Demon: dice 5 5 5 5 5 5", "Demon: attack Ada")
    bench = Bench(table, ADA)
    for text in ("ask to resist", "mod…", "-3", "mod…", "remove −3", "take the blow"):
        bench.click(text)
    assert "Ada resists 9 damage." in bench.text and "2 dice · 8.3 damage expected" in bench.text
    for text in ("edge", "mod…", "+1", "4 dice"):
        bench.click(text)
    assert "Ada resists: 2 +1 (Ada's mod) +2 (Edge) = 5 dice" in log(table)


def test_a_table_that_forbids_mods_offers_them_only_to_the_gm() -> None:
    table = table_of(DUEL + "player_mods = false", "start", "Demon: attack Ada")
    assert not Bench(table, ADA).offers("mod…") and Bench(table).offers("mod…")


def test_the_gm_is_offered_anyway_where_sight_stands_in_the_way() -> None:
    table = table_of(DUEL, "start")
    bench = Bench(table)
    bench.press("a")
    assert not bench.offers("anyway")
    bench.click_cell((6, 0))
    assert "can't see Priest" in bench.text
    bench.click("anyway")
    assert "Hits" in bench.text
    bench.press("enter")
    assert "Demon shoots at Priest with the spit" in log(table)
