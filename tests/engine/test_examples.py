import pytest

from tests.support.examples import Case, all_cases, play


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: f"{case.name} ({case.file})")
def test_example(case: Case) -> None:
    play(case)
