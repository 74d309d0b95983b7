"""One weapon's numbers: its dice, its damage, its ranges and its bursts."""

import math
import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from engine.base import limits
from engine.base.messages import msg
from engine.content.importing.chummer.character import Character
from engine.content.importing.chummer.document import (
    METRES,
    Table,
    is_on,
    loose_number,
    name_of,
    number,
    text_of,
    worked_out,
)

UNARMED = "Unarmed Attack"
THROWING = "Throwing Weapons"
_SKILLS = {
    "Archery": "Bows|Crossbows",
    "Automatics": "(Assault|Battle) Rifles|Machine Pistols|Submachine Guns",
    "Blades": "(Cyberware )?Blades",
    "Clubs": "Clubs",
    "Heavy Weapons": r"Assault Cannons|(Grenade|Missile|Mortar) Launchers|\w+ Machine Guns",
    "Longarms": "Shotguns|(Sniper|Sports) Rifles",
    THROWING: "(Cyberware )?Throwing Weapons|Gear",
    "Unarmed Combat": "Unarmed|Cyberware( Clubs)?|Quality|Natural Weapons?|Critter Powers",
    "Exotic Melee Weapon": ".*Exotic Melee Weapons",
    "Exotic Ranged Weapon": "Exotic Ranged Weapons|Flamethrowers|Laser Weapons|Cyberware .*",
    "Pistols": ".*",
}
"""The first whose pattern fits a weapon's category."""
_SMART = ("Automatics", "Exotic Ranged Weapon", "Heavy Weapons", "Longarms", "Pistols")
_BANDS = {
    "Tasers": (5, 10, 15, 20),
    "Hold-?[oO]uts|(Light|Machine) Pistols|Pistol Crossbows": (5, 15, 30, 50),
    "Heavy Pistols": (5, 20, 40, 60),
    "Submachine Guns": (10, 40, 85, 150),
    "Assault Rifles": (50, 150, 350, 550),
    "Shotguns": (10, 40, 80, 150),
    "Flechette": (10, 25, 40, 60),
    "(Sports|Battle) Rifles": (100, 250, 500, 750),
    "Sniper Rifles": (150, 350, 800, 1500),
    "Light Machine Guns": (75, 200, 400, 800),
    "(Medium|Heavy) Machine Guns": (80, 250, 750, 1200),
    "Assault Cannons": (100, 300, 750, 1500),
    "Grenade Launchers": (50, 100, 150, 500),
    "Missile Launchers": (70, 150, 450, 1500),
    "Mortar Launchers": (300, 1000, 4000, 6000),
    "Ballistas": (100, 500, 3000, 5000),
    "Light Crossbows": (6, 24, 60, 120),
    "Medium Crossbows": (9, 36, 90, 150),
    "Heavy Crossbows": (15, 45, 120, 180),
}
"""In metres."""
_BY_MUSCLE = {
    "Bows": ("STR", (1, 10, 30, 60)),
    "Thrown Knife|Throwing Knife": ("STR", (1, 2, 3, 5)),
    "Shuriken": ("STR", (1, 2, 5, 7)),
    "Aerodynamic Grenades|Grenade.*Aerodynamic.*": ("STR", (2, 4, 8, 15)),
    "Grenades|Grenade:.*": ("STR", (2, 4, 6, 10)),
    "Blowguns": ("BOD", (1, 2, 3, 4)),
}
_SPREAD = re.compile(r"\((?:-([0-9]{1,2})/m|([0-9]{1,3})m Radius)\)", re.I)


class Harm(NamedTuple):
    damage: int
    stun: bool
    ap: int
    """Ours, which is the book's with its sign turned."""
    meets: str
    type: str

    def effect(self, less: str = "") -> str:
        words = ["damage", f"{self.damage}{less}", self.type, "stun" * self.stun, "resisted"]
        return " ".join(filter(None, [*words, self.meets.removesuffix("protection").strip(), self._piercing]))

    @property
    def _piercing(self) -> str:
        return f"ap {self.ap}" if self.ap else ""


