"""Why the autopilot makes a move. The log keeps the reason, and fills in the figure."""

from engine.autopilot.worth import Gain
from engine.base.messages import Phrase

WAITED = Phrase("auto.waited", "{who} has waited long enough")
SAFEST_DEFENCE = Phrase("auto.safest_defence", "{who} picks the safest defence")
CHANCE = Phrase("auto.chance", "{who} takes the chance")
TIRED = Phrase("auto.tired", "{who} is tired")
WINDED = Phrase("auto.winded", "{who} is too hurt to strike, and rests")
GIVES_UP = Phrase("auto.gives_up", "{who} is too hurt to fight on, and yields")
GETS_UP = Phrase("auto.gets_up", "{who} gets back up")
CLOSES_IN = Phrase("auto.closes_in", "{who} closes in")
OUT_OF_CONTACT = Phrase("auto.out_of_contact", "{who} steps out of contact")
TAKES_COVER = Phrase("auto.takes_cover", "{who} takes cover")
BETTER_SHOT = Phrase("auto.better_shot", "{who} finds a better shot")
HASTES = Phrase("auto.hastes", "{who} hastes, as it pays")
BEST_ODDS = Phrase("auto.best_odds", "{who} has the best odds here")
WAY_THROUGH = Phrase("auto.way_through", "{who} needs a way through")
STOPS_SHORT = Phrase("auto.stops_short", "{who} stops short of a charge")
BACKS_AWAY = Phrase("auto.backs_away", "{who} backs away from a charge")
RUNS_IN = Phrase("auto.runs_in", "{who} runs in")
EXPLORES = Phrase("auto.explores", "{who} explores")
SHEDS_TOKENS = Phrase("auto.sheds_tokens", "{who} passes to shed tokens")
RELOADS = Phrase("auto.reloads", "{who} is short of shots")
BRACES = Phrase("auto.braces", "{who} braces")
BETTER_PLACE = Phrase("auto.better_place", "{who} finds a better place to fight from")
OTHER_ENEMY = Phrase("auto.other_enemy", "{who} turns to another enemy")
TO_A_FRIEND = Phrase("auto.to_a_friend", "{who} goes to help a friend")
BETTER_GROUND = Phrase("auto.better_ground", "{who} makes for safer ground")
HIGH_GROUND = Phrase("auto.high_ground", "{who} takes the high ground")
OFF_THE_EDGE = Phrase("auto.off_the_edge", "{who} keeps away from the edge")
INTO_SHADOW = Phrase("auto.into_shadow", "{who} keeps out of the light")
FLIES_TO_STRIKE = Phrase("auto.flies_to_strike", "{who} finds a better height to strike from")
FLIES_ON = Phrase("auto.flies_on", "{who} has a shorter way at another height")
BEST_CELL = Phrase("auto.best_cell", "{who} picks the cell that suits its side")
GAINS: dict[Gain, Phrase] = {
    "harm": Phrase("auto.gain.harm", "{who} finds this attack worth the most"),
    "heal": Phrase("auto.gain.heal", "{who} heals where it is needed"),
    "shield": Phrase("auto.gain.shield", "{who} wards off harm"),
    "bless": Phrase("auto.gain.bless", "{who} strengthens its side"),
    "curse": Phrase("auto.gain.curse", "{who} weakens the enemy"),
    "cure": Phrase("auto.gain.cure", "{who} does better with that condition gone"),
    "force": Phrase("auto.gain.force", "{who} gains by moving someone"),
    "step": Phrase("auto.gain.step", "{who} gains by a step"),
    "zone": Phrase("auto.gain.zone", "{who} turns the ground to its advantage"),
    "light": Phrase("auto.gain.light", "{who} puts the enemy in the light"),
    "summon": Phrase("auto.gain.summon", "{who} calls for help"),
    "supply": Phrase("auto.gain.supply", "{who} expects to gain by it"),
}
"""For an ability, by what it gains most."""
