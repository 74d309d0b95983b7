"""Traits and reactions (section K, A8), under every rule set."""
