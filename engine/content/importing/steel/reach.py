"""An ability's distance and target, as the keys that say whom it reaches."""

import re
from typing import Any, NamedTuple

from engine.base import limits
from engine.content.importing.steel.clauses import NUMBERS

ANY_NUMBER = 20
"""The range and the number of targets where the text leaves them to the GM."""
_COUNT = "|".join(NUMBERS)
_KIND = r"(?:creatures?|enemy|enemies|ally|allies|objects?)"
_PLAIN_TARGET = re.compile(
    rf"self|(?:self (?:and|or) )?(?:up to )?(?:each|the triggering|{_COUNT}) (?:willing )?{_KIND}"
    rf"(?: (?:and|or) {_KIND})?(?: in the area| per minion)?"
)


class Reach(NamedTuple):
    keys: dict[str, Any]
    exact: bool
    """Whether they say all that the text does."""


def _area(shape: str, size: str, **more: int) -> dict[str, Any]:
    return {"shape": shape, "size": max(1, min(int(size), limits.AREA)), **more}


def _distance(text: str, everyone: bool) -> Reach:
    if found := re.search(r"(\d{1,3}) (burst|aura)", text):
        return Reach({"area": _area("around", found[1])}, text == f"{found[1]} burst")
    if found := re.search(r"(\d{1,3}) cubes?\b.* within (\d{1,3})", text):
        size, within = int(found[1]), int(found[2])
        corner = within + size - 1 if within < size else within  # a cube is aimed by its top left cell
        return Reach({"range": corner, "area": _area("cube", found[1])}, text == f"{size} cube within {within}")
    if found := re.search(r"(\d{1,3}|∞) x ([1-9]) lines? within (\d+)", text):
        area = _area("line", found[1].replace("∞", str(limits.AREA)), width=int(found[2]))
        return Reach({"area": area}, text == found[0] and found[3] == "1")
    melee, ranged = (re.search(rf"{word} (\d{{1,3}})", text) for word in ("melee", "ranged"))
    if furthest := ranged or melee:
        if everyone:
            return Reach({"area": _area("around", furthest[1])}, True)
        reach = {"reach": int(melee[1])} if melee and int(furthest[1]) > 1 else {}
        return Reach({"range": int(furthest[1]), **reach}, bool(re.fullmatch(r"(\w+ \d+( or )?)+", text)))
    found = re.search(r"within (\d{1,3})", text)
    return Reach({"range": int(found[1]) if found else ANY_NUMBER}, False)


def read_reach(distance: str, target: str, rolls: bool) -> Reach:
    distance, target = distance.lower(), target.lower()
    everyone = bool(re.search(r"\b(each|all)\b", target))
    if not rolls and (distance.partition(";")[0] in ("self", "special", "") or target == "self"):
        return Reach({"range": 0}, distance in ("self", "") and target in ("self", ""))
    keys, exact = _distance(distance, everyone)
    if "area" not in keys:
        count = re.search(rf"\b({_COUNT})\b", target)
        most = NUMBERS[count[1]] + target.startswith("self and") if count else 1
        keys["targets"] = most if count or target.startswith("the ") else ANY_NUMBER
    sides = [side for side, word in (("enemies", r"\benem"), ("allies", r"\ball[yi]")) if re.search(word, target)]
    if len(sides) == 1 and "creature" not in target:
        keys["affects"] = sides[0]
    return Reach(keys, exact and bool(_PLAIN_TARGET.fullmatch(target)) and ("area" not in keys or everyone))
