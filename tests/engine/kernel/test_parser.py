from random import Random

import pytest

from engine.kernel.parser import verbs
from engine.kernel.syntax import write
from engine.table.session import LineSeat
from engine.table.table import Table
from tests.support import SKIRMISH, refusal, send, table_of


@pytest.fixture
def table() -> Table:
    """Jack alone is acting."""
    return table_of(SKIRMISH, "deal Jack AS KH", "deal Mira", "deal Old 2C", "deal Troll", "start")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move c3", "Jack: move C3"),
        ("  JA : PASS  # tired", "Jack: pass"),
        ("attack old thug mod -2 HASTE with pi", 'Jack: attack "Old Thug" with pistol haste mod -2'),
        ("'Old Thug': attack j", '"Old Thug": attack Jack'),
        ("old thug: pass", '"Old Thug": pass'),
        ("Mira: attack Troll with great axe edge", 'Mira: attack Troll with "great axe" edge'),
        ("sleeve a♠ kh", "Jack: sleeve AS KH"),
        ("test agi+int hard", "Jack: test agility+intuition hard"),
        ('act simple "kicks: the #1 door"', 'Jack: act simple "kicks: the #1 door"'),
        ('act simple "reaction"', 'Jack: act simple "reaction"'),
        ("say Jack: run!", "say Jack: run!"),
        ("heal heroes full", "heal heroes full"),
        ('condition tr "on fire" rounds 2', 'condition Troll "on fire" rounds 2'),
        ("session end keep", "session end keep"),
    ],
)
def test_a_line_is_read_loosely_and_written_exactly(table: Table, typed: str, meant: str) -> None:
    command = table.view().parse(typed)
    assert write(command, table.fight) == meant
    assert table.view().parse(meant) == command


@pytest.mark.parametrize("line", ["", "   ", "# a note: for later"])
def test_a_blank_or_a_comment_is_no_command(table: Table, line: str) -> None:
    assert table.send(line) is None


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("atack Troll", "Did you mean attack?"),
        ("attack Trol1", "Did you mean Troll?"),
        ("attack", "needs a figure"),
        ("attack Troll with", "needs a weapon"),
        ('attack "Old', "never closed"),
        ("move Z99", "A1 to I5"),
        ("pass now", "Write: pass"),
        ("hero", "`hero surges`"),
        ("Jack:", "Jack: pass"),
        ("damage Jack -1", "from 0 to"),
        ("sleeve 1S", "Write cards like"),
        ("rest", "These rules have no `rest`"),
        ("answer dodge", "Nothing is being asked"),
        ("redo", "nothing to redo"),
        pytest.param("say " + "a" * 5000, "too long", id="long"),
    ],
)
def test_a_refusal_says_what_would_work(table: Table, line: str, cure: str) -> None:
    assert cure in refusal(table, line)


def test_the_figure_must_be_named_when_several_could_be_meant() -> None:
    assert "`Jack: move`" in refusal(table_of(), "move A1")


@pytest.mark.parametrize(
    ("typed", "head", "offers"),
    [
        ("att", "", ["attack"]),
        ("mi", "", ["Mira:"]),
        ("hero ", "hero ", ["heal", "surges"]),
        ("attack o", "attack ", ['"Old Thug"']),
        ('attack "Old T', "attack ", ['"Old Thug"']),
        ("attack Troll with ", "attack Troll with ", ["sabre", "pistol"]),
        ("attack Troll h", "attack Troll ", ["haste"]),
        ("sleeve ", "sleeve ", ["AS", "KH"]),
        ("always defence b", "always defence ", ["block", "best"]),
        ("nonsense ", "nonsense ", []),
    ],
)
def test_completion(table: Table, typed: str, head: str, offers: list[str]) -> None:
    assert table.view().complete(typed) == (head, offers)


def test_undo_passes_over_talk_and_says_what_it_took_back(table: Table) -> None:
    before = table.fight
    send(table, "move A1", "say oops", "roll 2d6", "look", "always defence dodge")
    assert "Jack: move A1" in LineSeat(table).send("undo")["log"][0]
    assert table.fight == before


def test_any_jumble_of_words_gets_a_reply(table: Table) -> None:
    random, seat = Random(1), LineSeat(table)
    words = ["Jack", "Old", "Troll", "GM", "heroes", "B3", "AS", "0", "3", "-1", "0.5", "²", "999", "body", "tokens"]
    words += ['"', '""', "'", ":", "#", "+", "\x1b", "with", "mod", "full", "save", "defence", "dodge", "simple", "d6"]
    for _ in range(3000):
        subject = random.choice(["", "", "Jack:", "GM:", "Old:", '"":', " :"])
        line = " ".join([subject, random.choice(list(verbs())), *random.choices(words, k=random.randrange(4))])
        assert line.startswith(table.view().complete(line)[0])
        reply = seat.send(line)
        assert reply["ok"] == (reply["error"] is None)
