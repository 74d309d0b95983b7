"""Whatever is said about a file comes from the catalogue."""

import json
import re
from pathlib import Path

import pytest

from engine import Refusal
from engine.base.language import speaking
from engine.content import encounter, form
from engine.content.cautions import likely_mistakes
from engine.content.importing import ImportOptions, combine
from engine.registry import PRESETS
from tests.support import SKIRMISH, table_of
from tests.support.pseudo import bypassed, pseudo

MAP = '[map]\ngrid = """\n....\n.#..\n"""\n'
HERO = '[[figure]]\nname = "Яна"\nside = "heroes"\nat = "A1"\n'
SYNTAX = (
    "а",
    "a =",
    "a = 1 1",
    "[a",
    "[[a]",
    "a 1",
    "a = [1",
    "a = {b = 1",
    "a = 'b",
    'a = "b\n',
    'a = "\\q"',
    "a = “b”",
)
CLASHES = ("a = 1\na = 2", "[a]\n[a]", "a = {b = 1, b = 2}", "a = {}\n[a.b]", "a = []\n[[a]]", "a = 2020-02-31")
HUGE = ("a = " + "[" * 200, "a = " + "9" * 5000, "a = 0x" + "f" * 200, "a." * 200 + "a = 1")
TOP = ("titel = 1", "title = 1", "hero_pool = -1", "figure = 1", "rules = 1", "rules.order = 1", "rules.я = 1")
GROUND = ('walls = ["A1-A9"]', 'walls = ["H1-H2"]', "walls = 1", "fog = 1", 'notes.Z9 = "я"', 'notes."я" = "я"')
FIGURE = (
    "size = 0",
    "hidden = 1",
    "dice = 1",
    "armour = 1",
    "stats.я = 1",
    "stats.body = -1",
    "weapons = 1",
    "SIDE = 1",
)
WEAPON = ("range = [2, 1]", 'damage = "я"', "damage = []", 'stat = "я"', 'bonus.body = "я"', "tiers = 1", "speed = 0.1")
SLIPS = ("ap = -1", 'kind = "melee", range = 5', "tiers = [3, 2, 1]", 'damage = "-1d6"')
ENCOUNTERS = [
    *(*SYNTAX, *CLASHES, *HUGE, "", "[map]", '[map]\ngrid = ""', '[map]\ngrid = "я"', f'[map]\ngrid = "{"." * 2000}"'),
    *(f"{line}\n{MAP}" for line in TOP),
    *(MAP + line for line in GROUND),
    *(MAP + HERO + line for line in (*FIGURE, HERO, "[[figure]]", "stats.walk = 40", "wounds.physical = 99")),
    *(MAP + HERO.replace(*swap) for swap in (("A1", "B2"), ("A1", "Z9"), ("A1", "я"), ("Яна", ""), ("heroes", "я"))),
    *(f'{MAP}{HERO}weapons = [{{ name = "меч", {keys} }}]' for keys in (*WEAPON, *SLIPS)),
    MAP + HERO + HERO.replace("Яна", "Ия"),
    MAP + 'walls = ["A1-B1", "A1-A2"]\ndoors = ["B1-B2"]\n' + HERO,
]
SIZED = {"resolution": {"map_size": {"x": 8, "y": 8}, "map_origin": {"x": 0}}}
LINE = [{"x": 2, "y": -4}, {"x": 2, "y": 3}, {"y": 0}]
PORTALS = [{"bounds": [{"x": 2, "y": 3}, {"x": 2, "y": 4}], "closed": False}, {"bounds": []}]
ROOM = {"rects": [{"x": 0, "y": 0, "w": 4, "h": 4}]}
SPOT = {"x": 1, "y": 1}
JSON = (
    *({"я": 1}, {"resolution": 1}, {"resolution": {}}, {"rects": []}, {"rects": [{}]}, {"tilewidth": 1, "layers": []}),
    {"resolution": {"map_size": {"x": 1e9}}},
    SIZED,
    SIZED | {"line_of_sight": [LINE], "portals": PORTALS},
    ROOM | {"water": [SPOT], "columns": [SPOT], "doors": [SPOT, {"x": 90, "y": 0}, {"x": 0, "y": 0, "type": 3}]},
)
WEAPONS = "<weapon><name>меч</name><damage>5P(я)</damage></weapon><weapon><name>лук</name><damage>я</damage></weapon>"
IMPORTS = [
    *map(json.dumps, JSON),
    *("", "я", "\0", "%PDF", "{", "{я", '{"a": 1,}', '{"a" 1}', "<a", "<a></b>", "<a/>", "<map/>", "<!DOCTYPE a><a/>"),
    f"<character><weapons>{WEAPONS}</weapons><armors><armor><name>щит</name></armor></armors></character>",
    "<character><skills><skill><rating>я</rating></skill></skills></character>",
    *("name", "name,name\nя,я", 'name,side\n"я"я,', "name,side\n,foes", "name,side\nя,\n", "name,body\nя,1,2"),
    *("name,body\nя,я", "name,body\nя,1.000", "name,body\nя,1\nя,2", "name,count\nя,я", "name,count\nя,0\nю,12"),
    "шапка\nname,bodi,я,,weight,damage,at\nя,1,1,1,1,1,A1\nя,1,1,1,1,1,A1\n# я\nИтого,2\nю,,,,,,A1",
    *("Комната\n+--+\n|..|\n+--+", "####\n#\t.#\n####", MAP + HERO, HERO + HERO),
]
TYPED = {"name", "key", "value", "stats", "true", "false", "UTF", "BE", "cp"}


def english(make, source: str) -> set[str]:
    """Keys in quotes or brackets, and the words that a hint offers, are to be typed."""
    with speaking(pseudo()):
        try:
            said = make()
        except Refusal as refusal:
            said = [refusal.message]
        text = "\n".join(map(str, said))
    assert said
    text = re.sub(r"""'\w+'|"\w+"|\[\w+\]|\w+\?|: (\w+, )+(\w+|…)\.""", "", text)
    return bypassed(text, TYPED | set(re.findall(r"[A-Za-z]+", source)))


@pytest.mark.parametrize("text", ENCOUNTERS, ids=range(len(ENCOUNTERS)))
def test_faults_and_slips_of_an_encounter(text: str) -> None:
    assert not english(lambda: likely_mistakes(encounter.parse(text, "я")), text)


@pytest.mark.parametrize("text", IMPORTS, ids=range(len(IMPORTS)))
def test_refusals_and_reports_of_an_import(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, text: str) -> None:
    monkeypatch.chdir(tmp_path)
    Path("я").write_text(text, encoding="utf-8")
    assert not english(lambda: combine([Path("я")], ImportOptions()).report, text)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_editors_fields(preset: str) -> None:
    view = table_of(f'{SKIRMISH}preset = "{preset}"').view()
    jack = view.fight.figures["Jack"]
    fields = [*form.figure_fields(view, jack), *form.weapon_fields(view, jack, 1), *form.rule_fields(view)]
    texts = [text for field in fields for text in (field.label, field.note, *field.choices.values())]
    assert not english(
        lambda: texts, " ".join(["agility", *(f"{each.order} {each.combat}" for each in PRESETS.values())])
    )
