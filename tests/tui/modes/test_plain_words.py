"""What the board shows can be read without the rules at hand."""

from engine.base import catalogues
from engine.base.language import speaking
from engine.model.events import Roll
from engine.model.figure import EXPOSED
from engine.referee import Fate
from tests.support import send
from tests.support.screen import Bench, row_text, sample
from tui.drawing import fates
from tui.drawing.die import die
from tui.drawing.entries import shortened_entry
from tui.drawing.odds import histogram
from tui.drawing.preview import sum_of
from tui.text.spans import Span


def test_the_die_at_zero_has_hollow_pips_round_its_number() -> None:
    assert [row_text(row) for row in die(0)] == [" ○   ○ ", "   0   ", " ○   ○ "]


def test_the_chart_of_damage_runs_from_the_least_to_the_most() -> None:
    assert row_text(histogram((0.5, 0, 0, 0.125, 0.25, 0.125))) == "  3 ▃▆▃ 5"
    assert histogram((0.5, 0, 0.5)) == histogram((1.0,)) == []


def test_an_entry_that_is_cut_says_so() -> None:
    rows = [[Span("shoots Orc: 4 physical,")], [Span("knocked down")]]
    assert [row_text(row) for row in shortened_entry(rows, 1)] == ["shoots Orc: 4 physical ▸"]
    assert shortened_entry(rows, 2) == rows
    rows = [[Span("The GM sets Combat Mage's ")], [Span("edge to 3.")], [Span("undone")]]
    assert [row_text(row) for row in shortened_entry(rows, 1)] == ["The GM sets Combat Mage's ▸"]
    assert shortened_entry(rows, 2) == rows[:2]


def test_the_offer_to_step_out_of_cover_has_a_key() -> None:
    bench = Bench(
        sample("docks", "deal Mira AS KS", "deal Jack 2S", "deal Thug 2H", "deal Lookout 2D", "deal Vosk 2C", "start"),
        size=(120, 36),
    )
    bench.click("Mira")
    bench.press("a", "tab")
    assert " c  Step out of cover first" in bench.text
    bench.press("c")
    assert EXPOSED in bench.ui.table.fight.figures["Mira"].marks
    assert bench.ui.mode is bench.ui.resting


def test_a_total_is_named_beside_its_dice() -> None:
    table = sample("granary", "start")
    send(table, "Corin: dice 15 5", "Corin: attack Husk")
    assert "rolled 15 (total 20)" in Bench(table, size=(160, 45)).text


def test_a_skill_is_not_given_twice_in_a_sum() -> None:
    bench = Bench(sample("ford", "start"), size=(120, 36))
    bench.press("a")
    assert "skill: " in bench.text and " extra " in bench.text and "extra1" not in bench.text


def test_edge_that_is_gained_is_not_translated_as_the_edge_of_a_cell() -> None:
    fate = Fate("Jack", {}, (), 0, 0, 0, 0, 0, {}, {}, (), {}, {}, {"edge": 1, "health": 1})
    with speaking(catalogues.load("ru")):
        edge, own = (line.label for line in fates._changes(fate))
    assert "удача" in edge and "health" in own


def test_a_sum_behind_an_amount_does_not_read_as_added_to_it() -> None:
    def folded(basis):
        return row_text(sum_of(Roll("Ann", "attack", 11, basis)).forms[1].draw(60)[0]).split()

    assert folded("agility + 4") == ["11", "(agility", "+", "4)", "=", "11", "dice"]
    assert folded("agility") == ["11", "agility", "=", "11", "dice"]
