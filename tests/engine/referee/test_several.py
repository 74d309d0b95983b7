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
