"""Why the autopilot makes a move. The log keeps the reason, and puts it after the figure's name."""

from engine.base.messages import Phrase

WAITED = Phrase("auto.waited", "has waited long enough")
SAFEST_DEFENCE = Phrase("auto.safest_defence", "picks the safest defence")
CHANCE = Phrase("auto.chance", "takes the chance")
TIRED = Phrase("auto.tired", "is tired")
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
