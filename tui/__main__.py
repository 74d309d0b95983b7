import gc

from tui.slim import OF_THE_PROGRAM, postponing


def main() -> None:
    # Importing makes many objects and no garbage, so collecting as it goes only slows the start.
    gc.set_threshold(100_000, 20, 100)
    with postponing(OF_THE_PROGRAM):
        import click, msgspec, platformdirs  # noqa: E401, F401, I001
    from tui import cli

    gc.freeze()
    cli.main()


if __name__ == "__main__":
    main()
