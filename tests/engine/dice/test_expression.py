from collections import Counter

import pytest

from engine import Refusal
from engine.dice.expression import parse_dice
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
