"""Fights within the limits that ask for much work, each with what a GM does there."""

from typing import NamedTuple

from engine.grid.cells import Cell, cell_name


class Case(NamedTuple):
    encounter: str
    lines: tuple[str, ...]
    keys: str = ""
    """Pressed at the GM's screen, after the lines."""


def _ground(side: int, rules: str, fog: bool = False, wall: int = -1) -> str:
    row = "".join("#" if x == wall else "." for x in range(side))
    return f'[rules]\n{rules}\n[map]\nfog = {str(fog).lower()}\ngrid = """\n' + f"{row}\n" * side + '"""\n'


def _figure(name: str, at: Cell, keys: str = "") -> str:
    side = "heroes" if name.startswith("Ann") else "foes"
    return f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{cell_name(at)}"\n{keys}\n'


def horde(combat: str = "target", minions: int = 60) -> str:
    """Ann has a burst that catches them all, and they are one squad."""
    burst = "area = { shape = 'burst', size = 8 }"
    ability = f"abilities = [{{ name = 'Blast', range = 30, {burst}, hit = 'damage 3d6' }}]"
    text = _ground(30, f'preset = "plain"\ncombat = "{combat}"')
    text += _figure("Ann", (1, 1), f"stats = {{ initiative = 99 }}\n{ability}")
    return text + "".join(
        _figure(f"Rat {n}", (15 + n % 10, 15 + n // 10), 'squad = "Rats"\nminion = true') for n in range(minions)
    )


def cases() -> dict[str, Case]:
    tempo, first = 'preset = "tempo"', "stats = { initiative = 30, walk = %d }\nweapons = [%s]"
    arms = "{ name = 'bow', range = 90 }, { name = 'axe' }, { name = 'knife' }"
    giants = _ground(60, tempo, wall=20) + _figure("Ann", (1, 1), f"size = 10\n{first % (6, arms)}")
    for n in range(6):
        at = 22 + 12 * (n % 3), 1 + 12 * (n // 3)
        giants += _figure(f"Giant {n}", at, "size = 10\nweapons = [{ name = 'rock', range = 90 }]")
    party = "".join(_figure(f"Ann {n}", (10 + 30 * n, 10 + 40 * n)) for n in range(4))
    dice = _ground(10, 'preset = "plain"') + _figure("Orc", (2, 1))
    dice += _figure("Ann", (1, 1), first % (6, "{ name = 'maul', damage = '40d6!kh20' }"))
    walker = _figure("Ann", (1, 1), first % (999, arms)) + _figure("Orc", (290, 290))
    return {
        "giants": Case(giants, ("start",), "a"),
        "walk": Case(_ground(300, tempo) + walker, ("start",), "m"),
        "paint": Case(_ground(300, tempo, fog=True) + party, ("paint wall brush EA100", "paint wall brush EC100")),
        "odds": Case(dice, ("start", "preview attack Orc"), "a"),
        "minions": Case(horde(), ("start", "preview use Blast at T18")),
        "rolls": Case(dice, ("roll 1000d6",) * 100),
    }
