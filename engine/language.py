"""The modules of the commands that every rule set has. A rule system's own come in with the system."""

from engine.commands import (
    answers,
    attack,
    campaign,
    deeds,
    filing,
    flow,
    ground,
    movement,
    outfitting,
    overrides,
    piloting,
    seating,
    talk,
    unveiling,
)

MODULES = (
    *(movement, attack, deeds, answers),  # a figure's
    *(flow, overrides, unveiling, campaign),  # the GM's
    *(ground, outfitting, filing),  # the editor's
    *(talk, seating, piloting),  # the table's
)
