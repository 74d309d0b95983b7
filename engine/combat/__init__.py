"""Combat systems. Each implements `engine.kernel.systems.Combat`."""
