"""A quick estimate of an encounter's difficulty, worked out in a thread while the GM edits."""

import threading
import time
from collections.abc import Callable

from engine.base.messages import Text, msg
from engine.model import Fight
from engine.tools import simulation

FIGHTS, SHOWN_EVERY = 40, 8
SETTLE_SECONDS, BREATH_SECONDS = 0.6, 0.002
VERDICTS = ((0.9, msg("easy")), (0.55, msg("fair")), (0.3, msg("hard")), (0.0, msg("deadly")))


class Estimate:
    def __init__(self, changed: Callable[[], object]) -> None:
        """`changed` is called from the thread."""
        self._changed = changed
        self.text: Text = ""
        self._fight: Fight | None = None

    def follow(self, fight: Fight | None) -> None:
        """Work on this fight and drop any other. None stops the work."""
        if fight is self._fight:
            return
        self._fight, self.text = fight, ""
        if fight and simulation.has_both_sides(figure for figure in fight.cast if figure.active):
            self.text = msg("estimating…")
            threading.Thread(target=self._work, args=(fight,), daemon=True).start()

    def _work(self, fight: Fight) -> None:
        def policy(now: Fight, stalled: bool) -> simulation.Decision:
            time.sleep(BREATH_SECONDS)
            return simulation.autopilot(now, stalled) if fight is self._fight else None

        time.sleep(SETTLE_SECONDS)
        wins = 0
        for played in range(1, FIGHTS + 1):
            if fight is not self._fight:
                return
            wins += simulation.play_out(fight, f"estimate/{played}", policy).winner == "heroes"
            if played % SHOWN_EVERY == 0 and fight is self._fight:
                verdict = next(word for least, word in VERDICTS if wins / played >= least)
                self.text = msg("{verdict}: heroes win {wins} of {played}", verdict=verdict, wins=wins, played=played)
                self._changed()
