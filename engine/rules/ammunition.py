"""A weapon's shots and its modes (A9)."""

from msgspec.structs import replace

from engine.base.messages import Message, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import pick, quoted
from engine.kernel.play import Play
from engine.kernel.words import WORDS, Given, Word
from engine.model.abilities import Mode
from engine.model.actions import Attack
from engine.model.figure import Figure, Weapon


def shots_left(figure: Figure, weapon: Weapon) -> int:
    return max(0, (weapon.ammo or 0) - figure.fired.get(weapon.name, 0))


def shots_needed(mode: Mode | None) -> int:
    return mode.shots if mode else 1


def can_fire(figure: Figure, weapon: Weapon, mode: Mode | None = None) -> bool:
    return weapon.ammo is None or shots_left(figure, weapon) >= shots_needed(mode)


def shortage(figure: Figure, weapon: Weapon, mode: Mode | None = None) -> Message | None:
    """Why the weapon can't fire so, or None if it can."""
    if can_fire(figure, weapon, mode):
        return None
    left, needed = shots_left(figure, weapon), shots_needed(mode)
    facts = {"weapon": weapon.name, "word": quoted(weapon.name), "mode": mode.name if mode else ""}
    if not left:
        return msg("The {weapon} is empty. `reload {word}` fills it.", **facts)
    return msgs(
        "The {weapon} has {count} shot left, and {mode} takes {needed}. `reload {word}`, or choose another mode.",
        "The {weapon} has {count} shots left, and {mode} takes {needed}. `reload {word}`, or choose another mode.",
        left,
        needed=needed,
        **facts,
    )


def require(play: Play, attack: Attack) -> None:
    if attack.weapon.ammo and (problem := shortage(play.figure(attack.who), attack.weapon, attack.mode)):
        raise Refusal(problem)


def fire(play: Play, attack: Attack) -> None:
    """Use up the shots of one action, however many targets it has."""
    if (weapon := attack.weapon).ammo:
        fired = play.figure(attack.who).fired
        play.change(attack.who, fired={**fired, weapon.name: fired.get(weapon.name, 0) + shots_needed(attack.mode)})


def mode_of(weapon: Weapon, name: str) -> Mode | None:
    """None for the ordinary way to attack."""
    return next((mode for mode in weapon.modes if mode.name == name), None) if name else None


def with_mode(weapons: tuple[Weapon, ...], name: str) -> tuple[Weapon, ...]:
    """Those that have the mode, if one is named."""
    if not name:
        return weapons
    if found := tuple(weapon for weapon in weapons if mode_of(weapon, name)):
        return found
    raise Refusal("There is no mode '{mode}' for that weapon. Leave out `mode`, or name another weapon.", mode=name)


def as_priced(weapon: Weapon, mode: Mode | None) -> Weapon:
    """The weapon as a turn order sees it. A mode's own speed sets aside any other price that the weapon has."""
    if not mode or mode.speed in (None, weapon.speed):
        return weapon
    prices = {key for reading in weapon.readings for key in reading.prices()}
    keys = {key: value for key, value in weapon.keys.items() if key not in prices}
    return replace(weapon, speed=mode.speed or 1, heft=None, keys=keys)


def _mode_names(play: Play, given: Given) -> list[str]:
    weapons = [each for each in play.figure(given["who"]).weapons if given.get("weapon") in (None, "", each.name)]
    return list(dict.fromkeys(mode.name for weapon in weapons for mode in weapon.modes))


def _mode_name(word: str, play: Play, given: Given) -> str:
    if names := _mode_names(play, given):
        return pick(word, names, msg("mode"))
    raise Refusal("That weapon has no modes. Leave out `mode`, or name another weapon.")


WORDS["MODE"] = Word(msg("mode"), _mode_names, _mode_name, one=msg("a mode"))
