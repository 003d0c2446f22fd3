"""The entry point of `lwn` and of `python -m lwn_tui`."""

import gc


def main() -> None:
    gc.set_threshold(500_000, 20, 100)  # before the imports: rare collections shorten the start
    from lwn_tui.cli.main import run

    run()


if __name__ == "__main__":
    main()
