"""The shipped books and the manual's house rules, played; and the keys that they need (A11 to A15, K6)."""

import pytest

from engine import Refusal
from engine.base import library
from engine.content import book, encounter, writer
from engine.model import resources
from engine.model.seats import Seat
from engine.narration.sentences import narrate
from engine.registry import COMBATS, ORDERS
from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import ROOT, log_of, refusal, send, table_of
from tests.support.manual import blocks

COMBAT_OF = {"power": "power", "malice": "power", "grit": "grit"}
ARENA = '''
[map]
grid = """
..............
..............
..............
..............
..............
"""
windows = ["K3-L3"]

[[figure]]
name = "Ann"
side = "foes"
at = "B3"
stats = { might = 2, health = 40, stamina = 40, body = 6, willpower = 6 }
skills = { magic = 4, spellcasting = 4, logic = 2, medicine = 3, fighting = 5, occult = 3, throwing = 1 }
resources = { bandages = 1, medkit = 1, grenades = 2 }
weapons = [{ name = "club" }, { name = "gun", range = 9, ammo = 20 }]

[[figure]]
name = "Bo"
side = "heroes"
at = "C3"
stats = { health = 40, stamina = 40, body = 6 }
weapons = [{ name = "club" }]
always = { defence = "none" }

[[figure]]
name = "Cy"
side = "foes"
at = "A3"
stats = { health = 40, stamina = 40 }

[rules]
hero_tokens = false
penalty_tokens = false
'''


def arena(name, *lines, combat="", order="turns", text=ARENA):
    rules = f'combat = "{combat or COMBAT_OF.get(name, "hits")}"\norder = "{order}"\n'
    return table_of(f'include = ["{name}"]\n{text}{rules}', *lines)


def shelf(name):
    return book.Reader(book.IncludePath()).included([name], book.IncludePath()).book


def dice(who, *faces):
    return f"{who}: dice {' '.join(map(str, faces))}"


def labels(table, who):
    return [each.label for each in table.fight.figures[who].conditions]


@pytest.mark.parametrize("name", book.shipped())
def test_the_manual_lists_all_that_a_book_has(name):
    page, held = (ROOT / "docs/abilities.md").read_text("utf-8").partition("## Books")[2], shelf(name)
    assert f"[`{name}`]" in page
    assert [each for each in (*held.abilities, *held.traits, *held.weapons) if each not in page] == []


@pytest.mark.parametrize("number", range(5))
def test_the_house_rules_of_the_manual_play_as_shown(number):
    page = ROOT / "docs/house-rules.md"
    seat = LineSeat(table_of(library.sample("docks").read_text("utf-8") + blocks(page, "toml")[number]))
    said = ""
    for line in blocks(page, "")[number].splitlines():
        if line.startswith("> "):
            reply = seat.send(line[2:])
            assert reply["ok"], reply["error"]
            said = "\n".join(reply["log"])
        else:
            assert line in said
    assert not line.startswith("> ")


def begun(name, *lines, **rules):
    """Ann is to act."""
    return arena(name, "stat Ann initiative 99", *lines, "start", **rules)


def value(table, who, key):
    return table.fight.figures[who].values[key]


def play(table, line):
    """With the first answer to every question."""
    said = log_of(table, line)
    while table.fight.prompt:
        said += log_of(table, f"answer {table.fight.prompt.choices[0]}")
    return "\n".join(said)


