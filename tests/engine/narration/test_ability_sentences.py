"""Abilities and traits explain themselves, and the page that teaches them is right."""

import tomllib

import pytest
from msgspec import convert
from msgspec.structs import replace

from engine import Refusal
from engine.content import encounter
from engine.formulas.effects import VERBS
from engine.model.abilities import Ability, Area, Dial, Mode, Resource, Save, Trait, Zone
from engine.model.seats import Seat
from engine.narration import abilities, clauses, look, manual
from engine.table.table import Table
from tests.support import ROOT, table_of
from tests.support.manual import blocks

PAGE = ROOT / "docs/abilities.md"
FIRST, *OTHERS = blocks(PAGE, "toml")
WHOLE = "\n".join([FIRST, *OTHERS])


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"attack": 2, "if": "allies = 0"}, "+2 to attacks while allies = 0."),
        ({"on": "turn start", "do": "damage 2 fire"}, "At the start of its turn it takes 2 fire damage."),
        ({"forbid": ["move", "react"], "text": "Vines."}, "It can't move or react. Vines."),
        ({"attack": -1, "test": -1, "attacked": "edge"}, "−1 to attacks and tests, an edge on attacks on it."),
        (
            {"damage": "might+1", "if": "melee and (target is prone or is not prone)"},
            "+(might + 1) to damage while the attack is melee and (the other figure is prone or it is not prone).",
        ),
        (
            {"on": "hurt", "if": "melee", "do": "target push 1; heal 2"},
            "When it is hurt, if the attack is melee, the other figure is pushed 1 cell; it heals 2.",
        ),
        ({"aura": 2, "affects": "allies", "walk": 1}, "+1 to walking. Allies within 2 cells and in sight have this."),
        ({}, "It does nothing by itself."),
    ],
)
def test_a_trait_explains_itself(keys, said):
    assert abilities.trait(convert({"name": "x", **keys}, Trait)) == said


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_has_its_own_words_and_is_in_the_manual(verb):
    said = str(clauses.effects(f"{verb} {'mana ' * (verb in ('gain', 'lose'))}might", clauses.OF_ABILITY))
    assert "might" in said and "{" not in said
    assert f"`{verb} " in PAGE.read_text(encoding="utf-8")


def test_help_describes_an_ability():
    assert manual.explain("fireball", table_of(WHOLE).view()) == [
        "Fireball",
        "Cost: attack action, 1 use a fight.",
        "Reach: range 10, burst 2.",
        "Roll: a save of reaction against 12.",
        "On a failed save: the target takes 3d6 fire damage.",
        "On a successful save: half the damage.",
    ]


def test_the_sheet_and_a_cell_show_what_is_there():
    fight = replace(table_of(FIRST, "condition Mira burning").fight, zones=(Zone("burning", ((2, 0),), rounds=2),))
    view = Table(fight, 1).view()
    assert look.figure(view, "Mira")[-4:] == [
        "Skills: magic 3",
        "Ability: Firebolt: attack action, mana ×2 · range 6 · "
        "the target takes (2 + magic) fire damage; the target is burning for 2 rounds",
        "Ability: Bind: attack action · adjacent, allies only · the target heals 1d6",
        "Trait: burning: At the start of its turn it takes 2 fire damage.",
    ]
    assert "mana: 6 of 6 left" in look.figure(view, "Mira")
    assert "Immune: fire 1" in look.figure(view, "Ogre")
    assert "zone: burning, for 2 rounds" in look.cell(view, (2, 0))
    assert "zone" not in look.cell(view, (3, 0))


def test_a_player_is_told_nothing_of_a_foes_own():
    secrets = 'abilities = ["Howl"]\ntraits = [{ name = "xenolith", defence = 2 }]\nskills = { lore = 2 }\nimmune ='
    table = table_of(WHOLE.replace("immune =", secrets))
    view = table.view(Seat("Mira"))
    sheets = " ".join(look.figure(view, "Ogre") + look.figure(view, "Mira"))
    assert [word for word in ("Howl", "xenolith", "lore", "Immune", "malice") if word in sheets] == []
    assert manual.explain("Firebolt", view)[0] == "Firebolt"
    for name in ("Howl", "xenolith"):
        assert manual.explain(name, table.view())[0].startswith(name)
        with pytest.raises(Refusal):
            manual.explain(name, view)


@pytest.mark.parametrize("part", ["", *OTHERS], ids=range(len(OTHERS) + 1))
def test_the_manuals_examples_are_read(part):
    book = encounter.parse(FIRST + part, "example.toml").book
    assert {each["name"] for each in tomllib.loads(FIRST + part)["ability"]} == set(book.abilities)


def test_the_manual_has_every_key():
    page = PAGE.read_text(encoding="utf-8")
    keys = [key for kind in (Ability, Area, Dial, Mode, Resource, Save, Trait) for key in kind.__struct_encode_fields__]
    assert [key for key in keys if f"`{key}`" not in page and f" {key} = " not in page] == []


def test_the_manuals_first_example_plays_as_it_says():
    figures = table_of(FIRST, *blocks(PAGE, "")[0].splitlines()).fight.figures
    ogre, mira = figures["Ogre"], figures["Mira"]
    assert (ogre.values["health"], ogre.has("burning"), mira.resource("mana")) == (16, True, 4)


@pytest.mark.parametrize("combat", ["hits", "grit", "power", "target"])
def test_a_preview_explains_the_traits_that_bear_on_it_and_that_the_seat_knows(combat):
    mira = 'weapons = [{ name = "bow", kind = "ranged", damage = 3 }]\ntraits = [{ name = "cruel", damage = 1 }]\n'
    text = FIRST.replace("skills =", mira + "skills =").replace("[rules]", f'[rules]\ncombat = "{combat}"')
    text = text.replace("immune =", 'traits = [{ name = "blurred", attacked = "bane" }]\nimmune =')
    table = table_of("\n".join([text, *OTHERS]), "condition Mira burning", "stat Mira initiative 90", "start")
    known = ["cruel: +1 to damage.", "last stand: +2 to attacks while allies = 0. Everyone has this."]
    for seat, expected in (Seat("GM"), [*known, "blurred: A bane on attacks on it."]), (Seat("Mira"), known):
        _, lines = table.send("Mira: preview attack Ogre", seat)
        assert [
            line for line in lines if line.startswith(("cruel:", "last stand:", "blurred:", "burning:"))
        ] == expected


def test_help_keeps_the_sign_for_times():
    assert "+ - * /" in manual.rules()["F1"] and "*" not in manual.rules()["F2"]
