"""Combat systems. Each implements `engine.systems.Combat`."""
