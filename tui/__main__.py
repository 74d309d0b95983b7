import gc


def main() -> None:
    # Importing makes many objects and no garbage, so collecting as it goes only slows the start.
    gc.set_threshold(100_000, 20, 100)
    from tui import cli

    gc.freeze()
    cli.main()


if __name__ == "__main__":
    main()
