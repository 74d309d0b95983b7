"""Section E: what names mean in a formula, and each effect, written once for every rule set."""
