"""Actions that are no attacks, legendary actions and special traits."""

import re

from engine.content.importing.srd.attacks import find_weapon, striking
from engine.content.importing.srd.kit import Kit, limited, saving
from engine.content.importing.srd.prose import (
    DAMAGE,
    DICE,
    FEET,
    SAVE,
    Table,
    cells,
    dice_of,
    extent,
    gm,
    reach_of,
    sentences,
)
from engine.content.importing.srd.source import Action

LEGENDARY = 3
_OPTION = re.compile(r"^((?:[A-Z][\w-]+ ?){1,3})\. (.+)$", re.M)
_STRIKE = re.compile(r"makes (?:one|an?) (?:attack with its ([\w ]+?)(?: or|\.)|(unarmed strike)|([\w ]+?) attack)")
_HEALING = re.compile(rf"(?:target|\w+) (?:magically )?regains \d+ \(({DICE})\) hit points")
_CHARGE = re.compile(
    rf"If the [\w -]+ moves at least {FEET} straight toward an? \w+ and then hits it with (?:an?|its) (\w+)"
    r"(?: attack)? on the same turn, th\w+ target "
)
_EDGES = {
    r"advantage on (?:an )?attack rolls? against a creature if at least one of": (
        "target.near_enemies > 1 or (distance > 1 and target.near_enemies > 0)"
    ),
    r"advantage on melee attack rolls against any creature that doesn't have all": (
        "melee and target.health < target.max_health"
    ),
}


def add_action(kit: Kit, action: Action, keys: Table | None = None) -> None:
    keys, text = limited(action.usage) | (keys or {}), action.desc
    options = [each for each in _OPTION.finditer(text) if SAVE.search(each[2])]
    if len(options) > 1:
        return _add_options(kit, action, options, keys)
    strike = _STRIKE.search(text[:120])
    used = next((each for each in kit.abilities if text.endswith(f" uses {each['name']}.")), None)
    if strike and (weapon := find_weapon(kit, "".join(strike.groups("")))):
        more = len(sentences(text)) > 1 or " or " in text
        blow = striking([weapon])
        guard = "if target is grappled: " * ("it is grappling" in text)
        kit.ability(action.name, text, keys | blow | {"hit": guard + blow["hit"] + f"; {gm(text)}" * more})
    elif used:
        kit.ability(action.name, text, {key: used[key] for key in used if key not in ("name", "text")} | keys)
    elif (reading := kit.reading(action.name, text, hit=False)).roll:
        kit.ability(action.name, text, keys | reach_of(reading.preamble) | saving(reading), bool(reading.clauses))
    elif healing := _HEALING.search(text):
        hit = f"heal {healing[1].replace(' ', '')}" + f"; {gm(text)}" * (len(sentences(text)) > 1)
        kit.ability(action.name, text, keys | {"range": int("touches" in text), "affects": "allies", "hit": hit})
    else:
        kit.by_hand(action.name, text, keys)


def _add_options(kit: Kit, action: Action, options: list[re.Match[str]], keys: Table) -> None:
    """Such as a dragon's two breaths, which share their recharge."""
    pool, opening = (
        re.sub("[^a-z]+", "_", f"{action.name.lower()} left")[-40:].strip("_"),
        action.desc[: options[0].start()],
    )
    recharge, uses = keys.pop("recharge", None), keys.pop("uses", None)
    if recharge or uses:
        kit.resources[pool] = uses or 1
        keys["spend"] = keys.get("spend", {}) | {pool: 1}
    renewal = {"on": "turn start", "do": f"if {pool} = 0 and 1d6 >= {recharge}: gain {pool} 1"} if recharge else {}
    kit.trait(action.name, opening, renewal)
    for option in options:
        reading = kit.reading(option[1], option[2], hit=False)
        reach = reach_of(reading.preamble)
        reach = reach if "area" in reach else reach_of(opening + reading.preamble)
        if reading.roll:
            kit.ability(option[1], option[2], keys | reach | saving(reading), bool(reading.clauses))
        else:
            kit.by_hand(option[1], option[2], keys)


