import shutil
import tomllib
from contextlib import closing

import pytest

from engine import Refusal
from engine.base import library, limits
from engine.commands import bring
from engine.content.party import reading
from engine.model import resources
from engine.model.seats import Seat
from engine.registry import PRESETS
from engine.table.table import Table
from engine.tools import parties
from engine.tools.files import check
from tests.support import SKIRMISH, encounter_file, refusal, send

PARTY = """# The Tuesday group
party = "Dock Rats"
hero_pool = 4  # saved up
shared = { heroes = { luck = 3 } }

[[hero]]
name = "Ann"  # played by Kim
stats = { body = 4, edge = 2 }
resources = { mana = 5 }
weapons = [
  # her father's
  { name = "pistol", kind = "ranged", damage = 4, range = 9, ammo = 6 },
]

# Never lend him money.
[[hero]]
name = "Troll"
weapons = [{ name = "club" }]
"""
HURT = ("damage Ann 3", "set Ann mana 2", "set Ann ammo.pistol 1", "condition Ann cursed", "set heroes luck 1")
BOB = b'[[hero]]\nname = "Bob"\nweapons = [{ name = "spear" }]\n'


@pytest.fixture
def party(tmp_path):
    (path := tmp_path / "rats.toml").write_text(PARTY)
    return path


def played(party, *lines, text=SKIRMISH, save=None):
    with closing(Table.open(encounter_file(party.parent, text), 1, save and party.parent / save, party=party)) as table:
        send(table, *lines)
    return table


def continued(path, *lines):
    with closing(Table.open(path)) as table:
        send(table, *lines)
    return table


def ann(party):
    return tomllib.loads(party.read_text())["hero"][0]


def test_the_party_replaces_the_heroes_and_carries_all_that_lasts_to_the_next_fight(party):
    first = played(party, *HURT, "edit Ann weapons.1.damage 6", "edit Ann name Anna", "start", "end")
    fight = (second := played(party)).fight
    anna = fight.figures["Ann"]
    assert list(fight.names) == ["Anna", "Troll", "Old Thug", "Troll 2"] and fight.figures["Troll"].hero
    assert (anna.at, anna.values["physical"], anna.resource("mana"), anna.has("cursed")) == ((1, 1), 3, 2, True)
    assert (resources.ammunition(anna), anna.weapons[0].damage) == ({"pistol": 1}, 6)
    assert (second.view().pool.tokens, resources.of_side(fight, "heroes"), second.id) == (4, {"luck": 1}, first.id)
    text = party.read_text()
    assert all(line in text for line in ("# The Tuesday group\n", '"Anna"  # played by Kim', "[\n  # her father's"))
    assert "\n\n# Never lend him money.\n[[hero]]" in text


@pytest.mark.parametrize("preset", PRESETS)
def test_wounds_go_to_any_rules_and_stay_as_written_until_they_change(party, preset):
    played(party, "damage Ann 5")
    table = played(party, "start", text=f'{SKIRMISH}preset = "{preset}"')
    gauge = table.view().gauges("Ann")[0]
    assert gauge.full - gauge.left == gauge.full // 2 and ann(party)["state"] == {"combat": "hits", "physical": 5}
    played(party, "heal Ann full", text=f'{SKIRMISH}preset = "{preset}"')
    assert "state" not in ann(party)


@pytest.mark.parametrize("name", [name for name, path in library.samples().items() if path.suffix == ".toml"])
def test_the_heroes_of_each_sample_make_a_party_that_plays_as_they_did(tmp_path, name):
    parties.create(path := tmp_path / "party.toml", [library.sample(name)], None)
    own, joined = Table.open(library.sample(name)).fight, parties.joined(library.sample(name), path)
    for who, hero in own.figures.items():
        came = joined.figures[who]
        assert all(
            getattr(came, key) == getattr(hero, key) for key in ("at", "stats", "weapons", "abilities", "values")
        )
    assert check(library.sample("docks"), path).fight.figures and check(path).is_party


def test_undo_is_followed_and_an_edit_by_hand_meanwhile_stands(party):
    with closing(Table.open(encounter_file(party.parent), party=party)) as table:
        send(table, "damage Ann 3")
        party.write_text(party.read_text().replace("body = 4", "body = 6"))
        send(table, "add Ann C1", "damage Ann 1", "undo", "undo", "remove Troll")
    assert (ann(party)["state"]["physical"], ann(party)["stats"]["body"]) == (3, 6)
    assert list(reading.load(party).camp.names) == ["Ann", "Troll"]


def test_an_old_save_a_copy_and_a_backup_leave_the_party_alone(party):
    old, new = party.with_name("old.jsonl"), party.with_name("new.jsonl")
    played(party, "damage Ann 1", save=old.name)
    played(party, "damage Ann 1", save=new.name)
    shutil.copy(new, backup := party.with_name("backup.jsonl"))
    continued(new, "damage Ann 1")
    shutil.copy(new, copy := party.with_name("copy.jsonl"))
    shutil.copy(backup, new)
    before = party.read_text()
    for path in (old, copy, new, new):
        assert "has moved on" in str(continued(path, "undo", "damage Ann 2", "say hello").notice)
    assert party.read_text() == before and ann(party)["state"]["physical"] == 3
    continued(old, "party keep rats replace", "damage Ann 1")
    assert ann(party)["state"]["physical"] == 3 and "# The Tuesday group" in party.read_text() != before