PLAYS = [
    ("conditions", "Beat out flames", "on Cy", "burning"),
    ("d20", "Take wing", "", "flying"),
    ("d20", "Dodge", "", "dodging"),
    ("first-aid", "Bandage", "on Cy", "Cy recovers"),
    ("first-aid", "Help up", "on Cy", "prone"),
    ("first-aid", "Treat wounds", "on Cy", "Cy recovers 3"),
    ("first-aid", "Stimulant", "on Cy", "Cy recovers 2"),
    ("firearms", "Suppressive fire", "at E3", "Bo takes 6"),
    ("firearms", "Frag grenade", "at E3", "Bo takes 3"),
    ("firearms", "Flash grenade", "at E3", "blinded"),
    ("firearms", "Smoke grenade", "at E3", "zone of smoke"),
    ("sorcery", "Daze", "on Bo", "Bo takes 10 stun"),
    ("sorcery", "Arc", "on Bo force 2", "Bo takes 7 physical"),
    ("sorcery", "Firestorm", "at D3 force 1", "burning"),
    ("sorcery", "Gale", "at D3", "pushed to G3"),
    ("sorcery", "Mend", "on Cy force 3", "Cy recovers 3"),
    ("sorcery", "Ward", "on Cy", "shield of 4"),
    ("sorcery", "Gloom", "at F3", "darkness at F3 for 2 rounds"),
    ("power", "Grab", "on Bo", "grabbed"),
    ("power", "Escape", "", "grabbed"),
    ("power", "Knockback", "on Bo", "pushed to E3"),
    ("power", "Feint", "on Bo", "off guard"),
    ("power", "Taunt", "on Bo", "taunted"),
    ("power", "Cleave", "", "Bo takes 5"),
    ("power", "Rend", "on Bo", "bleeding"),
    ("malice", "Goad", "", "goaded"),
    ("malice", "Dread howl", "", "frightened"),
    ("malice", "Earthshaker", "at D3", "Bo takes 8"),
    ("grit", "Mighty blow", "on Bo", "prone"),
    ("grit", "Whirl", "", "Bo takes 10"),
    ("grit", "Trip", "on Bo", "prone"),
    ("grit", "Winding blow", "on Bo", "Bo takes 15 stamina"),
    ("grit", "Guard stance", "", "guarded"),
    ("grit", "Terrify", "on Bo", "shaken"),
    ("grit", "Mind lash", "on Bo", "Bo takes 18 psyche"),
    ("grit", "Steady", "on Cy", "Cy recovers"),
]
REACTIONS = [
    ("sorcery", "Deflect", "shield of 3"),
    ("malice", "Spite", "Bo takes 3"),
    ("grit", "Counterblow", "Bo takes 6"),
]


def test_every_shipped_ability_is_played_here():
    assert {name for each in book.shipped() for name in shelf(each).abilities} == {row[1] for row in PLAYS + REACTIONS}


@pytest.mark.parametrize(("name", "ability", "aim", "said"), PLAYS)
def test_an_ability_does_what_it_says(name, ability, aim, said):
    hurt = {"grit": "damage Cy 3 psyche", "hits": "damage Cy 2 stun"}.get(COMBAT_OF.get(name, "hits"), "damage Cy 1")
    table = begun(name, f'grant Ann ability "{ability}"', "damage Cy 5", hurt)
    send(table, "condition Cy burning", "condition Cy prone", *["condition Ann grabbed"] * (ability == "Escape"))
    send(table, 'apply "gain malice 9" to Ann' if name == "malice" else "look Ann")
    send(
        table,
        dice("Ann", *([5] * 4 + [1] if "grenade" in ability else [4] if ability == "Bandage" else [5] * 30)),
        dice("Bo", *[2] * 30),
    )
    assert said in play(table, f'Ann: use "{ability}" {aim}')


@pytest.mark.parametrize(("name", "ability", "said"), REACTIONS)
def test_a_reaction_answers_an_attack(name, ability, said):
    table = arena(name, f"grant Ann ability {ability}", "stat Bo initiative 99", "start", "Ann: always defence none")
    send(table, dice("Bo", *[5] * 3, *[2] * 30), dice("Ann", *[5] * 4, *[2] * 30))
    assert said in play(table, "Bo: attack Ann")


@pytest.mark.parametrize(("force", "stun", "physical"), [(4, 2, 0), (8, 0, 4)])
def test_drain_wounds_a_mage_who_casts_above_their_magic(force, stun, physical):
    table = arena(
        "sorcery", "grant Ann ability Daze", dice("Ann", *[2] * 8, 5, *[2] * 7), f"Ann: use Daze on Bo force {force}"
    )
    assert (value(table, "Ann", "stun"), value(table, "Ann", "physical")) == (stun, physical)


def attack_under(combat, *lines, name="conditions"):
    """How well Ann's attack on Bo stands."""
    view = begun(name, *lines, combat=combat).view()
    roll = view.preview(view.parse("Ann: attack Bo with club")).roll
    return roll.bonus + 2 * (len(roll.edges) - len(roll.banes)) * (combat == "target")


@pytest.mark.parametrize("combat", COMBATS)
@pytest.mark.parametrize(
    ("condition", "change"),
    [
        *((f"Ann {each}", -2) for each in ("darkness", "frightened", "weakened", "restrained", "prone")),
        *((f"Bo {each}", 2) for each in ("blinded", "stunned", "restrained")),
        *(("Ann blinded", -4), ("Ann blessed", 1), ("Ann invisible", 2), ("Bo invisible", -2)),
        *(("Ann poisoned", -2), ("Ann burning", -1)),
    ],
)
def test_K6_a_condition_changes_an_attack_once_under_every_system(combat, condition, change):
    assert attack_under(combat, f"condition {condition}") - attack_under(combat) == change


