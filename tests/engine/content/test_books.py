"""Abilities and traits in files: reading, checking, including, writing, editing and carrying them."""

from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine import Refusal
from engine.base import limits
from engine.content import book, encounter, writer
from engine.content.folder import Folder
from engine.content.importing import combine
from engine.model import resources
from engine.model.abilities import Resource, Zone
from engine.model.seats import Seat
from engine.referee import report
from engine.saves.structure import sound
from engine.table.table import Table
from engine.tools import files
from tests.support import log_of, refusal, send, table_of

MAP = '[rules]\npreset = "plain"\n[map]\ngrid = """\n......#...\n......#...\n"""\n'
SPELLS = """
[[ability]]
name = "Embers"
range = 5
dial = { name = "force", to = "magic" }
spend = { mana = "force" }
area = { shape = "cube", size = 2 }
hit = "zone burning rounds force; summon Imp"
[[trait]]
name = "burning"
on = "turn start"
do = "damage 1d4 fire"
[[reserve]]
name = "Imp"
traits = [{ name = "spiny", on = "hurt", do = "target damage 1" }]
"""
CAST = """
[shared.heroes]
luck = { start = 1, max = 5 }
[shared.foes]
malice = { start = 0 }
[[figure]]
name = "Mira"
side = "heroes"
at = "A1"
skills = { Magic = 5 }
resources = { mana = 6 }
immune = { fire = "half" }
abilities = ["embers", { name = "Jab", roll = "magic / 2", tiers = ["damage 1", "damage 2", "strike smg"] }]
weapons = [{ name = "smg", range = 9, type = "lead", hit = "push 1", ammo = 9, modes = [{ name = "wide", shots = 3 }] }]
[[figure]]
name = "Orc"
side = "foes"
at = "E1"
squad = "Band"
minion = true
resources = { spite = 2 }
abilities = [{ name = "Howl", spend = { malice = 1 }, hit = "condition cowed" }]
traits = [{ name = "stench", aura = 1, attack = "Bane" }, { name = "cowed", test = -1 }]
"""
WHOLE = MAP + SPELLS + CAST


def written(folder: Path, **texts: str) -> Path:
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text)
    return folder / f"{name}.toml"


def test_it_reads_back_equal() -> None:
    fight = encounter.parse(WHOLE, "f")
    mira = fight.figures["Mira"]
    assert (mira.skills, mira.resources) == ({"magic": 5}, {"mana": Resource(6, 6)})
    assert mira.abilities[0] == fight.book.abilities["Embers"]
    assert list(fight.book.traits) == ["burning", "spiny", "stench", "cowed"]
    assert sound(encounter.parse(writer.dumps(fight), "g")) == fight


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("magic / 2", "magik / 2", ("figure 'Mira', ability 'Jab', key 'roll'", "Did you mean magic?")),
        ("rounds force", "rounds forse", ("ability 'Embers', key 'hit'", "Did you mean force?")),
        ("damage 1d4", "damag 1d4", ("trait 'burning', key 'do'", "Did you mean damage?")),
        ("zone burning", "zone burnin", ("Did you mean burning?",)),
        ("summon Imp", "summon Impp", ("Did you mean imp?",)),
        ("strike smg", "strike smgg", ("key 'tiers.3'", "Did you mean smg?")),
        ("{ malice = 1 }", "{ malise = 1 }", ("Did you mean malice?",)),
        ("push 1", "gain manna 1", ("weapon 'smg', key 'hit'", "Did you mean mana?")),
        ('["embers"', '["ember"', ("Did you mean Embers?",)),
        ('roll = "magic / 2"', "roll = 1, save = { roll = 1, needs = 1 }", ("Keep one",)),
        ("range = 5", 'cost = "reaction"', ("needs its moment",)),
        ('on = "turn start"', "", ("needs its moment",)),
        ("Magic = 5", "magic = 5, body = 2", ("'body' is a stat",)),
        ('name = "force"', 'name = "haste"', ("meaning in the rules",)),
        ("Magic = 5", "magic = 5, force = 1", ("key 'dial'",)),
        ("Magic = 5", "magic = 5, d6 = 1", ("meaning in the rules",)),
        ('"Band"', '"mira"', ("name of a figure",)),
        ('at = "A1"', 'at = "A1"\nsquad = "Band"', ("another side",)),
        ("start = 1,", "start = 6,", ("above its maximum",)),
        ("shots = 3", "shots = 10", ("more shots",)),
        ('name = "Imp"', 'name = "Imp"\nat = "A2"', ("has no cell",)),
    ],
)
def test_a_mistake_is_found_with_its_place(right: str, wrong: str, said: tuple[str, ...]) -> None:
    with pytest.raises(Refusal) as caught:
        encounter.parse(WHOLE.replace(right, wrong), "lair.toml")
    assert all(words in str(caught.value) for words in ("lair.toml", *said))


def test_a_skill_has_any_name_and_serves_in_tests() -> None:
    text = WHOLE.replace("Magic = 5", 'Magic = 5, "First aid" = 2').replace("magic / 2", "'first aid' + max_mana")
    rolls = [log_of(table_of(each), 'Mira: test "first aid"') for each in (text, text.replace('aid" = 2', 'aid" = 7'))]
    assert rolls[0] != rolls[1]


