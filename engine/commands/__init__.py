"""The command language: the table's own commands, and those that every rule set has.

A command joins the language by being defined, and a rule system's own come in with the system.
"""

from engine.commands import filing, piloting, seating, talk
from engine.content import editing
from engine.rules.commands import answers, attack, campaign, deeds, flow, ground, movement, overrides, visibility

MODULES = (
    *(movement, attack, deeds, answers),  # a figure's
    *(flow, overrides, visibility, campaign),  # the GM's
    *(ground, editing, filing),  # the editor's
    *(talk, seating, piloting),  # the table's
)