class Arm:
    """A `<weapon>` in a character's hands."""

    def __init__(self, owner: Character, item: Element) -> None:
        self.owner, self.item, self.name = owner, item, name_of(item)
        self.category, self.melee = text_of(item, "category"), text_of(item, "type").lower() == "melee"
        parts = (*item.iterfind("accessories/accessory"), *item.iterfind("weaponmods/weaponmod"))
        self.parts = [each for each in parts if is_on(each, "installed")]
        self.loaded = owner.gear.get(text_of(item, "ammoloaded"))
        rounds = None if self.loaded is None else self.loaded.find("weaponbonus")
        self.rounds = Element("weaponbonus") if rounds is None else rounds
        kind = text_of(item, "range") if self.category == "Special Weapons" else self.category
        self.skill = text_of(item, "useskill") or next(name for name, fit in _SKILLS.items() if re.fullmatch(fit, kind))
        spread = _SPREAD.search(text_of(item, "damage"))
        self.falloff = int(spread[1] or 0) * METRES if spread else 0
        """The damage lost for each cell from a blast's centre."""
        self.radius = int(spread[2] or 0) // METRES if spread else 0

    def _of_parts(self, tag: str) -> int:
        return sum(loose_number(part, tag) for part in self.parts)

    def dice(self) -> int:
        """All that its attack adds to Agility."""
        owner, exotic = self.owner, "Exotic" in self.skill
        own = self.category if self.category in ("Flamethrowers", "Laser Weapons") else self.name
        skill = owner.skill(self.skill, own * exotic)
        dice = -owner.attribute("AGI") if exotic and skill is None else owner.dice(skill)
        smartgun = any(name_of(part).startswith("Smartgun System") for part in self.parts)
        if smartgun and skill is not None and self.skill in _SMART and owner.improvements("Smartlink"):
            dice += 2
        special = {self.name, self.category, text_of(self.item, "spec"), text_of(self.item, "spec2")} - {""}
        if skill is not None and not exotic and text_of(skill, "spec") in special:
            dice += 2
        by_rating = {"Rating": 1, "-Rating": -1}
        dice += sum(by_rating.get(text_of(part, "dicepool"), 0) * number(part, "rating") for part in self.parts)
        return dice + self._of_parts("dicepool") + loose_number(self.rounds, "pool")

    def _strength(self) -> int:
        """That of the cyberlimb that holds it, if one does."""
        owner, guid = self.owner, text_of(self.item, "guid")
        for limb in owner.root.iterfind("cyberwares/cyberware") if guid else ():
            if text_of(limb, "limbslot") and guid in (each.text for each in limb.iter("weaponguid")):
                fitted = {name_of(each): number(each, "rating") for each in limb.iterfind("children/cyberware")}
                return fitted.get("Customized Strength", 3) + fitted.get("Enhanced Strength", 0)
        return owner.attribute("STR") + (owner.bonus("ThrowSTR") if self.skill == THROWING else 0)

    def harm(self) -> Harm | None:
        """None if its damage is no number."""
        owner, code = self.owner, _SPREAD.sub("", text_of(self.item, "damage"))
        doubled = "(f)" in code and "(f)" in "".join(self.rounds.itertext())
        rounds = Element("weaponbonus") if doubled else self.rounds
        replaced = text_of(rounds, "damagereplace")
        code = (replaced or code).replace("STR", str(self._strength()))
        marks = code if replaced else text_of(rounds, "damagetype") or code
        if (damage := worked_out(re.sub(r"P or S|[PS]|\([ef]\)", "", code))) is None:
            return None
        stun, bare = "S" in marks and "P" not in marks, self.name.startswith(UNARMED)
        if not replaced:
            kinds = {self.category, self.category.removeprefix("Cyberware "), text_of(self.item, "useskill")} - {""}
            damage += sum(
                number(each, "val") for kind in kinds for each in owner.improvements("WeaponCategoryDV", kind)
            )
            damage += self._of_parts("dvbonus") + loose_number(rounds, "damage")
        if self.name == UNARMED:
            damage += sum(number(each, "val") for each in owner.improvements("UnarmedDV"))
            stun = stun and not owner.improvements("UnarmedDVPhysical")
        damage *= 2 if bare and "Smashing Blow" in self.name else 1
        ap, half = self._piercing(rounds)
        soft = self.loaded is not None and "Gel" in name_of(self.loaded)
        struck = self.melee or self.falloff or self.radius or self.skill in (THROWING, "Archery")
        impact = (
            struck or soft or "(f)" in marks or "(e)" in marks or self.category in ("Flamethrowers", "Laser Weapons")
        )
        meets = "half " * half + ("impact" if impact else "protection")
        return Harm(max(0, damage), stun, ap, meets, "shock" * ("(e)" in marks))

    def _piercing(self, rounds: Element) -> tuple[int, bool]:
        """Our `ap`, and whether it halves the armour."""
        own, replaced = text_of(self.item, "ap"), text_of(rounds, "apreplace")
        if "half" in own or "half" in replaced:
            return 0, True
        if replaced:
            return -loose_number(rounds, "apreplace"), False
        if self.item.find("ap") is None or not re.fullmatch(r"[+-]?[0-9]{0,3}", own):
            self.owner.remark(msg("Guessed AP 0 for the {weapon}, as the file gives none.", weapon=self.name))
            return 0, False
        ap = loose_number(self.item, "ap") + loose_number(rounds, "ap") + self._of_parts("apbonus")
        if self.name == UNARMED or self.category == "Cyberware":
            ap += self.owner.bonus("UnarmedAP")
        return -ap, False

    def burst_size(self, harm: Harm | None) -> int:
        """The cells from its centre that a blast reaches, or 0 if it has none."""
        size = max(1, (harm.damage - 1) // self.falloff) if harm and self.falloff else self.radius
        return min(size, limits.AREA)

    def bands(self) -> list[int]:
        """In cells; none if its kind is unknown."""
        percent = 100 + self._of_parts("rangebonus") + loose_number(self.rounds, "rangebonus")
        times = percent * max(1, loose_number(self.item, "rangemultiply"))
        for kind in (text_of(self.item, "range"), self.category.removeprefix("Cyberware "), self.name, f"{self.name}s"):
            metres = [bands for fit, bands in _BANDS.items() if re.fullmatch(fit, kind)]
            for fit, (attribute, factors) in _BY_MUSCLE.items():
                if re.fullmatch(fit, kind):
                    muscle = self.owner.attribute(attribute) + (self.skill == THROWING) * self.owner.bonus("ThrowRange")
                    metres.append((muscle * factors[0], muscle * factors[1], muscle * factors[2], muscle * factors[3]))
            if metres:
                return [min(limits.NUMBER, max(1, math.ceil(each * times / 100 / METRES))) for each in metres[0]]
        return []

    def magazine(self) -> int:
        """The first that it lists, or 0 if it counts no shots."""
        written = next(filter(None, (text_of(part, "ammoreplace") for part in self.parts)), text_of(self.item, "ammo"))
        shots = int(found[1]) if (found := re.match(r"(?:[0-9]x)?([0-9]{1,3})", written)) else 0
        return max(0, min(limits.NUMBER, shots + math.ceil(shots * self._of_parts("ammobonus") / 100)))

    def firing(self) -> set[str]:
        return {*text_of(self.item, "mode").split("/"), *(text_of(part, "addmode") for part in self.parts)}

    def shots_for(self, tag: str, usual: int) -> int:
        return max(loose_number(each, tag) for each in (self.item, *self.parts)) or usual

    def compensation(self) -> int:
        """For recoil, with its stock out. Of the parts in one group the best counts."""
        groups = dict[int, list[int]]()
        for part in self.parts:
            groups.setdefault(loose_number(part, "rcgroup"), []).append(loose_number(part, "rc"))
        if {"Foregrip", "Sling"} <= set(map(name_of, self.parts)) and 1 in groups:
            groups[1].append(2)
        fitted = sum(max(values) if group else sum(values) for group, values in groups.items())
        return loose_number(self.item, "rc") + loose_number(self.rounds, "rc") + fitted

    def modes(self) -> list[Table]:
        firing, found = self.firing(), list[Table]()
        bursts = {"burst": 3} if firing & {"BF", "FA"} else {}
        if "FA" in firing:
            bursts |= {"long burst": 6, "full burst": self.shots_for("fullburst", 10)}
        for name, shots in bursts.items():
            if shots <= (self.magazine() or shots):
                mode = {"shots": shots, "attack": min(0, self.compensation() - (shots - 1))}
                mode |= {"speed": 2} if name == "full burst" else {}
                found.append({"name": f"narrow {name}", **mode, "damage": shots - 1})
                found.append({"name": f"wide {name}", **mode, "defence": 1 - shots})
        return found