def test_dexterity_may_stand_among_the_skills() -> None:
    mira = encounter.parse(WHOLE.replace("Magic = 5", "magic = 5, Dexterity = -1"), "f").figures["Mira"]
    assert (mira.stats, mira.skills) == ({"dexterity": -1}, {"magic": 5})


def test_A11_includes_are_overridden_kept_and_copied_where_they_are_lost(tmp_path: Path) -> None:
    own = '[[trait]]\nname = "Burning"\nwalk = 1\n'
    path = written(tmp_path, spells=SPELLS, lair='include = ["spells.toml", "first-aid"]\n' + MAP + own + CAST)
    fight = encounter.load(path)
    assert fight.book.traits["Burning"].walk == 1 and "burning" not in fight.book.traits
    text = writer.dumps(fight, search := book.IncludePath.of(path))
    assert "[[ability]]" not in text and encounter.parse(text, "f", search=search) == fight
    moved = encounter.parse(writer.dumps(fight), "f")
    assert moved == replace(fight, book=replace(fight.book, includes=("first-aid",)))


def test_only_what_is_used_of_an_include_needs_its_names(tmp_path: Path) -> None:
    top = 'include = ["spells"]\n' + MAP
    assert "Embers" in encounter.load(written(tmp_path, spells=SPELLS, lair=top)).book.abilities
    with pytest.raises(Refusal, match=r"include 'spells', ability 'Embers', key 'dial\.to'"):
        encounter.load(written(tmp_path, lair=top + CAST.replace("Magic", "magick")))


def test_includes_are_bounded(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match="loop"):
        encounter.load(written(tmp_path, a='include = "lair"', lair='include = "a"\n' + MAP))
    chain = {f"b{n}": f'include = "b{n + 1}"' for n in range(limits.INCLUDE_DEPTH + 1)}
    with pytest.raises(Refusal, match="deep"):
        encounter.load(written(tmp_path, **chain, lair='include = "b0"\n' + MAP))
    many = {f"c{n}": "" for n in range(limits.INCLUDES)}
    with pytest.raises(Refusal, match="at most"):
        encounter.load(written(tmp_path, **many, a=f"include = {list(many)}", lair='include = "a"\n' + MAP))


@pytest.mark.parametrize("name", ["../spells.toml", "link.toml"])
def test_an_include_stays_in_the_served_folder(tmp_path: Path, name: str) -> None:
    (served := tmp_path / "served").mkdir()
    (served / "link.toml").symlink_to(written(tmp_path, spells=SPELLS))
    path = written(served, lair=f'include = "{name}"\n' + MAP)
    assert encounter.load(path).book.abilities
    with pytest.raises(Refusal, match="outside the served folder"):
        Table.open(path, served=True)
    with pytest.raises(Refusal, match="outside the served folder"):
        Folder(served, confined=True).encounter("lair")


def test_check_takes_a_book(tmp_path: Path) -> None:
    checked = files.check(written(tmp_path, spells=SPELLS))
    assert checked.is_book and "'mana'" in str(checked.warnings[0])
    assert all(not files.check(path).warnings for path in book.shipped().values())


def test_a_save_holds_its_own_copy(tmp_path: Path) -> None:
    path = written(tmp_path, spells=SPELLS, lair='include = "spells"\n' + MAP + CAST)
    with closing(Table.open(path, save_to=tmp_path / "s.jsonl")) as table:
        send(table, "set Mira mana 1", "define ability Embers range 7")
    (tmp_path / "spells.toml").unlink()
    with closing(Table.open(tmp_path / "s.jsonl")) as again:
        assert again.fight == table.fight


def test_edits_are_checked() -> None:
    table = table_of(WHOLE, "edit Mira abilities.2.hit damage magic / 2", "edit Mira abilities.2.roll 4/2")
    send(table, "edit Mira skills.lore 2", "set Mira mana 5", "edit Mira resources.mana.max 9")
    send(table, "edit Mira abilities.2.tiers.1 heal 1", 'edit Mira abilities.2.after gm "A flash."; shield 1')
    mira = table.fight.figures["Mira"]
    assert (mira.abilities[1].hit, mira.abilities[1].roll) == ("damage magic / 2", "4/2")
    assert (mira.skills["lore"], mira.resources["mana"], mira.resource("mana")) == (2, Resource(6, 9), 5)
    assert "Did you mean lore?" in refusal(table, "edit Mira abilities.2.hit damage lorr")
    assert "another side" in refusal(table, "edit Mira squad Band")


