"""The `standoff` command."""

import glob
import os
import signal
import sys

from standoff import _native


def main() -> int:
    """Run the command line of this process, and give its exit status."""
    # The command hears Ctrl-C itself. Python's handler would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    words = sys.argv[1:]
    if os.name == "nt":  # The shells of Windows leave wildcards to the program.
        words = [name for word in words for name in sorted(glob.glob(word)) or [word]]
    return _native.run_command(["standoff", *words])


if __name__ == "__main__":
    sys.exit(main())
