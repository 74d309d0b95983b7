"""Turn orders. Each implements `engine.kernel.systems.Order`."""