@pytest.mark.parametrize(
    ("name", "conditions", "change"),
    [
        ("firearms", ["Ann suppressed"], -3),
        ("power", ["Ann grabbed"], -2),
        ("power", ["Ann taunted"], -4),
        ("power", ["Ann taunted", "Bo taunting"], 0),
        ("power", ['Bo "off guard"'], 2),
        ("grit", ["Ann shaken"], -2),
        ("grit", ["Ann guarded"], -1),
    ],
)
def test_the_other_books_conditions_change_an_attack(name, conditions, change):
    given = [f"condition {each}" for each in conditions]
    assert attack_under("", *given, name=name) - attack_under("", name=name) == change


@pytest.mark.parametrize("combat", COMBATS)
@pytest.mark.parametrize("order", ORDERS)
def test_burning_poison_and_bleeding_hurt_once_a_round(order, combat):
    table = arena(
        "conditions",
        *(f"condition Bo {each}" for each in ("burning", "poisoned", "bleeding")),
        combat=combat,
        order=order,
    )
    said = log_of(table, "start")
    assert sorted(line.split()[2] for line in said if line.startswith("Bo takes")) == ["1", "1", "2"]


@pytest.mark.parametrize("combat", COMBATS)
def test_the_stunned_do_nothing_and_the_slowed_crawl(combat):
    assert "stunned" in refusal(begun("conditions", "condition Ann stunned", combat=combat), "Ann: attack Bo")
    table = begun("conditions", "condition Ann slowed", combat=combat)
    assert refusal(table, "Ann: move E1") and table.send("Ann: move D1")


def test_a_grab_ends_when_nobody_holds_on_and_bleeding_comes_as_the_turn_ends():
    table = begun("power", "condition Ann grabbed", "condition Ann bleeding", "place Bo H3", dice("Ann", 3))
    send(table, "Ann: pass")
    assert (labels(table, "Ann"), value(table, "Ann", "stamina")) == (["bleeding"], 37)


def test_dread_wears_the_mind_and_the_shaken_may_rally():
    table = arena("grit", "grant Ann trait dreadful", "stat Ann initiative 99", "condition Ann shaken")
    before = value(table, "Bo", "psyche")
    send(table, dice("Bo", *[2] * 30), "start", dice("Ann", *[5] * 4), "Ann: pass")
    assert (before - value(table, "Bo", "psyche"), labels(table, "Ann")) == (2, [])


def armed(*weapons):
    return ARENA.replace('[{ name = "club" }, { name = "gun", range = 9, ammo = 20 }]', f"[{', '.join(weapons)}]")


@pytest.mark.parametrize("weapon", shelf("firearms").weapons.values(), ids=lambda weapon: weapon.name)
def test_every_gun_fires_in_every_mode(weapon):
    for mode in (None, *weapon.modes):
        table = arena("firearms", "place Bo E3", "start foes", text=armed(f'"{weapon.name}"'), order="sides")
        send(table, dice("Ann", *[5] * 30), dice("Bo", *[2] * 30))
        play(table, "Ann: area E3" if weapon.area else "Ann: attack Bo" + (f' mode "{mode.name}"' if mode else ""))
        assert value(table, "Bo", "physical") > weapon.damage
        assert resources.ammunition(table.fight.figures["Ann"]) == {
            weapon.name: weapon.ammo - (mode.shots if mode else 1)
        }


def test_A11_a_figure_lists_a_books_weapon_or_one_like_it_and_is_saved_so():
    fight = arena("firearms", text=armed('"Pistol"', '{ like = "smg", name = "old smg", skill = 6 }')).fight
    pistol, smg = fight.figures["Ann"].weapons
    assert pistol == fight.book.weapons["pistol"] and (smg.name, smg.skill, smg.ammo) == ("old smg", 6, 24)
    text = writer.dumps(fight)
    assert '"pistol",' in text and "[[weapon]]" not in text and encounter.parse(text, "again.toml") == fight


@pytest.mark.parametrize(
    ("faces", "lands"),
    [((2, 2, 2, 2, 3, 3), "K3"), ((5, 2, 2, 2, 3, 7), "H3"), ((5, 5, 5, 2, 3), "J3"), ((2, 2, 2, 2, 4, 1), "J1")],
)
def test_A12_a_grenade_scatters_less_for_each_hit_and_stops_at_a_window_or_the_edge(faces, lands):
    table = arena("firearms", "grant Ann ability Frag", "place Bo G3", dice("Ann", *faces), dice("Bo", *[2] * 6))
    assert f"comes down at {lands}" in play(table, "Ann: use Frag at J3")
    assert value(table, "Bo", "physical") == (6 if lands == "H3" else 0)


