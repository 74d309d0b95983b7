"""Encounters, bestiaries and imports: what a GM writes and brings."""
