"""A3: abilities recharge, under every rule set."""

from engine.kernel.play import Play
from engine.kernel.systems import System
from engine.rules.abilities import supply


class Abilities(System):
    name = "abilities"
    summary = "Spent abilities recharge as a turn starts."

    def turn_begins(self, play: Play, who: str) -> None:
        if (figure := play.figure(who)).used:
            play.then(*(supply.Recharge(who, each) for each in figure.abilities if supply.recharging(figure, each)))
