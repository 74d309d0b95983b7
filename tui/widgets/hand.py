"""What the selected figure pays for its actions with."""

from tui.widgets.part import Panel


class Hand(Panel):
    """The hand and the sleeve."""


class Allowance(Panel):
    """Where there are no cards: the columns of points, or the actions of a turn."""
