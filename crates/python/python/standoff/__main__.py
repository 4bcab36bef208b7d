"""The `standoff` command."""

import signal
import sys

from standoff import _native


def main() -> int:
    """Run the command line of this process, and give its exit status."""
    # The command hears Ctrl-C itself. Python's handler would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["standoff", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
