from pathlib import Path
from typing import Any

import pytest

from engine import Refusal
from engine.content import encounter, writer
from engine.content.importing import Imported, ImportOptions, combine
from engine.model.figure import Armour, Weapon

ROSTER = """name,side,at,count,body,protection,weapon,damage,range,weight
Jack,heroes,B2,1,4,3,sabre,5,,1.5
Jack,,,,,,pistol,4,3/10,
Thug,foes,H5,2,3,,club,4,,
Boss,foes,G5,,5,,,,,
"""
MESSY = {
    "semicolons": ROSTER.replace(",", ";").replace("1.5", "1,5"),
    "tabs": ROSTER.replace(",", "\t"),
    "case": ROSTER.replace("name,side", "NAME,Side").replace("heroes", "Heroes").replace("B2", "b2"),
    "spaces": ROSTER.replace(",", " , ").replace("sabre", '"sabre"'),
    "title": 'Docks; "night" one,,,\n\n' + ROSTER,
    "empty rows": ROSTER.replace("\n", "\n,,,\n\n"),
    "stated": "sep=;\n" + ROSTER.replace(",", ";"),
    "decimals": ROSTER.replace(",4,", ",4.0,").replace("1.5", "1.5E+00"),
}
CHARACTER = """<?xml version="1.0" encoding="utf-16"?>
<character><name/><alias>Ghost</alias><movement>10/25, Swim 5</movement>
<physicalcmfilled>2</physicalcmfilled><stuncmfilled>0</stuncmfilled>
<attributes><attribute><name>STR</name><totalvalue>5</totalvalue></attribute>
<attribute><name>INI</name><totalvalue>9</totalvalue></attribute></attributes>
<skills><skill><name>Pistols</name><rating>4</rating></skill><skill><name>Dodge</name><rating>2</rating></skill></skills>
<improvements>{}</improvements>
<armors>{}</armors>
<weapons><weapon><name>Gun</name><category>Heavy Pistols</category><type>Ranged</type>
<damage>12P</damage><ap>-1</ap></weapon>
<weapon><name>Cosh</name><category>Clubs</category><type>Melee</type><damage>(STR/2+2)S</damage><ap>-</ap></weapon>
</weapons></character>""".format(
    "".join(
        f"<improvement><improvementttype>InitiativePass{kind}</improvementttype><val>{val}</val>"
        f"<unique>{unique}</unique><enabled>{on}</enabled></improvement>"
        for kind, val, unique, on in (("", 1, "a", True), ("", 2, "a", True), ("Add", 1, "", True), ("", 3, "", False))
    ),
    "".join(
        f"<armor><name>coat</name><b>{b}</b><equipped>{worn}</equipped></armor>"
        for b, worn in (("6", True), ("4", True), ("+2", True), ("12", False))
    ),
)


def imported(folder: Path, text: str, saved_as: str = "utf-8", name: str = "crew.csv", **options: Any) -> Imported:
    (folder / name).write_bytes(text.encode(saved_as))
    return combine([folder / name], ImportOptions(**options))


def test_a_roster(tmp_path: Path) -> None:
    figures = imported(tmp_path, ROSTER).fight.figures
    assert list(figures) == ["Jack", "Thug 1", "Thug 2", "Boss"]
    sabre, pistol = figures["Jack"].weapons
    assert (sabre.weight, pistol) == (1.5, Weapon("pistol", "ranged", range=(3, 10), damage=4))
    assert (figures["Thug 1"].at, figures["Boss"].at) == ((7, 4), (6, 4))
    assert len({figure.at for figure in figures.values()}) == 4


@pytest.mark.parametrize("text", MESSY.values(), ids=MESSY)
def test_a_messy_roster_reads_as_the_clean_one(tmp_path: Path, text: str) -> None:
    assert imported(tmp_path, text.replace("\n", "\r\n")).fight == imported(tmp_path, ROSTER).fight


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Фёдор", each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "cp1251")] + [("Väinö", "cp1252")],
)
def test_any_usual_encoding(tmp_path: Path, name: str, encoding: str) -> None:
    assert name in imported(tmp_path, ROSTER.replace("Jack", name), encoding).fight.figures


def test_a_flag_settles_a_doubtful_encoding(tmp_path: Path) -> None:
    text = ROSTER.replace("Jack", "Я")
    with pytest.raises(Refusal, match=r"line 2.*--encoding"):
        imported(tmp_path, text, "cp1251")
    assert "Я" in imported(tmp_path, text, "cp1251", encoding="cp1251").fight.figures


def test_armour_and_nested_keys_have_columns(tmp_path: Path) -> None:
    text = "Name,Armor,Armour weight,Weapon,Guard.block,Bonus,Stun,Bodi\nA,mail,9,mace,2,strength = 1,yes,4\n"
    fight, report = imported(tmp_path, text)
    assert fight.figures["A"].armour == Armour("mail", weight=9)
    assert fight.figures["A"].weapons == (
        Weapon("mace", keys={"stun": True, "guard": {"dodge": 0, "block": 2}, "bonus": {"strength": "1"}}),
    )
    assert "unknown column 'Bodi'. Did you mean body?" in "".join(map(str, report))


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("1.5", "1,5", "line 2.*11 values.*--delimiter"),
        ("1.5", "1.500", "line 2.*'weight'.*thousands"),
        ("Jack,,", "Jack,foes,", "line 3.*another 'side' on line 2"),
        ("H5,2", "H5,9999", "line 4.*'count'"),
        ("G5,,5", "G5,,five", "line 5.*'body'.*whole number"),
        ("Boss,foes", "Total,", "line 5.*no side"),
        ("Boss", "", "line 5.*name is missing"),
        ("club", '"club', "line 4.*quote"),
        ("range", "Body", "'body' is there twice"),
    ],
)
def test_a_mistake_names_its_line(tmp_path: Path, right: str, wrong: str, words: str) -> None:
    with pytest.raises(Refusal, match=words):
        imported(tmp_path, ROSTER.replace(right, wrong))


def test_a_chummer_character(tmp_path: Path) -> None:
    fight = imported(tmp_path, CHARACTER, "utf-16").fight
    ghost = fight.figures["Ghost"]
    assert ghost.stats == {"strength": 5, "dodge": 2, "passes": 4, "walk": 5, "run": 12}
    assert (ghost.armour.protection, ghost.values["physical"]) == (8, 2)
    assert ghost.weapons == (
        Weapon("Gun", "ranged", range=(3, 10, 20, 30), skill=4, damage=12, keys={"ap": 1}),
        Weapon("Cosh", speed=2, skill=-1, damage=5, keys={"stun": True}),
        Weapon("Unarmed Attack", speed=2, skill=-1, damage=3, keys={"stun": True}),
    )
    assert encounter.parse(writer.dumps(fight), "test") == fight
    assert "Dropped the wounds" in "".join(map(str, imported(tmp_path, CHARACTER, preset="plain").report))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.chum5", CHARACTER, "chum5"),
        ("a.xml", "<character><gameedition>SR5</gameedition></character>", "chum5"),
        ("a.chum", '<!DOCTYPE c [<!ENTITY a "b">]><character>&a;</character>', "entities"),
        ("a.chum", "<character>" * 5000, "nested"),
        ("a.chum", CHARACTER[:300], "not valid XML"),
    ],
    ids=["suffix", "edition", "entities", "deep", "torn"],
)
def test_other_xml_is_refused(tmp_path: Path, name: str, text: str, words: str) -> None:
    with pytest.raises(Refusal, match=f": .*{words}"):
        imported(tmp_path, text, name=name)
