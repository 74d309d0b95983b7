import pytest

from engine.base import library
from engine.content import encounter
from engine.content.cautions import likely_mistakes
from tests.support import SKIRMISH, table_of

SLIPS = [
    ("damage = 5", "damage = 5, ap = -1", "AP -1 is ap = 1"),
    ('"D1-E1"', '"A2-B2", "B2-C2", "B1-B2", "B2-B3"', "'Jack' at B2 is walled in"),
    ('"heroes"', '"foes"', "no heroes"),
    ("[[figure]]", '[[figure]]\nname = "Monk"\nside = "foes"\nat = "A1"\n[[figure]]', "'Monk' has no weapon"),
    ("B5-C5", "F2-G2", "leads nowhere at F2-G2"),
    ("body = 7", "walk = 13", "runs only 12"),
]


@pytest.mark.parametrize(("right", "wrong", "words"), SLIPS, ids=[words for _, _, words in SLIPS])
def test_a_slip_is_warned_of(right: str, wrong: str, words: str) -> None:
    assert words not in "".join(map(str, likely_mistakes(table_of().fight)))
    assert words in "".join(
        map(str, likely_mistakes(table_of(SKIRMISH.replace(right, wrong, 1 if "Monk" in wrong else -1)).fight))
    )


def test_the_samples_have_none() -> None:
    paths = [path for path in library.samples().values() if path.suffix == ".toml"]
    assert [slip for path in paths for slip in likely_mistakes(encounter.load(path))] == []
