"""Lets `python -m lwn_tui` stand for `lwn`."""

from lwn_tui.cli.main import main

if __name__ == "__main__":
    main()
