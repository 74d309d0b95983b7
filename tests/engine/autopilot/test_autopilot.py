"""The autopilot: its strength, its tactics, its controls, and the places where it could get stuck."""

from unittest.mock import patch

import pytest

from engine.autopilot import pilot
from engine.base import library
from engine.content import encounter
from engine.kernel.syntax import write
from engine.table.session import LineSeat
from engine.table.table import Table
from engine.tools.simulation import play_out
from tests.support import SKIRMISH, duel, refusal, send, table_of
from tests.support.player import rule_sets

SWORD = '{ name = "sword", kind = "melee", skill = 6, damage = 5 }'
BOW = '{ name = "bow", kind = "ranged", skill = 6, damage = 5, range = 20 }'


def pair(grid: str, foe_at: str, preset: str = "tempo", weapon: str = SWORD, edges: str = "") -> str:
    """Ann at A1, who goes first, and an orc with a sword."""
    rows = grid.replace(" ", "\n")
    return f'''[rules]\npreset = "{preset}"\n[map]\ngrid = """\n{rows}\n"""\n{edges}
[[figure]]\nname = "Ann"\nside = "heroes"\nat = "A1"\nstats = {{ initiative = 9 }}\nweapons = [{weapon}]
[[figure]]\nname = "Orc"\nside = "foes"\nat = "{foe_at}"\nstats = {{ initiative = 3 }}\nweapons = [{SWORD}]'''


def advice(table: Table, who: str = "Ann") -> tuple[str, str]:
    proposal = pilot.propose(table.fight, [who])
    assert proposal
    return write(proposal.command, table.fight).removeprefix(f"{who}: "), str(proposal.reason).removeprefix("{who} ")


@pytest.mark.parametrize("preset", duel.PRESETS)
@pytest.mark.parametrize(("baseline", "fights", "least"), [(duel.at_random, 2, 0.9), (duel.walk_and_hit, 6, 0.6)])
def test_it_beats_simple_play(preset: str, baseline: duel.Baseline, fights: int, least: float) -> None:
    """A small sample of what tests.bench.strength measures."""
    teams = [duel.skirmish(f'preset = "{preset}"', team) for team in duel.TEAMS.values()]
    wins = [duel.autopilot_wins(fight, baseline, number) for fight in teams for number in range(fights)]
    assert sum(wins) >= least * len(wins)


@pytest.mark.parametrize("rules", rule_sets())
def test_every_rule_combination_is_decided(rules: str) -> None:
    fight = duel.skirmish(rule_sets()[rules], duel.TEAMS["mixed"][:2])
    assert play_out(fight, "1").winner != "undecided"


@pytest.mark.parametrize("fog", ["on", "off"])
@pytest.mark.parametrize(
    ("grid", "at", "edges"),
    [("..", "B1", 'doors = ["A1-B1"]'), ("....", "D1", 'doors = ["B1-C1"]'), ("..+.. ####. .....", "A3", "")],
)
def test_it_goes_through_doors(grid: str, at: str, edges: str, fog: str) -> None:
    fight = table_of(pair(grid, at, edges=edges), *["fog on"] * (fog == "on")).fight
    assert play_out(fight, "1").winner != "undecided"


def test_heroes_search_ground_that_they_have_seen() -> None:
    lines = "fog on", "place Ann E1", "place Ann E3", "place Ann A1"
    assert play_out(table_of(pair("..... ####. .....", "A3"), *lines).fight, "1").winner != "undecided"


@pytest.mark.parametrize("preset", ["house", "points", "heroic", "plain"])
def test_it_stops_when_nobody_can_be_reached(preset: str) -> None:
    with patch.object(pilot, "LAST_ROUND", 6):
        table = table_of(pair("..#..", "E1", preset), "auto foes", "auto heroes")
        result = play_out(table.fight, "1")
        LineSeat(table).send("start")
    assert (result.winner, result.rounds, table.fight.round) == ("undecided", 6, 6)


@pytest.mark.parametrize("preset", ["house", "points", "heroic", "plain"])
def test_fog_real_dice_areas_and_large_and_hidden_figures(preset: str) -> None:
    text = SKIRMISH.replace("range = 8 }", 'range = 8, area = { shape = "burst" } }')
    table = table_of(f'{text}preset = "{preset}"\ndice = "table"', "fog on", "hide Old")
    seat = LineSeat(table)
    for line in ("auto foes", "auto heroes", "start heroes" if preset == "heroic" else "start"):
        assert (seat.send(line) or {})["ok"]
    assert table.fight.decided and table.fight.figures["Old Thug"].hidden


def test_the_docks_do_not_stall_at_the_shed() -> None:
    table = Table(encounter.load(library.sample("docks")))
    send(table, "remove Thug", "remove Lookout", "place Mira J3", "place Jack J4")
    assert play_out(table.fight, "1").winner != "undecided"


def test_it_steps_out_of_contact_to_shoot() -> None:
    assert advice(table_of(pair("...... ......", "B1", weapon=BOW), "place Ann C1", "start"))[1] == (
        "steps out of contact"
    )


def test_it_hastes_only_when_that_pays() -> None:
    assert "haste" in advice(table_of(pair("..", "B1"), "stat Ann agility 9", "start"))[0]
    assert advice(table_of(pair("..", "B1"), "stat Ann agility 0", "start"))[0] == "attack Orc with sword"


def test_it_passes_to_shed_tokens() -> None:
    table = table_of(pair("..", "B1"), "start", "set Ann tokens 4")
    assert advice(table) == ("pass", "passes to shed tokens")


def test_it_rests_when_tired() -> None:
    assert advice(table_of(pair("..", "B1", "points"), "start", "set Ann stamina 12")) == ("rest", "is tired")


def test_it_stops_short_of_a_charge_then_sleeves_and_intercepts() -> None:
    table = table_of(pair("." * 8, "H1", "cards"), "deal Ann AS KS", "deal Orc 5S", "start")
    assert advice(table)[0] == "sleeve"
    send(table, "Ann: sleeve", "Ann: watch Orc", "Orc: move G1")
    assert advice(table)[0] == "answer no"
    send(table, "undo", "place Orc G1", "Orc: move B1")
    assert advice(table)[0] == "answer intercept"


def test_it_knows_only_what_its_side_does() -> None:
    def moves(*lines: str) -> tuple[str, str]:
        return advice(table_of(SKIRMISH + 'preset = "tempo"', "stat Old initiative 99", *lines, "start"), "Old Thug")

    assert moves() == moves("stat Jack body 20", "stat Jack reaction 20", "stat Mira body 1")
    assert moves("remove Mira") == moves("hide Mira", "place Mira C1")


def test_undo_holds_it_and_approve_sets_it_going() -> None:
    table = table_of(pair("..", "B1", "plain"), "stat Orc health 99", "stat Ann health 99", "auto foes", "start")
    seat = LineSeat(table)
    reply = seat.send("pass")
    assert reply and any("best odds" in line for line in reply["log"]) and table.fight.phase == "pause"
    seat.send("undo")
    seat.send("undo")
    assert table.view().acting == ("Orc",) and not table.pilot.free
    seat.send("approve")
    assert table.fight.phase == "pause" and table.pilot.free


def test_it_waits_for_approval_and_can_be_taken_off() -> None:
    table = table_of(pair("..", "B1", "plain"), "auto Ann", "pace approve")
    seat = LineSeat(table)
    seat.send("start")
    steps = len(table.history.done)
    seat.send("approve")
    assert (steps, len(table.history.done)) == (1, 2)
    seat.send("auto Ann off")
    assert "nothing to do" in refusal(table, "approve")