def add_legendary(kit: Kit, action: Action) -> None:
    cost = re.search(r" ?\(Costs (\d) Actions\)", action.name)
    name = action.name.replace(cost[0], "") if cost else action.name
    taken = any(each["name"] == name for each in (*kit.weapons, *kit.abilities))
    kit.resources["legendary"] = {"start": LEGENDARY, "max": LEGENDARY, "grows": LEGENDARY}
    keys = {"cost": "free", "spend": {"legendary": int(cost[1]) if cost else 1}}
    add_action(kit, Action(name + " (legendary)" * taken, action.desc, usage=action.usage), keys)


def add_special(kit: Kit, action: Action) -> None:
    name, text = action.name, action.desc
    if re.match(r"When the [\w -]+ dies", text) and SAVE.search(text):
        return add_action(kit, action, {"cost": "reaction", "when": "down"})
    if blaze := re.match(rf"As a bonus action,.* sheds bright light in an? {FEET}", text):
        toggle = f"light {extent(blaze[1])} - light"
        return kit.ability(name, text, {"cost": "simple", "range": 0, "hit": toggle})
    if limited(action.usage):
        return kit.by_hand(name, text, limited(action.usage) | {"cost": "free"})
    if _add_charge(kit, action):
        return kit.trait(name, text, {})
    keys = _standing(kit, name, text)
    kit.trait(name, text, keys)
    kit.count(name, bool(keys) and not keys.get("do", "").startswith("gm "), 'gm "' in keys.get("do", ""))


def _add_charge(kit: Kit, action: Action) -> bool:
    """A rider of its weapon, after a long enough walk. Whether that was straight is not asked."""
    charge = _CHARGE.match(action.desc)
    if not (charge and (weapon := find_weapon(kit, charge[2]))):
        return False
    text = "The target " + re.sub(r"^takes an extra", "is dealt", action.desc[charge.end() :])
    reading = kit.reading(action.name, re.sub(r"(\)) damage", rf"\1 {weapon.get('type')} damage", text), hit=True)
    reading.left = [each for each in reading.left if " is dealt " not in each]
    effects = reading.effects(own_save=True, only=f"walked >= {cells(charge[1])}")
    weapon["hit"] = "; ".join(filter(None, (weapon["hit"], *effects)))
    kit.count(action.name, bool(reading.clauses), bool(reading.left))
    return True


def _standing(kit: Kit, name: str, text: str) -> Table:
    for sign, test in _EDGES.items():
        if re.search(sign, text):
            return {"if": test, "attack": "edge"}
    if healing := re.search(r"regains (\d{1,3}) hit points at the start of its turn", text):
        more = len(sentences(text)) > 1
        return {"if": "health < max_health", "on": "turn start", "do": f"heal {healing[1]}" + f"; {gm(text)}" * more}
    if "hits it with a melee attack" in text and not SAVE.search(text) and (blow := DAMAGE.search(text)):
        do = f"target damage {dice_of(blow)} {blow[3]}" + f"; {gm(text)}" * (len(sentences(text)) > 1)
        return {"if": "melee and distance <= 1", "on": "hurt", "do": do}
    if aura := re.match(rf"Any [\w -]+ that starts its turn within {FEET}", text):
        reading = kit.reading(name, text, hit=False)
        reading.left = [each for each in reading.left if not each.startswith(aura[0]) or "humanoid" in aura[0]]
        if reading.clauses:
            keys = {"aura": extent(aura[1]), "affects": "enemies" if "hostile" in aura[0] else "all"}
            return keys | {"on": "turn start", "do": "; ".join(reading.effects(own_save=True))}
    if re.search(r"and then hits it|creature it hits|when it hits|and hits it", text):
        return {"on": "hit", "do": gm(text)}
    if re.search(r"reduces the [\w -]+ to 0 hit points", text):
        return {"on": "down", "do": gm(text)}
    return {"on": "turn start", "do": gm(text)} if re.search(r"(start|end) of (each of )?its turn", text) else {}
