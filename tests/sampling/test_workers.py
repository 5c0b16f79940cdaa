"""Worker processes."""

import os
import sys
import time

from oddsmith._sampling.workers import processes


def test_a_worker_that_keeps_a_large_recording_is_not_restarted():
    def keep():
        sys.kept = b"x" * 350_000_000
        time.sleep(1.1)  # Loky looks for leaks once a second.

    with processes(1) as pool:
        first = pool.submit(os.getpid).result()
        pool.submit(keep).result()
        assert pool.submit(os.getpid).result() == first
