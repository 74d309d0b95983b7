"""What people type is read as they meant it, or refused."""

import subprocess
from pathlib import Path

import pytest

from engine.kernel.syntax import write
from engine.model.seats import Seat
from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, refusal, send, table_of
from tests.support.terminal import PROGRAM

CAST = {
    "Zoë": "A1",
    "Семён": "A2",
    "O'Dell": "A3",
    "Orc": "F1",
    "Orc #2": "F2",
    "Orc 2": "F3",
    "René": "E1",
    "Renè": "E2",
}
NAMES = '[rules]\npreset = "plain"\n[map]\ngrid = """\n......\n......\n......\n"""\n' + "".join(
    f'[[figure]]\nname = "{name}"\nat = "{at}"\nside = "{"heroes" if at[0] == "A" else "foes"}"\n'
    "stats = { health = 100 }\n"
    for name, at in CAST.items()
)


@pytest.fixture
def table() -> Table:
    return table_of(NAMES)


def log(table: Table, line: str, viewer: Seat | None = None) -> str:
    reply = LineSeat(table, viewer=viewer).send(line)
    assert reply["error"] is None
    return "\n".join(reply["log"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("remove Orc #2", 'remove "Orc #2"'),
        ("damage orc #2 3 # ouch", 'damage "Orc #2" 3'),
        ("Orc #2: move E3 #1: a step", '"Orc #2": move E3'),
        ("remove Orc # 2 is next", "remove Orc"),
        ("remove Orc #second wave", "remove Orc"),
        ("remove Orc #2 #fled", 'remove "Orc #2"'),
        ("reveal B1 #2", "reveal B1"),
        ("damage Orc 1d4 +2", "damage Orc 1d4+2"),
        ("heal Orc 2d4 -1 +1d6 *2 health", "heal Orc 2d4-1+1d6*2 health"),
        ("damage Orc 2 1d4 +2", 'damage "Orc 2" 1d4+2'),
        ("damage Orc 2 +5", 'damage "Orc 2" 5'),
        ("condition Orc dazed rounds 1d4 +1", "condition Orc dazed rounds 1d4+1"),
        ("remove “Orc 2”", 'remove "Orc 2"'),
        ("damage « Orc #2 » 3", 'damage "Orc #2" 3'),
        ("„Orc 2“: move E3", '"Orc 2": move E3'),
        ("remove ‘O’Dell’", "remove O'Dell"),
        ("condition Orc «on fire» save", 'condition Orc "on fire" save'),
        ("Zoë: test agility mod -2 “thick smoke”", 'Zoë: test agility mod -2 "thick smoke"'),
        ("edit Orc name «Big Orc»", 'edit Orc "name" Big Orc'),
        ("say «Run!»", "say «Run!»"),
        ("damage Orc 1 #2", "damage Orc 1"),
        ("end # Zoë: well done", "end"),
        ("remove Orc 2", 'remove "Orc 2"'),
        ("damage Orc 2", "damage Orc 2"),
        ("damage Orc 2 5", 'damage "Orc 2" 5'),
        ("condition Orc 2 prone", 'condition "Orc 2" prone'),
        ("damage Zoe 1", "damage Zoë 1"),
        ("damage семен 1", "damage Семён 1"),
        ("damage O’Dell 1", "damage O'Dell 1"),
        ("remove renè", "remove Renè"),
        ("zoe: move b1", "Zoë: move B1"),
        ("place Zoë В3", "place Zoë B3"),
        ("place Zoë с2", "place Zoë C2"),
        ("damage Orc 2 2D6 + 1", 'damage "Orc 2" 2d6+1'),
        ("heal Orc ( 1к8 + 3 ) / 2 # potion", "heal Orc (1к8+3)/2"),
        ("Zoë: roll d20", "Zoë: roll d20"),
        ("GM: undo", "undo"),
    ],
)
def test_a_line_is_read_as_meant(table: Table, typed: str, meant: str) -> None:
    command = table.view().parse(typed)
    assert write(command, table.fight) == meant
    assert table.view().parse(meant) == command


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("remove Orc #3", "no figure of that name and number"),
        ("remove Orc #2, he fled", "no figure 'he'"),
        ("remove Orc #2a", "no figure of that name and number"),
        ('remove "Orc" #2', "no figure of that name and number"),
        ("remove Rene", "could be René or Renè"),
        ("Zoë: away", "Leave out `Zoë:`"),
        ("Zoë: whisper GM hello", "Leave out `Zoë:`"),
        ("Zoë: point A1", "Leave out `Zoë:`"),
        ("damage Orc -1d6", "between 0 and 999"),
        ("damage Orc 1d6/0", "divide by 0"),
        ("paint wall rectangle B1 C2 D3", "two corners"),
    ],
)
def test_what_could_be_misread_is_refused(table: Table, line: str, cure: str) -> None:
    assert cure in refusal(table, line)


def test_a_second_removal_spares_the_namesake(table: Table) -> None:
    send(table, "remove Orc #2")
    refusal(table, "remove Orc #2")
    assert set(CAST) - set(table.fight.figures) == {"Orc #2"}


