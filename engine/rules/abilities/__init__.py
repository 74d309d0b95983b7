"""Abilities (section A): what they cost, whom they reach, their contests, and what follows from each outcome."""
