"""Turn orders. Each implements `engine.systems.Order`."""
