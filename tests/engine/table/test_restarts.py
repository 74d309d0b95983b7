"""What a table keeps over a restart, and what a party's next fight takes over."""

import tomllib
from contextlib import closing

import pytest

from engine import Refusal
from engine.commands import bring
from engine.content.party import reading
from engine.model.seats import Seat
from engine.table import Table, arrive, people
from engine.tools import parties
from tests.engine.table.test_party import BOB, PARTY, continued, played
from tests.support import encounter_file, send

ANN = Seat("Ann")


@pytest.fixture
def party(tmp_path):
    (path := tmp_path / "rats.toml").write_text(PARTY)
    return path


def next_fight(party, *lines):
    with closing(Table.open(encounter_file(party.parent), keep=True, party=party)) as table:
        send(table, *lines)
    return table


def offered(table):
    return {seat: offer.hero.name for seat, offer in table.offers.items()}


@pytest.mark.parametrize("presence", ["on", "off"])
def test_the_autopilot_covers_a_seat_over_a_restart_until_its_player_connects(party, presence):
    save = played(
        party, f"brisk {presence} presence", "away Ann", "away Troll", "auto Troll off", "away", save="a.jsonl"
    )
    with closing(Table.open(save.path)) as table:
        assert people(table) == {"Ann": "covered", "Troll": "away"} and table.pilot.piloted == {"Ann"}
        arrive(table, ANN)
        assert not table.pilot.piloted and table.held("Ann")
    assert people(continued(save.path)) == {"Troll": "away"}


def test_a_character_waits_over_restarts_until_it_is_accepted_and_again_after_an_undo(party):
    save = played(party, "party sheets on", save="a.jsonl").path
    with closing(Table.open(save)) as table:
        remarks = bring(table, ANN, b"name,body,hobby\nCid,7,chess\n")[:-1]
        bring(table, Seat("watch"), BOB)
    assert remarks and continued(save).offers["Ann"].remarks == tuple(map(str, remarks))
    assert offered(continued(save, "party refuse watch")) == offered(continued(save)) == {"Ann": "Cid"}
    assert continued(save, "party accept").fight.figures["Ann"].stats["body"] == 7
    assert not continued(save).offers
    assert offered(continued(save, "undo")) == offered(continued(save)) == {"Ann": "Cid"}
    assert not continued(save, "redo").offers


def test_an_undo_brings_back_no_character_in_place_of_a_later_one(party):
    bring(table := played(party, "party sheets on"), ANN, BOB)
    table.send("party accept")
    bring(table, ANN, BOB.replace(b"Bob", b"Cid"))
    for line in ("undo", "redo"):
        table.send(line)
        assert offered(table) == {"Ann": "Cid"}


def test_a_character_with_a_friends_name_is_refused_to_its_sender(party):
    table = played(party, "party sheets on")
    with pytest.raises(Refusal, match="There is a troll already"):
        bring(table, ANN, BOB.replace(b"Bob", b"troll"))
    assert not table.offers


@pytest.mark.parametrize("rest", [False, True])
def test_the_next_fight_takes_over_the_table_even_from_one_that_never_began(party, rest):
    played(party, "party sheets on")
    with closing(Table.open(encounter_file(party.parent), keep=True, party=party)) as table:
        send(table, "away Ann", "hand Troll Ann", "clock turns 60", "brisk off bell", "Ann: always defence full")
        send(table, 'hand "Old Thug" Ann', "auto heroes")
        bring(table, Seat("watch"), BOB)
    if rest:
        parties.rest(party, [])
    table = next_fight(party)
    assert (table.covered, offered(table), table.figures_of(ANN)) == ({"Ann"}, {"watch": "Bob"}, ("Ann", "Troll"))
    assert (table.clock.limit("turns"), table.waits.on("bell"), table.history.auto) == (60, False, {})
    assert table.history.standing["Ann"] == {"defence": "full"}
    script = played(party)
    assert not (script.away or script.offers or script.history.standing)


def test_a_new_fight_names_the_one_that_the_party_has_not_finished(party):
    unfinished = next_fight(party, "start")
    assert str(unfinished.path) in str(next_fight(party).notice)
    continued(unfinished.path, "end")
    assert not next_fight(party).notice


@pytest.mark.parametrize(("seat", "name"), [("Ann", "Bob"), ("Ann", "Ann"), ("watch", "Ann"), ("Troll", "Ann")])
def test_a_dead_hero_stays_in_the_file_when_a_newcomer_takes_the_seat_or_the_name(party, seat, name):
    played(party, "damage Ann 99", "party sheets on")
    before = tomllib.loads(party.read_text())["hero"]
    with closing(Table.open(encounter_file(party.parent), save_to=party.with_name("a.jsonl"), party=party)) as table:
        bring(table, Seat(seat), BOB.replace(b"Bob", name.encode()))
        table.send("party accept")
    heroes = reading.load(party).camp.figures
    assert (heroes["Ann~"].status, heroes["Ann~"].weapons[0].name) == ("dead", "pistol")
    assert [each.weapons[0].name for each in heroes.values() if each.name == name] == ["spear"]
    continued(table.path, "undo")
    assert tomllib.loads(party.read_text())["hero"][0] == before[0]
    assert list(reading.load(party).camp.names) == ["Ann", "Troll"]


def test_brisk_tells_only_of_what_it_changes(party):
    table = played(party, "brisk off bell")
    assert [each.kind for each in table.send("brisk on").entries[0].events] == ["brisk.bell.on"]


def test_a_hero_who_goes_again_leaves_the_others_tables_as_they_were_written(party):
    table = played(party, "start", "end")
    before = party.read_text().partition("[[hero]]")[2]
    send(table, "add Ann C1")
    party.write_text(party.read_text() + (late := '\n[[hero]]\nname = "Eve"  # joins next week\n'))
    send(table, "undo")
    assert party.read_text().partition("[[hero]]")[2].split() == (before + late).split()


def test_whoever_brings_a_character_is_told_nothing_of_a_board(party):
    told = " ".join(map(str, bring(played(party, "party sheets on"), ANN, b"name,body\nCid,7\n")))
    assert "Cid waits" in told and "board" not in told and "a place" not in told


@pytest.mark.parametrize(
    ("slip", "cure"),
    [('conditions = "cursed"', "must be a list"), ('seat = "Ann"', "key 'seat': 'Ann' is used twice")],
)
def test_a_slip_in_a_party_file_is_named_with_its_cure(party, slip, cure):
    party.write_text(f'{PARTY}\n[[hero]]\nname = "Cid"\n{slip}\n')
    with pytest.raises(Refusal, match=cure):
        reading.load(party)