@pytest.mark.parametrize("order", ORDERS)
def test_A13_malice_grows_once_a_round_and_players_are_not_told(order):
    table = arena("malice", order=order)
    said = [
        narrate(event).text for entry in table.send("start").entries for event in table.events_for(Seat("Bo"), entry)
    ]
    assert resources.of_side(table.fight, "foes") == {"malice": 2} and "malice" not in " ".join(said)
    while table.fight.round < 2:
        send(table, "next all")
    assert resources.of_side(table.fight, "foes") == {"malice": 5}


def test_A13_a_figures_resource_grows_to_its_maximum_and_is_saved():
    table = arena("power", text=ARENA.replace("grenades = 2", 'fury = { start = 1, max = 4, grows = "2 * might" }'))
    assert Table(encounter.parse(writer.dumps(table.fight), "again.toml"), 1).fight == table.fight
    send(table, "start")
    assert table.fight.figures["Ann"].resource("fury") == 4


@pytest.mark.parametrize(
    ("weapon", "at", "line", "lost"),
    [
        *(("shotgun", at, "attack Bo", lost) for at, lost in (("E3", 0), ("F3", 2), ("I3", 4))),
        *(("grenade launcher", at, "area F3", lost) for at, lost in (("F3", 0), ("H3", 6))),
    ],
)
def test_A14_damage_falls_off(weapon, at, line, lost):
    table = begun("firearms", f"place Bo {at}", text=armed(f'{{ like = "{weapon}", speed = 1 }}'))
    send(table, dice("Ann", 5, *[2] * 30), dice("Bo", *[2] * 30))
    play(table, f"Ann: {line}")
    assert value(table, "Bo", "physical") == 9 - lost


@pytest.mark.parametrize("combat", COMBATS)
def test_A14_a_blow_that_has_fallen_off_to_nothing_heals_nobody(combat):
    gun = '{ name = "gun", range = [1, 9], falloff = 50, damage = 3 }'
    table = begun("firearms", "place Bo F3", "damage Bo 1", text=armed(gun), combat=combat)
    before = table.fight.figures["Bo"].values
    play(table, "Ann: attack Bo mod 20")
    assert table.fight.figures["Bo"].values == before


def test_A15_suppression_empties_the_largest_magazine_and_catches_whoever_walks_in():
    table = arena(
        "firearms", "grant Ann ability Supp", "place Bo D1", "Ann: use Supp at B5", text=armed('"pistol"', '"smg"')
    )
    assert resources.ammunition(table.fight.figures["Ann"]) == {"pistol": 12, "smg": 9}
    assert "takes ammo ×15, and Ann has 9" in refusal(table, "Ann: use Supp at B5")
    send(table, dice("Bo", *[2] * 30), "Bo: move C5")
    assert value(table, "Bo", "physical") == 6


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (armed('"shotgnu"'), "weapon 1: .shotgnu. is not defined.*shotgun"),
        (armed('{ name = "gun", range = 5, falloff = 1 }'), "falloff.*bands or a burst"),
        ('[[ability]]\nname = "Lob"\nscatter = { cells = 2 }' + ARENA, "Lob.*only a burst or a cube"),
        ('[[ability]]\nname = "Lob"\narea = {}\nscatter = { cells = "agilty" }' + ARENA, "scatter.cells.*agility"),
        ('[[trait]]\nname = "x"\ncombat = "powr"' + ARENA, "no combat system.*power"),
        ('[shared.foes]\nrage = { grows = "rond" }' + ARENA, "grows.*round"),
        ('[shared.foes]\nrage = { grows = "1 +" }' + ARENA, "rage.*grows"),
        ('[[weapon]]\nname = "axe"\nhit = "damage mihgt"' + ARENA, "weapon .axe.*might"),
    ],
)
def test_a_mistake_in_these_keys_is_placed(text, said):
    with pytest.raises(Refusal, match=said):
        arena("firearms", text=text)


def test_A12_the_odds_of_a_grenade_are_for_the_cell_aimed_at():
    said = "\n".join(LineSeat(arena("firearms", "grant Ann ability Frag")).send("preview Ann: use Frag at E3")["log"])
    assert "It may scatter" in said and "Damage to Bo" in said and "miss" not in said and "Cy" not in said
