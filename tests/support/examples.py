"""Plays the worked examples in tests/examples.

A .play file is an encounter that ends in its [rules] table, a line `---`, commands that begin every
case, and then the cases:

    ## P6 a block earns a token       the case's name, which begins with its rule
    with diagonals = "alternate"      a line added to [rules], or after it: `with [[trait]]`
    Jack: dice 5*3 1                  a command that must be accepted; 5*3 is 5 5 5
    ! Jack: pass  # not Jack's turn   a command that must be refused with these words, and change nothing
    ! Jack: use Bolt ~ mana           the same, with the words in any case
    ? Jack.tokens = 1                 a value of the JSON state; also `has` and `lacks` for lists
    ? #Jack.hand = 3                  a list's length
    ? roll.Jack.attack.pool = 6       the last such roll since the previous block of checks

Every die that a case does not name shows 2, so nothing hits or glitches by chance. Names have no spaces.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from engine.table.session import LineSeat
from tests.support import ROOT, table_of

PURPOSES = (
    *("initiative", "surprise", "intercept", "perception", "attack", "defence"),
    *("resist", "test", "save", "rest", "death", "breakage", "damage", "ability", "recharge"),
)
CHECK = re.compile(r"\? (#?)(\S+) (=|has|lacks) (.+)")


class Case(NamedTuple):
    file: str
    name: str
    encounter: str
    lines: list[str]


def all_cases() -> list[Case]:
    return [case for path in sorted((ROOT / "tests/examples").glob("*.play")) for case in cases(path)]


def cases(path: Path) -> Iterator[Case]:
    encounter, script = path.read_text(encoding="utf-8").split("\n---\n")
    opening, *blocks = re.split(r"^## ", script, flags=re.MULTILINE)
    quiet = [f"{figure['name']}: dice" for figure in tomllib.loads(encounter)["figure"]]
    for block in blocks:
        name, *body = filter(None, block.splitlines())
        body = opening.splitlines() + body
        options = [line.removeprefix("with ") for line in body if line.startswith("with ")]
        lines = [line for line in body if line and not line.startswith("with ")]
        yield Case(path.stem, name, "\n".join([encounter, *options, ""]), quiet + lines)


def command_in(line: str) -> str:
    line = line.removeprefix("! ").partition("  # ")[0].partition(" ~ ")[0]
    if re.match(r"\S+: dice\b", line):
        return re.sub(r"(\d+)\*(\d+)", lambda match: " ".join([match[1]] * int(match[2])), line + " 2*100")
    return line


def _check(line: str, state: dict[str, Any], rolls: list[dict[str, Any]]) -> None:
    match = CHECK.fullmatch(line)
    assert match, f"not a check: {line}"
    length, path, relation, wanted = match[1], match[2], match[3], json.loads(match[4])
    by_figure: dict[str, dict[str, Any]] = {name: dict.fromkeys(PURPOSES) for name in state["figures"]}
    for roll in rolls:
        by_figure.setdefault(roll["who"], {})[roll["purpose"]] = roll
    found: Any = state | state["figures"] | {"roll": by_figure}
    for key in path.split("."):
        assert isinstance(found, dict) and key in found, f"{line}   but there is no {key!r} in {found}"
        found = found[key]
    if length and found is not None:
        found = len(found)
    if relation != "=":
        holds = isinstance(found, list) and (wanted in found) == (relation == "has")
    elif isinstance(found, list) and isinstance(wanted, list) and all(isinstance(x, str) for x in found + wanted):
        holds = sorted(found) == sorted(wanted)
    else:
        holds = found == wanted
    assert holds, f"{line}   but it is {json.dumps(found, ensure_ascii=False)}"


def play(case: Case) -> None:
    seat = LineSeat(table_of(case.encounter))
    state: dict[str, Any] = {}
    rolls: list[dict[str, Any]] = []
    checked = False
    assert any(line[0] in "?!" for line in case.lines), "the case checks nothing"
    for line in case.lines:
        if line.startswith("?"):
            _check(line, state, rolls)
            checked = True
            continue
        if checked:
            rolls, checked = [], False
        reply = json.loads(json.dumps(seat.send(command_in(line))))
        if line.startswith("!"):
            assert not reply["ok"] and reply["error"], f"{line}   but it was accepted"
            word = line.partition(" ~ ")[2].lower()
            reason, error = (word, reply["error"].lower()) if word else (line.partition("  # ")[2], reply["error"])
            assert reason, f"{line}   gives no reason"
            assert reason in error, f"{line}   but it was refused otherwise: {reply['error']}"
            assert reply["state"] == state, f"{line}   but it changed the state"
        else:
            assert reply["ok"], f"{line}   but it was refused: {reply['error']}"
        for roll in reply["rolls"]:
            if "pool" in roll:
                total = roll["base"] + sum(modifier["value"] for modifier in roll["modifiers"])
                assert roll["pool"] == max(0, total), f"{line}   made a roll that doesn't add up (G3): {roll}"
        state, rolls = reply["state"], rolls + reply["rolls"]
