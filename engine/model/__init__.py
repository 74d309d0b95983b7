"""The frozen data of a fight, and questions about it."""
