"""Runs a program until this process's standard input closes, as it does however its parent ends.

It is run as a script, and imports nothing of Oddtable's.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

PARTING_SECONDS = 3


def stop(program: subprocess.Popen[bytes]) -> None:
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(PARTING_SECONDS)
    program.kill()


def main() -> int:
    def stop_when_orphaned() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop(program)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    threading.Thread(target=stop_when_orphaned, daemon=True).start()
    try:
        program.wait()
    except KeyboardInterrupt:
        stop(program)
    return program.wait()


if __name__ == "__main__":
    sys.exit(main())
