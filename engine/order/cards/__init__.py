"""Card initiative (section C)."""
