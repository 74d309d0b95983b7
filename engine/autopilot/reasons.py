"""Why the autopilot makes a move. The log keeps the reason, and puts it after the figure's name."""

from engine.autopilot.worth import Gain
from engine.base.messages import Phrase

WAITED = Phrase("auto.waited", "has waited long enough")
SAFEST_DEFENCE = Phrase("auto.safest_defence", "picks the safest defence")
CHANCE = Phrase("auto.chance", "takes the chance")
TIRED = Phrase("auto.tired", "is tired")
WINDED = Phrase("auto.winded", "is too hurt to strike, and rests")
GIVES_UP = Phrase("auto.gives_up", "is too hurt to fight on, and yields")
GETS_UP = Phrase("auto.gets_up", "gets back up")
CLOSES_IN = Phrase("auto.closes_in", "closes in")
OUT_OF_CONTACT = Phrase("auto.out_of_contact", "steps out of contact")
TAKES_COVER = Phrase("auto.takes_cover", "takes cover")
BETTER_SHOT = Phrase("auto.better_shot", "finds a better shot")
HASTES = Phrase("auto.hastes", "hastes, as it pays")
BEST_ODDS = Phrase("auto.best_odds", "has the best odds here")
WAY_THROUGH = Phrase("auto.way_through", "needs a way through")
STOPS_SHORT = Phrase("auto.stops_short", "stops short of a charge")
BACKS_AWAY = Phrase("auto.backs_away", "backs away from a charge")
RUNS_IN = Phrase("auto.runs_in", "runs in")
EXPLORES = Phrase("auto.explores", "explores")
SHEDS_TOKENS = Phrase("auto.sheds_tokens", "passes to shed tokens")
RELOADS = Phrase("auto.reloads", "is short of shots")
BRACES = Phrase("auto.braces", "braces")
BETTER_PLACE = Phrase("auto.better_place", "finds a better place to fight from")
OTHER_ENEMY = Phrase("auto.other_enemy", "turns to another enemy")
TO_A_FRIEND = Phrase("auto.to_a_friend", "goes to help a friend")
BETTER_GROUND = Phrase("auto.better_ground", "makes for safer ground")
BEST_CELL = Phrase("auto.best_cell", "picks the cell that suits its side")
GAINS: dict[Gain, Phrase] = {
    "harm": Phrase("auto.gain.harm", "finds this attack worth the most"),
    "heal": Phrase("auto.gain.heal", "heals where it is needed"),
    "shield": Phrase("auto.gain.shield", "wards off harm"),
    "bless": Phrase("auto.gain.bless", "strengthens its side"),
    "curse": Phrase("auto.gain.curse", "weakens the enemy"),
    "cure": Phrase("auto.gain.cure", "does better with that condition gone"),
    "force": Phrase("auto.gain.force", "gains by moving someone"),
    "step": Phrase("auto.gain.step", "gains by a step"),
    "zone": Phrase("auto.gain.zone", "turns the ground to its advantage"),
    "summon": Phrase("auto.gain.summon", "calls for help"),
    "supply": Phrase("auto.gain.supply", "expects to gain by it"),
}
"""For an ability, by what it gains most."""
