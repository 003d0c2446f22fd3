"""The entry point of `lwn` and of `python -m lwn_tui`."""

import gc
import io
import os
import sys


def main() -> None:
    gc.set_threshold(500_000, 20, 100)  # before the imports: rare collections shorten the start
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    if sys.argv[1:] or "_LWN_COMPLETE" in os.environ:
        from lwn_tui.cli.main import lwn

        lwn(prog_name="lwn", windows_expand_args=False)  # else Windows rewrites %% and $$ in a command
    else:
        _open_the_usual_table()


def _open_the_usual_table() -> None:
    """With nothing to parse, the shell commands need not be imported."""
    from lwn_tui.cli import failures, session
    from lwn_tui.store.home import DEFAULT_TABLE

    try:
        sys.exit(session.open_and_play(DEFAULT_TABLE))
    except KeyboardInterrupt:
        sys.exit("\nAborted!")
    except Exception as error:
        sys.exit(failures.message_for(error))


if __name__ == "__main__":
    main()