def test_what_a_kill_kept_from_the_file_is_written_when_the_save_is_opened(party):
    save = played(party, "damage Ann 1", save="a.jsonl").path
    behind = party.read_text()
    continued(save, "damage Ann 2")
    party.write_text(behind.replace("body = 4", "body = 5"))
    continued(save)
    assert (ann(party)["state"]["physical"], ann(party)["stats"]["body"]) == (3, 5)


def test_a_broken_file_is_told_once_and_written_when_it_is_mended(party):
    with closing(Table.open(encounter_file(party.parent), party=party)) as table:
        good = party.read_text()
        party.write_text(good + "[[")
        send(table, "damage Ann 1", "damage Ann 1")
        assert [each.kind for entry in table.history.entries for each in entry.events].count("party.unwritten") == 1
        party.write_text(good)
        send(table, "start")
    assert ann(party)["state"]["physical"] == 2


def test_rest_heals_the_living_and_closes_the_last_fight(party):
    save = played(party, *HURT, "damage Troll 99", save="a.jsonl").path
    assert parties.rest(party, []) == ["Ann"]
    continued(save, "damage Ann 1")
    assert not ann(party).keys() & set(reading.STATE) and not played(party).fight.figures["Troll"].hero
    parties.rest(party, ["troll"])
    assert played(party).fight.figures["Troll"].hero


def test_load_sets_the_party_on_the_next_encounters_starts(party):
    party.with_name("next.toml").write_text(SKIRMISH.replace("walls =", 'start = ["I1", "I3"]\nwalls ='))
    played(party, "load next", save="a.jsonl")
    figures = continued(party.with_name("a.jsonl")).fight.figures.values()
    assert {each.name: each.at for each in figures if each.hero} == {"Ann": (8, 0), "Troll": (8, 2)}


@pytest.mark.parametrize(
    ("slip", "told"),
    [("left = { mona = 1 }", "Did you mean mana"), ("state = { physcal = 1 }", "physical"), ("ammo = 3", "'ammo'")],
)
def test_a_slip_in_the_file_is_named(party, slip, told):
    party.write_text(PARTY.replace("resources =", f"{slip}\nresources ="))
    with pytest.raises(Refusal, match=told):
        check(party)


def test_a_player_changes_only_their_own_sheet_and_only_by_leave(party):
    table, seat = played(party), Seat("Ann", remote=True)
    with pytest.raises(Refusal, match="party sheets on"):
        table.send("sheet stats.body 6", seat)
    table.send("party sheets on")
    table.send("sheet stats.body 6", seat)
    assert ann(party)["stats"]["body"] == 6 and played(party).history.sheets
    for line, who in (("sheet name Troll", seat), ("party sheets off", seat), ("sheet stats.body 1", Seat("watch"))):
        with pytest.raises(Refusal, match="GM"):
            table.send(line, who)


def test_a_brought_character_waits_for_the_gm(party):
    table = played(party, "damage Ann 3")
    with pytest.raises(Refusal, match="party sheets on"):
        bring(table, Seat("Ann"), BOB)
    table.send("party sheets on")
    bring(table, Seat("Ann"), b"name,body\nAnn,7\n")
    bring(table, Seat("watch"), BOB)
    bring(table, Seat("Troll"), BOB.replace(b"Bob", b"Cid"))
    assert "Name the seat" in refusal(table, "party accept") and "Bob" not in table.fight.names
    assert "spear" in repr(table.send("party show watch").entries[0].events)
    send(table, "party refuse Troll", "party accept Ann", "party accept")
    assert (ann(party)["stats"]["body"], ann(party)["state"]["physical"]) == (7, 3)
    assert list(reading.load(party).camp.names) == ["Ann", "Troll", "Bob"]
    bring(table, Seat("Troll"), BOB.replace(b"Bob", b"Cid"))
    table.send("party accept")
    assert played(party).fight.figures["Troll"].name == "Cid"


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b'include = ["rats.toml"]\n' + BOB, "can't include"),
        (SKIRMISH.encode(), "can't include"),
        (BOB + BOB.replace(b"Bob", b"Cid"), "one character"),
        (BOB + b'traits = [{ name = "curse", everyone = true, damage = 1 }]', "everyone"),
        (BOB + b"size = 99", "'size'"),
        (b"", "no character"),
        (b"<character>", "XML"),
        (b"\0\1\2", "character"),
        (b" " * (limits.BROUGHT_BYTES + 1), "1 MiB"),
        (BOB + b"".join(b'[[hero.traits]]\nname = "t%d"\ntext = "%b"\n' % (n, b"x" * 900) for n in range(90)), "60000"),
    ],
    ids=range(10),
)
def test_a_bad_character_is_refused_without_a_path(party, data, told):
    table = played(party, "party sheets on")
    with pytest.raises(Refusal, match=told) as caught:
        bring(table, Seat("Ann"), data)
    assert "/" not in str(caught.value) and not table.offers


def test_a_trait_written_on_one_hero_is_written_out_for_another(party):
    trait = 'traits = [{ name = "keen", attack = 1 }]\n'
    party.write_text(PARTY + trait)
    bring(table := played(party, "party sheets on"), Seat("watch"), BOB + trait.encode())
    send(table, "party accept", "damage Bob 1", "set Ann mana 1", "heal Bob full", "damage Bob 2")
    bob = reading.load(party).camp.figures["Bob"]
    assert (bob.traits[0].attack, bob.values) == (1, {"physical": 2})
