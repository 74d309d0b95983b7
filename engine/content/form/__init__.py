"""What the editor's forms show, and the data that they edit."""

from engine.content.form.entries import as_typed, changed, completions, entry_fields, shipped
from engine.content.form.fields import (
    GROUPS,
    Field,
    amount_field,
    figure_fields,
    group_field,
    mode_fields,
    resource_fields,
    rule_fields,
    weapon_fields,
    with_mode,
    written,
)
from engine.content.form.settings import ANY
from engine.content.shipped import in_books
from engine.model.abilities import Ability, Resource, Trait
from engine.model.figure import SIDES, Side
from engine.model.state import Book

__all__ = [
    "ANY",
    "GROUPS",
    "SIDES",
    "Ability",
    "Book",
    "Field",
    "Resource",
    "Side",
    "Trait",
    "amount_field",
    "as_typed",
    "changed",
    "completions",
    "entry_fields",
    "figure_fields",
    "group_field",
    "in_books",
    "mode_fields",
    "resource_fields",
    "rule_fields",
    "shipped",
    "weapon_fields",
    "with_mode",
    "written",
]
