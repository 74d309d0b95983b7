"""The GM's commands take a side, a squad or several names."""

import pytest

from engine import Refusal
from engine.commands import write
from engine.model.seats import Seat
from engine.table.table import Table
from tests.support.screen import Bench

FOES = ["Thug", "Thug 2", "Old Tom", "Rat, the"]


def opened(folder, *more: str) -> Table:
    text = 'title = "Yard"\n[rules]\npreset = "house"\n[map]\ngrid = """\n' + "........\n" * 2 + '"""\n'
    for column, name in zip("ABCDEFG", ("Ann", *FOES, *more), strict=False):
        side, squad = "heroes" if name == "Ann" else "foes", 'squad = "Big Gang"\n' * name.startswith("Thug")
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{column}1"\n{squad}'
    (path := folder / "yard.toml").write_text(text)
    return Table.open(path, 1, folder / "yard.save")


WHOM = {
    "foes": FOES,
    "big gang": FOES[:2],
    "Ann, Thug 2": ["Ann", "Thug 2"],
    "Old Tom,Thug": ["Old Tom", "Thug"],
    'an, "Rat, the"': ["Ann", "Rat, the"],
    "Thug, foes, heroes": ["Ann", *FOES],
}
LINES = ("damage {} 2 stun", "condition {} prone rounds 2", "hide {}", "remove {}", "set {} edge 3", "stat {} body 5")


@pytest.mark.parametrize("whom", WHOM)
@pytest.mark.parametrize("line", LINES)
def test_it_is_the_same_as_one_line_for_each_and_one_step_to_undo(tmp_path, line, whom) -> None:
    table = opened(tmp_path)
    before = table.fight
    for name in WHOM[whom]:
        table.send(line.format(f'"{name}"'))
    wanted = table.fight
    for _ in WHOM[whom]:
        table.send("undo")
    command = table.view().parse(line.format(whom))
    assert table.view().parse(write(command, before)) == command and table.view().allows(command)
    table.submit(command)
    assert table.fight == wanted != before
    table.send("undo")
    assert table.fight == before


def test_dice_are_rolled_once_and_in_secret_if_a_foe_is_among_them(tmp_path) -> None:
    table = opened(tmp_path)
    (entry,) = table.send("damage Ann, Old Tom 1d3").entries
    assert [event.audience for event in entry.events if event.roll] == ["gm"]
    assert table.fight.figures["Ann"].values["physical"] == table.fight.figures["Old Tom"].values["physical"] > 0


def test_a_group_passes_over_those_it_does_not_suit_but_a_name_is_refused(tmp_path) -> None:
    table = opened(tmp_path)
    for line in ("hide Thug", "condition Old Tom prone", "cure foes prone", "reveal foes"):
        table.send(line)
    assert not any(each.hidden or each.conditions for each in table.fight.figures.values())
    table.send("hide Thug")
    before = table.fight
    refused = {"hide Ann, Thug": "already", "hide Ann, Bob": "Bob", "hide Ann,": "comma", "hide neutral": "Nobody"}
    for line, why in (refused | {"damage foes": "needs", "reveal heroes": "not hidden"}).items():
        with pytest.raises(Refusal, match=why):
            table.send(line)
    with pytest.raises(Refusal):
        table.send("damage foes 3", Seat("Ann"))
    assert table.fight is before


@pytest.mark.parametrize("name", ["foes", "Foes", "Foesbane"])
def test_a_figure_that_a_line_already_meant_is_still_the_one(tmp_path, name) -> None:
    table = opened(tmp_path, name)
    table.send("remove foes")
    assert list(table.fight.figures) == ["Ann", *FOES]


def test_settings_take_a_list_too(tmp_path) -> None:
    table = opened(tmp_path)
    table.send("auto Ann, Big Gang")
    table.send("hand Big Gang Ann")
    assert table.pilot.piloted == {"Ann", "Thug", "Thug 2"} == set(table.figures_of(Seat("Ann")))


def test_a_list_may_follow_a_keyword(tmp_path) -> None:
    table = opened(tmp_path)
    table.send('apply "shield 2" to Ann, Old Tom')
    assert [who for who, each in table.fight.figures.items() if each.shield == 2] == ["Ann", "Old Tom"]


def test_a_list_is_completed(tmp_path) -> None:
    view = opened(tmp_path).view()
    assert view.complete("hide fo") == ("hide ", ["foes"])
    assert view.complete("hide Ann, Ol") == ("hide Ann, ", ['"Old Tom"'])
    assert view.complete("condition Ann, Thug pro") == ("condition Ann, Thug ", ["prone"])


def test_the_screen_ticks_figures_for_one_command(tmp_path) -> None:
    gm = Bench(table := opened(tmp_path), size=(120, 36))
    gm.press("g", *"several", "enter")
    for text in ("[ ] Ann", "[ ] Rat", "go on with these", "remove"):
        gm.click(text)
    gm.press("enter")
    assert list(table.fight.figures) == FOES[:3] and len(table.history.done) == 1


def fighting(folder) -> Table:
    """The foes share the ace."""
    table = opened(folder)
    for line in ("deal Ann 2H", 'deal "Big Gang" AS', 'deal "Old Tom" AH', 'deal "Rat, the" AD', "start"):
        table.send(line)
    assert set(table.view().acting) == set(FOES)
    return table


@pytest.mark.parametrize("whom", ["foes", "Old Tom,Thug"])
def test_next_passes_for_a_side_or_a_list_in_one_step(tmp_path, whom) -> None:
    before = (table := fighting(tmp_path)).fight
    command = table.view().parse(f"next {whom}")
    assert table.view().parse(write(command, before)) == command
    table.submit(command)
    assert set(table.view().acting) - {"Ann"} == set(FOES) - set(WHOM[whom])
    table.send("undo")
    assert table.fight == before


def test_approve_lends_all_that_are_listed_though_one_is_not_to_act(tmp_path) -> None:
    table = fighting(tmp_path)
    table.send("approve Ann, Old Tom, Big Gang")
    assert table.pilot.piloted == {"Ann", *FOES[:3]}


def test_place_gathers_them_round_the_cell_or_moves_nobody(tmp_path) -> None:
    before = (table := opened(tmp_path)).fight
    with pytest.raises(Refusal, match="Ann"):
        table.send("place foes A1")
    assert table.fight == before
    table.send("place foes H2")
    assert table.fight.figures["Thug"].at == (7, 1)
    assert {table.fight.figures[who].at for who in FOES} == {(7, 1), (7, 0), (6, 1), (6, 0)}


def test_a_side_in_a_list_stays_whole_where_the_command_has_a_meaning_for_one(tmp_path) -> None:
    (table := opened(tmp_path)).send("auto Ann, foes")
    assert table.history.auto["side foes"]