@pytest.mark.parametrize(
    "line",
    [
        "Zoë: attack Orc #2 mod 2",
        "remove Orc #2, he fled",
        "remove Or #2a",
        "heal Orc #2 full",
        "condition Zoë dazed until Orc #2 # or so",
        "hand Orc Zoë #2 now",
    ],
)
def test_a_number_that_names_nobody_is_no_comment(table: Table, line: str) -> None:
    send(table, "remove Orc #2")
    assert "no figure of that name and number" in refusal(table, line)


def test_quotes_may_be_part_of_a_name() -> None:
    table = table_of(NAMES.replace("René", "Ivan «Wolf»").replace("Renè", "«Fox»"))
    for name in ("Ivan «Wolf»", "«Fox»"):
        for line in (f"remove {name}", f"{name}: pass"):
            command = table.view().parse(line)
            assert name in write(command, table.fight)
            assert table.view().parse(write(command, table.fight)) == command


def test_completion_goes_on_inside_curly_quotes(table: Table) -> None:
    assert table.view().complete("remove «Orc #") == ("remove ", ['"Orc #2"'])


def test_cards_may_be_typed_in_cyrillic() -> None:
    assert write(table_of().view().parse("deal Jack КН ас Тс"), table_of().fight) == "deal Jack KH AC 10C"


def test_completion_passes_over_accents(table: Table) -> None:
    assert table.view().complete("remove семе") == ("remove ", ["Семён"])


def test_a_name_before_talk_says_for_whom(table: Table) -> None:
    assert log(table, "Zoë: say Run!") == "GM, as Zoë: Run!"
    assert log(table, "Zoë: roll 1d20+5 to spot # again").startswith("GM rolls for Zoë (to spot): 1d20+5 [")
    assert log(table, "Zoë: preview move B1") == log(table, "preview Zoë: move B1")
    assert LineSeat(table, Seat("Zoë")).send("Zoë: say Hi")["log"] == ["Zoë: Hi"]
    assert not LineSeat(table, Seat("Zoë")).send("Семён: say Hi")["ok"]
    send(table, "hide Orc")
    assert log(table, "Orc: say Boo", Seat("Zoë")) == "GM: Boo"


@pytest.mark.parametrize(
    ("formula", "dice", "total"),
    [("4к6", 4, sum), ("1d10*10", 1, lambda faces: faces[0] * 10), ("(2d6+3)/2", 2, lambda f: (sum(f) + 3) // 2)],
)
def test_dice_roll_as_written(table: Table, formula: str, dice: int, total) -> None:
    (roll,) = LineSeat(table).send(f"roll {formula}")["rolls"]
    assert (len(roll["dice"]), roll["total"]) == (dice, total(roll["dice"]))


def test_a_seed_gives_the_faces_that_it_always_gave(table: Table) -> None:
    (roll,) = LineSeat(table).send("roll 4d6kh3 - d4 + 3d6! + 2")["rolls"]
    assert (roll["dice"], roll["total"]) == ([5, 5, 3, 3, 2, 4, 2, 1], 20)


@pytest.mark.parametrize(
    "line",
    [
        "damage Troll {}",
        "heal Jack {}",
        "heal foes {}",
        "set Jack stun {}",
        "stat Jack body {}",
        "award {}",
        "condition Jack slowed rounds {}",
    ],
)
def test_dice_serve_for_an_amount(line: str) -> None:
    rolled, typed = (table_of(SKIRMISH, "session start", "damage Jack 8", "set Troll physical 3") for _ in range(2))
    assert "Roll: 2d3+1" in log(rolled, f"preview {line.format('2d3+1')}")
    reply = LineSeat(rolled).send(line.format("2d3+1"))
    first, second = reply["rolls"][0]["dice"]
    assert f"[{first} {second}]" in reply["log"][0]
    send(typed, line.format(first + second + 1))
    assert rolled.fight == typed.fight


def test_players_see_rolled_amounts_for_heroes_alone(table: Table) -> None:
    assert "2d6" in log(table, "damage Zoë 2d6", Seat("Семён"))
    assert "GM rolls" not in log(table, "damage Orc 2d6", Seat("Семён"))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("paint wall rectangle C1 D2", "Painted wall at C1 to D2."),
        ("paint wall brush B1 D3", "Painted wall at B1 and D3."),
        ("paint wall line B1 D1", "Painted wall at B1 and D1 (a line of 3 cells)."),
        ("room B1 D3", "Drew a room at B1 to D3."),
        ("edge wall east B1 B3", "Changed the east side of B1 to B3."),
    ],
)
def test_an_edit_names_all_that_it_changed(table: Table, line: str, told: str) -> None:
    assert log(table, line) == told


@pytest.mark.parametrize(("damage", "status"), [("-1d6", 2), ("1d4-10", 2), ("-3", 2), ("1d4-2", 0)])
def test_check_fails_negative_damage_but_the_file_opens(tmp_path: Path, damage: str, status: int) -> None:
    path = encounter_file(tmp_path, SKIRMISH.replace("damage = 5", f'damage = "{damage}"'))
    done = subprocess.run([PROGRAM, "check", path], capture_output=True, text=True)
    assert (done.returncode, "'great axe', key 'damage'" in done.stderr) == (status, bool(status))
    assert "Mira" in Table.open(path).fight.figures


def test_a_name_that_cannot_mislead_is_passed_over(table: Table) -> None:
    for line in ("look", "damage Orc 2", "start"):
        assert table.view().parse(f"Zoë: {line}") == table.view().parse(line)
