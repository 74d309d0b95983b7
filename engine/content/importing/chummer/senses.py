"""Vision, flight and climbing, which the file gives only by the names of what a character is and has."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from engine.content.importing.chummer.document import Table, is_on, name_of, text_of

_BORN_WITH = {"Elf": "Low-Light", "Ork": "Low-Light", "Dwarf": "Thermographic", "Troll": "Thermographic"}
_OWN = ("qualities/quality", "powers/power", "critterpowers/critterpower")
_CARRIED = ("cyberwares/cyberware", "gears/gear", "armors/armor")
_SEES = {
    "dark": r"Thermographic(?! Smoke| Damp)|Ultrasound|Radar|Echolocation",
    "low-light": r"Low.Light(?! Flash)|Cat's Eyes",
}
_CLIMBS = r"Gecko|Climbing Claws|Wall Walking"
_AIRCRAFT = r"Roto|Fly|Optic-X|Stormcloud|Condor|Blimp|Wing|Aircraft|VTOL|Soar"


def _in_use(item: Element) -> Iterable[str]:
    """Its name and the names of all that is fitted to it, unless it is put away. A weapon's sights serve only that."""
    if is_on(item, "equipped") and is_on(item, "installed") and item.tag != "weapon":
        yield f"{name_of(item)} {text_of(item, 'extra') if item.tag.endswith('power') else ''}"
        for group in item:
            for part in group:
                yield from _in_use(part)


def _keys(names: Iterable[str]) -> Table:
    words = "\n".join(names)
    vision = next((kind for kind, sign in _SEES.items() if re.search(sign, words, re.I)), "normal")
    return {"vision": vision, "climbs": bool(re.search(_CLIMBS, words, re.I))}


def of_character(root: Element) -> Table:
    """New eyes take the place of those that it was born with."""
    names = [name for path in (*_OWN, *_CARRIED) for item in root.iterfind(path) for name in _in_use(item)]
    if not any(name.startswith("Cybereyes") for name in names):
        names.append(_BORN_WITH.get(text_of(root, "metatype"), ""))
    improvements = (each for each in root.iterfind("improvements/improvement") if is_on(each, "enabled"))
    winged = any(text_of(each, "improvementttype") == "FlySpeed" for each in improvements)
    return _keys(names) | {"flies": winged or "Fly" in text_of(root, "movement")}


def of_drone(drone: Element) -> Table:
    """Whether it flies is a guess from its model's name."""
    return _keys(_in_use(drone)) | {"flies": bool(re.search(_AIRCRAFT, name_of(drone), re.I))}
