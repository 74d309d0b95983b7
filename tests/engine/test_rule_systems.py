"""The rule systems stay apart, tested and open to house rules."""

import ast
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import pytest

from engine import Refusal, registry
from engine.referee.view import staged
from engine.table.session import LineSeat
from tests.support import ROOT, SKIRMISH, send, table_of
from tests.support.examples import all_cases

SYSTEMS = {**registry.ORDERS, **registry.COMBATS}
ABOUT_RULES = re.compile(r"order|combat|rules|preset|system|needs", re.IGNORECASE)
GRIT = f'{SKIRMISH}preset = "points"\n'


def test_every_numbered_rule_has_a_test_of_its_own() -> None:
    rules = set(re.findall(r"^- \*\*([A-Z]\d+)\*\*", (ROOT / "docs/rules.md").read_text("utf-8"), re.MULTILINE))
    tested = {case.name.split()[0] for case in all_cases()}
    for path in (ROOT / "tests").rglob("test_*.py"):
        tested.update(re.findall(r"^def test_([A-Z]\d+)_", path.read_text("utf-8"), re.MULTILINE))
    assert len(rules) > 100 and sorted(rules - tested) == []


def names_compared(source: str) -> Iterator[tuple[str, int]]:
    """The names of systems that code branches on. Some are plain words too, as keys and field names."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.MatchValue):
            operands = [node.value]
        elif isinstance(node, ast.Compare):
            if any(isinstance(each, ast.Attribute) and each.attr == "field" for each in ast.walk(node)):
                continue
            lookup = isinstance(node.ops[0], ast.In | ast.NotIn) and not ABOUT_RULES.search(ast.unparse(node))
            operands = node.comparators if lookup else [node.left, *node.comparators]
        else:
            continue
        for operand in operands:
            for each in operand.elts if isinstance(operand, ast.Tuple | ast.List | ast.Set) else [operand]:
                if isinstance(each, ast.Constant) and each.value in SYSTEMS:
                    yield str(each.value), each.lineno


@pytest.mark.parametrize(
    "source", ['x == "grit"', 'x in ("grit", "y")', '"grit" in rules', 'match x:\n case "grit": 1']
)
def test_a_branch_on_a_name_is_noticed(source: str) -> None:
    assert [name for name, _ in names_compared(source)] == ["grit"]


def test_only_its_own_module_and_the_registry_branch_on_the_name_of_a_system() -> None:
    found = []
    for path in (path.relative_to(ROOT) for package in ("engine", "tui") for path in (ROOT / package).rglob("*.py")):
        for name, line in names_compared((ROOT / path).read_text("utf-8")):
            home = Path(*type(SYSTEMS[name]).__module__.split(".")[:3])
            if path != Path("engine/registry.py") and not path.with_suffix("").is_relative_to(home):
                found.append(f"{path}:{line} {name}")
    assert not found


def blocks(page: str, language: str) -> list[str]:
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


def test_the_house_rule_in_the_manual_works() -> None:
    rules = blocks("house-rules.md", "toml")[-1]
    text = SKIRMISH.replace("[rules]\n", rules)
    with patch.dict(registry.SWITCHES):
        try:
            exec("\n".join(blocks("house-rules.md", "python")), {"SWITCHES": registry.SWITCHES})
            seat = LineSeat(table_of(text, "stat Jack initiative 99", "remove Mira", "start"))
            reply = seat.send("Jack: attack Old")
        finally:
            registry._rule_set.cache_clear()
    assert reply and {"reason": "last stand", "value": 3} in reply["rolls"][0]["modifiers"]
    with pytest.raises(Refusal, match="last_stand"):
        table_of(text)


def test_R10_the_stamina_costs_can_be_replaced() -> None:
    table = table_of(GRIT + "stamina_costs = { action = 3, defence = 0, walk = 2 }", "start", "Jack: act quick")
    assert table.fight.figures["Jack"].values["stamina"] == 17
    send(table, "Jack: attack Old mod -20", "Jack: move A4")
    assert table.fight.figures["Old Thug"].values["stamina"] == 20
    send(table, "Jack: move A3")
    assert table.fight.figures["Jack"].values["stamina"] == 12


def test_R13_the_injuries_can_be_replaced_as_the_manual_shows() -> None:
    (rules,) = [block for block in blocks("encounters.md", "toml") if "injuries" in block]
    assert tomllib.loads(rules)["rules"]["stamina_costs"]
    table = table_of(SKIRMISH.replace("[rules]\n", rules), "stat Mira pain_threshold 30", "damage Mira 4")
    assert not table.fight.figures["Mira"].conditions
    send(table, "damage Mira 5", "damage Mira 8")
    assert [condition.label for condition in table.fight.figures["Mira"].conditions] == ["gash", "fracture"]
    assert [modifier.value for modifier in staged(table.view()).wounds("Mira")] == [-3]


@pytest.mark.parametrize(
    "option",
    ["stamina_costs = { action = -1 }", "stamina_costs = { acton = 1 }", "injuries = [{ damage = 1 }]", "injuries = 3"],
)
def test_a_bad_table_is_refused(option: str) -> None:
    with pytest.raises(Refusal, match=option.split()[0]):
        table_of(GRIT + option)
