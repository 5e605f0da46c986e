"""The `oddtable` command as it is, which also reports what it has used, until its input ends."""

import os
import sys
import threading
import time

import psutil
from memory import Watch

from oddtable.cli.main import main


def cpu_ms() -> float:
    """Without this thread, and with workers and picture readers, whose clocks tick 100 times a second."""
    running = sum(sum(one.cpu_times()[:2]) for one in psutil.Process().children())
    ended = os.times().children_user + os.times().children_system
    return 1000 * (time.process_time() - time.thread_time() + running + ended)


def report() -> None:
    watch = None
    for asked in map(str.strip, sys.stdin):
        if asked == "watch":
            watch = Watch()
        print("used:", watch.stop() if asked == "mb" else cpu_ms(), flush=True)
    os._exit(0)


if __name__ == "__main__":  # The workers import this file too.
    threading.Thread(target=report, daemon=True).start()
    main()
