"""The `lasker` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command with this process's arguments, and exit with its status."""
    # Python's handler could not run before the command ends.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(sys.argv))


if __name__ == "__main__":
    main()
