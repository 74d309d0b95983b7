"""Mods, weapons' own keys and defences, beyond what tests/examples/defences.play can check."""

from contextlib import closing
from pathlib import Path

import pytest

from engine import Refusal
from engine.content import encounter, form, writer
from engine.kernel.syntax import write
from engine.model.actions import Response
from engine.model.events import Modifier
from engine.model.seats import Seat
from engine.narration import look
from engine.referee import seat_odds
from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import ROOT, encounter_file, refusal, send, table_of

DUEL = (ROOT / "tests/examples/defences.play").read_text(encoding="utf-8").split("\n---\n")[0] + "\n"
POINTS = DUEL + 'order = "points"\ncombat = "grit"\n'
ADA = Seat("Ada")


@pytest.mark.parametrize("combat", ["hits", "grit", "power", "target"])
@pytest.mark.parametrize("command", ["attack Demon with axe haste", "test body"])
def test_each_mod_is_credited_to_its_seat_with_its_reason(combat: str, command: str) -> None:
    table = table_of(DUEL + f'combat = "{combat}"', "start", "next")
    line = f'{command} mod -2 "smoke, thick" mod 3'
    view = table.view(ADA)
    previewed = view.preview(view.parse(line)).roll.modifiers
    assert ("Ada's mod", 3) in [(str(each.reason), each.value) for each in previewed]
    given = [each for each in LineSeat(table, ADA).send(line)["rolls"][0]["modifiers"] if "mod" in each["reason"]]
    assert given == [{"reason": "Ada's mod: smoke, thick", "value": -2}, {"reason": "Ada's mod", "value": 3}]


def test_mods_are_written_as_they_are_read_and_a_quoted_difficulty_is_no_reason() -> None:
    view = table_of(DUEL, "start").view()
    line = 'Demon: attack Ada edge mod -2 "a ""big"" #1 edge" mod 1 anyway'
    assert write(view.parse(line), view.fight) == line
    assert write(view.parse('Ada: test body mod 1 "hard"'), view.fight) == "Ada: test body hard mod 1"
    assert '[mod ±N ["REASON"]]' in refusal(table_of(DUEL, "start"), "attack Ada mod -2 smoke")


def test_players_can_be_forbidden_mods_and_never_attack_anyway() -> None:
    table = table_of(DUEL + "player_mods = false", "start", "Demon: attack Ada")
    for line in ("answer dodge mod 1", "test body mod 1", "attack Demon mod 1"):
        with pytest.raises(Refusal, match="only the GM gives a `mod`"):
            table.send(line, ADA)
        if table.fight.prompt:
            table.send("answer dodge mod 1")
    with pytest.raises(Refusal, match="Only the GM"):
        table.send("attack Demon anyway", ADA)


def test_a_prompt_for_real_dice_takes_no_mod() -> None:
    table = table_of(DUEL + 'dice = "table"', "start", "Demon: test body")
    assert "Only a defence or a resistance roll" in refusal(table, "answer roll mod 1")


def test_a_defence_keeps_its_additions_through_a_save_and_undo_returns_the_edge(tmp_path: Path) -> None:
    with closing(Table.open(encounter_file(tmp_path, DUEL + 'dice = "table"'), 1, tmp_path / "a.jsonl")) as table:
        send(table, "start", "Demon: attack Ada")
        assert "block with dagger (5 dice" in look.waiting(table.view())
        send(table, 'answer block with dagger edge mod 1 "luck"', "answer roll")
    with closing(Table.open(tmp_path / "a.jsonl")) as table:
        assert table.fight.prompt.dice == (8, 6)
        send(table, "undo", "undo")
        assert table.fight.figures["Ada"].values["edge"] == 2


def test_a_mod_on_a_defence_moves_the_odds_as_the_same_dice_of_a_stat_would() -> None:
    view = table_of(DUEL, "start", "Demon: attack Ada").view()
    quicker = table_of(DUEL, "stat Ada reaction 6", "start", "Demon: attack Ada").view()
    modded = seat_odds.defences(view, Response(mods=(Modifier("", 2),)))
    assert modded == seat_odds.defences(quicker)
    assert seat_odds.defences(view, Response(extras=("edge",)))["dodge"].hit < modded["dodge"].hit


def test_the_preview_says_why_a_figure_cannot_defend() -> None:
    def preview(table: Table) -> str:
        return " ".join(table.send("preview attack Ada").reply)

    assert "Ada can't defend: it has no points in the extra column." in preview(table_of(POINTS, "start"))
    assert "If Ada " in preview(table_of(POINTS + "borrow_reaction = true", "start"))
    spent = table_of(POINTS, "stat Ada initiative 10", "start", "set Ada reaction 0")
    assert "it has 0 reaction points left" in preview(spent)


def test_a_weapons_own_keys_are_edited_written_and_checked() -> None:
    table = table_of(POINTS, "edit Ada weapons.1.min { Reason = 2 }", "edit Ada weapons.1.points 1.25")
    axe = table.fight.figures["Ada"].weapons[0]
    assert (axe.min, axe.points) == ({"reason": 2}, 1.25)
    assert encounter.parse(writer.dumps(table.fight), "again.toml").figures == table.fight.figures
    assert "in steps of 0.25" in refusal(table, "edit Ada weapons.1.points 0.3")
    assert "in steps of 0.25" in refusal(table, "edit Ada weapons.1.points 0")
    assert "agility" in refusal(table, "edit Ada weapons.1.min.agilty 3")
    assert "whole number" in refusal(table, "edit Ada weapons.1.min.agility -3")
    assert '"psyche"' in refusal(table, "edit Ada weapons.1.track soul")


def test_the_log_names_the_damaged_weapon() -> None:
    table = table_of(POINTS, "stat Demon initiative 3", "start", "Ada: dice 1")
    assert "Ada gains a condition: damaged weapon (dagger)." in LineSeat(table).send("attack Demon with dagger")["log"]


def test_the_autopilot_weighs_every_weapon_for_a_figure_that_may_block_with_any() -> None:
    table = table_of(DUEL, "edit Ada always.defence any", "start", "Demon: attack Ada", "auto Ada")
    assert write(table.pilot.proposal().command, table.fight) == "Ada: answer block with maul"


def test_the_editors_forms_offer_the_weapon_keys_and_options_of_the_rules_in_use() -> None:
    view = table_of(POINTS).view()
    shown = {str(field.label): field.value for field in form.weapon_fields(view, view.fight.figures["Ada"], 2)}
    assert [shown[key] for key in ("points", "stamina", "track", "min")] == ["", "", "health", "{ agility = 4 }"]
    assert {"player_mods", "borrow_reaction", "armour_costs_dice"} <= {field.key for field in form.rule_fields(view)}


def test_the_preview_of_an_answer_rehearses_that_answer() -> None:
    view = table_of(DUEL, "start", "Demon: attack Ada").view()
    assert view.preview(view.parse("answer block with dagger edge")).after.figures["Ada"].values["edge"] == 1
