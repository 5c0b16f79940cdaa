"""Connects to a Dask cluster, as an executor like any other."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from oddsmith._errors import OddsmithError

_PATIENCE_SECONDS = 3


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster whose scheduler is at this address, and how many tasks it can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise OddsmithError("--cluster needs Dask. Install Oddsmith with its `cluster` extra.") from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise OddsmithError("--cluster needs the scheduler's address, such as tcp://127.0.0.1:8786.")
    for name in ("distributed", "distributed.client"):  # Each has a level of its own, and would log tracebacks.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise OddsmithError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Check the address, and that it is running."
        ) from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise OddsmithError(f"The Dask cluster at {address} has no workers. Start some with `dask worker`.")
        yield client.get_executor(pure=False), threads
