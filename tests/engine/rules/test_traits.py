"""Traits and reactions: what each seat is shown, exact odds, and the autopilot."""

from collections import Counter
from itertools import product

import pytest

from engine.autopilot.pilot import propose
from engine.dice.source import Chance
from engine.model import Gauge, Note
from engine.model.abilities import Trait
from engine.model.seats import Seat
from engine.model.state import GM, Prompt
from engine.referee import seat_odds
from engine.referee.resolving import resolve, stage
from engine.rules.commands.attack import Strike
from engine.rules.commands.movement import Move
from engine.table.table import Table
from tests.support import SKIRMISH, log_of, table_of

JACK, STRIKE = Seat("Jack"), Strike("Jack", "Thug")
COMBATS = ("hits", "grit", "power", "target")


def duel(jack: str = "", thug: str = "", rules: str = "", *lines: str) -> Table:
    figure = """[[figure]]
name = "{}"
side = "{}"
at = "{}"
stats = {{ initiative = {}, health = 60, stamina = 60 }}
weapons = [{{ name = "sword", skill = 4, damage = 3 }}]
always = {{ defence = "dodge" }}
{}
"""
    figures = figure.format("Jack", "heroes", "B2", 9, jack) + figure.format("Thug", "foes", "C2", 5, thug)
    return table_of(
        f'[map]\ngrid = """\n....\n....\n.#..\n....\n"""\n{figures}[rules]\npreset = "plain"\n{rules}', *lines
    )


@pytest.mark.parametrize("combat", COMBATS)
def test_the_odds_with_traits_agree_with_counted_attacks(combat):
    jack = 'traits = [{ name = "keen", attack = "edge", damage = "1d4" }, { name = "sure", if = "melee", attack = 1 }]'
    thug = 'traits = [{ name = "tough", defence = 1, resist = "edge", attacked = -1 }]'
    table = duel(jack, thug, f'combat = "{combat}"', "start")
    view, dealt, runs = table.view(), Counter(), 1500
    odds = seat_odds.of_preview(view, view.preview(STRIKE))
    for seed in range(runs):
        play = stage(table.fight, Chance(str(seed)))
        resolve(play, STRIKE)
        dealt[sum(event.secrets["amount"] for event in play.events if event.kind == "damage")] += 1 / runs
    assert all(abs(dealt[amount] - chance) < 0.04 for amount, chance in enumerate(odds.damage))


def test_the_better_of_two_d20_has_exact_odds():
    view = duel('traits = [{ name = "keen", attack = "edge" }]', "", "", "start").view()
    assert seat_odds.of_preview(view, view.preview(STRIKE)).hit == pytest.approx(1 - (5 / 20) ** 2)


@pytest.mark.parametrize("combat", COMBATS)
def test_a_foes_traits_are_not_named_to_a_player_and_change_no_preview(combat):
    thug = """traits = [
      { name = "blur", attacked = "bane" },
      { name = "dread", attacked = -1, resist = 1 },
      { name = "spite", on = "attacked", do = "shield 1" },
    ]"""
    plain, table = (duel("", each, f'combat = "{combat}"', "start") for each in ("", thug))
    assert table.view(JACK).preview(STRIKE) == plain.view(JACK).preview(STRIKE)
    assert table.view(JACK).panels("Jack") == plain.view(JACK).panels("Jack")
    table.send("Jack: dice " + ("19 19" if combat == "target" else "5 5 5 5"))
    table.send("Thug: dice 2 2 2 2 2 2")
    read = " ".join(log_of(table, "Jack: attack Thug", "Jack"))
    assert "something unseen" in read and not any(name in read for name in ("blur", "dread", "spite"))
    table.send("undo")
    read = " ".join(log_of(table, "Jack: attack Thug"))
    assert all(name in read for name in ("blur", "dread", "spite"))


def test_the_aura_of_a_hidden_foe_does_nothing_and_that_of_one_in_sight_is_named():
    table = duel("", 'traits = [{ name = "dread", aura = 2, test = -1 }]', "", "hide Thug")
    assert "−1" not in " ".join(log_of(table, "Jack: test agility", "Jack"))
    table.send("reveal Thug")
    assert "−1 (dread)" in " ".join(log_of(table, "Jack: test agility", "Jack"))


def test_a_standing_answer_in_the_file_names_a_reaction():
    table = table_of(
        """[map]\ngrid = "..."\n[[figure]]\nname = "Osk"\nside = "heroes"\nat = "A1"\nalways = { react = "Brace" }
abilities = [{ name = "Brace", cost = "reaction", when = "blow", range = 0, hit = "soften 2" }]""",
        'apply "damage 3" to Osk',
    )
    assert table.fight.figures["Osk"].values["physical"] == 1


def test_a_conditions_trait_is_named_to_a_player_and_previewed():
    table = duel("", "", '[[trait]]\nname = "exposed"\nattacked = 2', "condition Thug exposed", "start")
    assert [(str(each.reason), each.value) for each in table.view(JACK).preview(STRIKE).roll.modifiers] == [
        ("exposed", 2)
    ]
    assert "+2 (exposed)" in " ".join(log_of(table, "Jack: attack Thug", "Jack"))


