"""Dice: where faces come from, ordinary expressions, and the rolls that the rules make."""
