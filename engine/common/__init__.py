"""Rule systems that every rule set has."""
