"""What stands for a zone, an aura and the end of a push, on the map and in its legend."""

ZONE, AURA, SHOVED = "▒", "○", "◆"
