from collections import Counter
from itertools import product

import pytest

from engine import Refusal
from engine.dice.chances import TooMany, spread
from engine.dice.expression import parse_dice, split_label
from engine.dice.source import Chance


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("D20 − 1", [7], 6),
        ("d%", [100], 100),
        ("4d6kh3", [1, 6, 3, 4], 13),
        ("2d20kl1", [17, 3], 3),
        ("4d6dl1", [1, 6, 3, 4], 13),
        ("4d6dh1", [1, 6, 3, 4], 8),
        ("8d6>=5", [1, 2, 3, 4, 5, 6, 5, 2], 3),
        ("3d6<3", [1, 2, 3], 2),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24),
        ("2d6!>=5", [6, 1, 5], 2),
        ("1d8-1d4+2", [5, 3], 4),
        ("7", [], 7),
        ("4к6", [1, 2, 3, 4], 10),
        ("Д20+2Д4", [11, 1, 2], 14),
        ("1d10*10", [7], 70),
        ("(2d6+3)/2", [4, 6], 6),
        ("1 + 2 × d4 - d6 / 2", [3, 5], 5),
        ("-( d4 - 10 ) * (1+1)", [3], 14),
        ("12/2/3", [], 2),
    ],
)
def test_an_expression_gives_its_total(text: str, faces: list[int], total: int) -> None:
    waiting = iter(faces)
    assert parse_dice(text).roll(lambda count, _: [next(waiting) for _ in range(count)]) == (faces, total)


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "2d6+", "2 6", "0d6", "1d1!", "2d6kh3", "2d6dl2", "1001d6", "600d6+600d6", "1d1001", "٣d٦"]
)
def test_a_bad_expression_is_refused(text: str) -> None:
    with pytest.raises(Refusal):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d6/0", "divide by 0"),
        ("6/(1d6-3)", "divide by 0"),
        ("6/2d6>=5", "divide by 0"),
        ("(2d6", "Can't read"),
        ("2d6)", "Can't read"),
        ("2(d6)", "Can't read"),
        ("2**9", "Can't read"),
        ("(600d6)*(600d6)", "too many dice"),
        pytest.param("9*" * 1900 + "9", "15 digits", id="large"),
        pytest.param("(" * 1900 + "1" + ")" * 1900, "20 deep", id="deep"),
    ],
)
def test_a_sum_that_cannot_be_worked_out_is_refused(text: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        parse_dice(text)


@pytest.mark.parametrize("text", ["(2d4+3)/2", "d4*d4-d4", "(d4-3)*2d4kh1", "20/(d4+d4)-d4"])
def test_the_odds_are_those_of_every_throw(text: str) -> None:
    expression, totals = parse_dice(text), Counter[int]()
    for faces in map(iter, product(range(1, 5), repeat=3)):
        totals[expression.roll(lambda count, _, faces=faces: [next(faces) for _ in range(count)])[1]] += 1
    assert spread(expression) == pytest.approx({total: count / 64 for total, count in totals.items()})
    assert expression.bounds == (min(totals), max(totals))


def test_no_odds_are_given_for_a_vast_product() -> None:
    with pytest.raises(TooMany):
        spread(parse_dice("d300*d300*d300*d300"))


@pytest.mark.parametrize(
    ("formula", "label"),
    [("1d20+5", "to spot"), ("2d6 + d4", "damage vs AC 15"), ("к20", "к оружию"), ("d6", "[fire]"), ("d6 + 1", "")],
)
def test_words_after_the_dice_are_a_label(formula: str, label: str) -> None:
    assert split_label(f"{formula} {label}".strip()) == (formula, label)


@pytest.mark.parametrize("text", ["2d6 fire + 1d6 cold", "4d6 kh3", "1d10 x 10", "1d20 sword +5", "d6 and d8"])
def test_dice_are_never_taken_for_a_label(text: str) -> None:
    with pytest.raises(Refusal, match="label last"):
        split_label(text)


def test_dice_that_always_explode_still_stop() -> None:
    faces, total = parse_dice("1d6!").roll(lambda count, sides: [sides] * count)
    assert total == 6 * len(faces)


def test_dice_are_fair() -> None:
    counts = Counter(Chance("seed").roll("Jack", 60_000, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(9_600 < count < 10_400 for count in counts.values())


def test_one_figures_rolls_never_change_anothers() -> None:
    busy = Chance("seed")
    busy.roll("Mira", 5, 6)
    assert busy.roll("Jack", 20, 6) == Chance("seed").roll("Jack", 20, 6) != busy.roll("Jack", 20, 6)