def test_a_preview_shows_the_attack_and_not_the_dice_of_a_trait_before_it():
    table = duel("", 'traits = [{ name = "spiked", on = "attacked", do = "target damage 1d4" }]', "", "start")
    assert table.view().preview(STRIKE).roll.purpose == "attack"


def test_a_player_does_not_learn_that_a_foe_may_react():
    thug = 'abilities = [{ name = "Parry", cost = "reaction", when = "attacked", range = 0, hit = "shield 3" }]'
    table = duel("", thug, "", "start", "Jack: attack Thug")
    assert table.view().fight.prompt.choices == ("Parry", "no")
    assert table.view(JACK).fight.prompt == Prompt(GM, "", ())
    assert "Parry" not in " ".join(log_of(table, "answer no", "Jack"))


@pytest.mark.parametrize(
    ("rage", "standing", "halt"), [(0, (), "D4"), (1, ("Thug: always react no",), "D4"), (1, (), "D3")]
)
def test_a_walk_pauses_in_a_zone_only_for_a_reaction_that_may_come(rage, standing, halt):
    thug = f"""resources = {{ rage = {{ start = {rage}, max = 1 }} }}
abilities = [{{ name = "Hop", cost = "reaction", when = "enter", range = 0, spend = {{ rage = 1 }}, hit = "shield 3" }}]
[[trait]]
name = "mist"
"""
    lines = ("place Thug D3", 'apply "zone mist" to Thug', "place Thug D2", *standing, "start", "next")
    assert log_of(duel("", thug, "", *lines), "Thug: move D4", "Jack") == [f"Thug moves to {halt}."]


def test_a_players_own_attack_does_not_count_what_a_foes_traits_have_tried():
    jack = 'abilities = [{ name = "Nova", roll = 4, area = { shape = "burst", size = 1 }, hit = "damage 1" }]'
    dormant = 'traits = [{ name = "sly", on = "round start", if = "round > 9", do = "shield 1" }]'
    lines = ("Jack: always defence ask", "start", "Jack: use Nova at B2")
    plain, sly = (duel(jack, thug, 'combat = "hits"', *lines).view(JACK).fight for thug in ("", dormant))
    assert plain.prompt.attack.usage and plain == sly


def test_a_view_has_auras_pools_and_supplies():
    jack = 'traits = [{ name = "banner", aura = 1, test = 1 }]\nresources = { mana = 4 }'
    view = duel(jack, "", "[shared.foes]\nmalice = { start = 3 }", 'apply "shield 2; lose mana 1" to Jack').view()
    ((trait, cells, around),) = view.auras
    assert (trait, around) == ("banner", "Jack") and {(0, 0), (2, 1)} <= set(cells) and (3, 1) not in cells
    assert view.shared == {"foes": {"malice": 3}}
    assert Gauge("mana", 3, 4) in view.panels("Jack")
    notes = {
        str(each.label): str(each.text) for who in view.mine for each in view.panels(who) if isinstance(each, Note)
    }
    assert (notes["Shield"], notes["Traits"]) == ("2", "banner")


def test_a_figure_that_may_not_move_reaches_nowhere():
    view = duel('traits = [{ name = "rooted", forbid = ["move"] }]', "", "", "start").view()
    assert view.reach(Move, "Jack") == {} and not view.can_set_out(Move, "Jack")


def test_many_traits_that_set_each_other_off_come_to_an_end():
    thorns = ", ".join(f'{{ name = "thorn{n}", on = "hurt", do = "target damage 1; heal 9" }}' for n in range(12))
    table = duel(*[f"traits = [{thorns}]"] * 2, "", 'apply "damage 1" to Thug by Jack')
    assert not table.fight.steps


@pytest.mark.parametrize(("order", "deed"), list(product(("cards", "points", "turns", "sides"), ("move", "attack"))))
def test_the_autopilot_gives_only_legal_commands(order, deed):
    jack = f"""traits = [{{ name = "bound", forbid = ["{deed}", "defend"] }}]
abilities = [{{ name = "Brace", cost = "reaction", when = "blow", range = 0, hit = "soften 1" }}]"""
    table = duel(jack, "", f'order = "{order}"\ncombat = "hits"', "place Thug D4", "start")
    fight = table.fight
    for number in range(30):
        if proposal := propose(fight, (*fight.figures, GM)):
            resolve(play := stage(fight, Chance(str(number))), proposal.command)
            fight = play.fight
    assert fight.round > 1 or fight.decided


def test_the_first_trait_of_a_fight_counts_within_the_command_that_brings_it():
    play = stage(table_of(SKIRMISH).fight)
    pace = play.pace(play.figure("Jack"))
    play.change("Jack", traits=(Trait("Lame", walk=-2),))
    assert play.pace(play.figure("Jack")) == pace - 2