def test_the_book_is_edited_and_its_figures_follow() -> None:
    table = table_of(WHOLE, "grant Orc ability emb", "define ability Embers range 7", "include first-aid")
    send(table, 'define trait "on guard" { defence = 2, if = "allies > 0" }', "grant Mira trait on guard")
    assert [figure.abilities[-(name == "Orc")].range for name, figure in table.fight.figures.items()] == [7, 7]
    assert table.fight.figures["Mira"].traits[0].only_if == "allies > 0"
    assert "revoke" in refusal(table, "undefine trait on guard")
    assert "zone" in refusal(table, "undefine trait burning")
    send(table, "revoke Mira trait on guard", "undefine trait on guard", "grant Mira ability Bandage", "remove Orc")
    assert "on guard" not in table.fight.book.traits
    again = encounter.parse(writer.dumps(table.fight), "f")
    assert (again.book, again.figures) == (table.fight.book, table.fight.figures)


def test_set_heal_and_end() -> None:
    table = table_of(WHOLE, "set Mira mana 2", "set Mira smg 4", "set Mira shield 3", "set foes malice 7")
    send(table, "set Mira luck 4", "stat Mira magic 2", "add Imp B2", "start")
    state = report.state(table.view())
    assert [state["figures"]["Mira"][key] for key in ("resources", "ammo", "shield")] == [{"mana": 2}, {"smg": 4}, 3]
    assert state["shared"] == {"heroes": {"luck": 4}, "foes": {"malice": 7}}
    assert "0 to 6" in refusal(table, "set Mira mana 7")
    send(table, "end")
    mira = table.fight.figures["Mira"]
    assert (mira.shield, mira.resource("mana"), mira.skills) == (0, 2, {"magic": 2})
    send(table, "heal heroes full")
    assert (table.fight.figures["Mira"].left, table.fight.figures["Mira"].fired) == ({}, {})
    assert table.fight.shared_left == {"foes": {"malice": 7}}


def test_end_clears_zones_summons_and_uses() -> None:
    fight = encounter.parse(WHOLE, "f")
    imp = replace(fight.book.reserve["Imp"], at=(1, 1), summoned=True, values=fight.figures["Orc"].values)
    figures = fight.figures | {"Imp": imp, "Mira": replace(fight.figures["Mira"], used={"Jab": 1})}
    table = Table(replace(fight, figures=figures, zones=(Zone("burning", ((2, 1),)),)), 1)
    send(table, "start", "end")
    assert (list(table.fight.figures), table.fight.zones, table.fight.figures["Mira"].used) == (["Mira", "Orc"], (), {})


def test_load_and_keep_carry_what_a_hero_needs(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    table = Table.open(written(tmp_path, bare=MAP, lair=WHOLE))
    send(table, "keep Mira", "set Mira mana 2", "set Mira ammo 4", "set heroes luck 3", "load bare")
    mira = table.fight.figures["Mira"]
    assert (mira.resource("mana"), resources.ammunition(mira)) == (2, {"smg": 4})
    assert resources.held(table.fight, mira, "luck") == 3 and "foes" not in table.fight.shared
    fresh = Table.open(tmp_path / "bare.toml")
    send(fresh, "add Mira A1")
    for fight in (table.fight, fresh.fight):
        assert (set(fight.book.traits), set(fight.book.reserve)) == ({"burning", "spiny"}, {"Imp"})


def test_a_roster_names_abilities_of_another_file(tmp_path: Path) -> None:
    roster = tmp_path / "r.csv"
    roster.write_text(
        "name,type,count,squad,minion,skills,resources,abilities,traits\n"
        'Acolyte,human,2,Cult,yes,"magic 3, first aid 1",mana=4,embers; Fly,burning\n'
        "Dog,beast,1,,,keen nose and ears,,,\n"
    )
    fight, remarks = combine([roster, written(tmp_path, spells=SPELLS)])
    one = fight.figures["Acolyte 2"]
    assert (one.squad, one.minion, one.skills, one.resource("mana")) == ("Cult", True, {"magic": 3, "first_aid": 1}, 4)
    assert ([each.name for each in (*one.abilities, *one.traits)], one.weapons) == (["Embers", "burning"], ())
    assert sum("'Fly'" in str(each) for each in remarks) == 1
    assert encounter.parse(writer.dumps(fight), "f") == fight


def test_a_player_knows_only_what_bears_on_what_they_see() -> None:
    fight = encounter.parse(WHOLE.replace('\n"""\n', '\n"""\nfog = true\n'), "f")
    table = Table(replace(fight, zones=(Zone("burning", ((2, 1), (8, 1)), "Orc", 2), Zone("cowed", ((9, 0),)))), 1)
    known = table.view(Seat("Mira")).fight
    orc = known.figures["Orc"]
    assert (orc.abilities, orc.traits, orc.resources, list(known.shared)) == ((), (), {}, ["heroes"])
    assert (set(known.book.traits), known.zones) == ({"burning"}, (Zone("burning", ((2, 1),)),))
    send(table, "place Orc B1", "condition Orc COWED")
    assert report.state(table.view(Seat("Mira")))["figures"]["Mira"]["traits"] == ["stench"]
    assert "cowed" in table.view(Seat("Mira")).fight.book.traits


def test_a_saved_state_with_a_stray_resource_is_refused() -> None:
    with pytest.raises(Refusal, match="shared_left"):
        sound(replace(encounter.parse(WHOLE, "f"), shared_left={"foes": {"gold": 1}}))
