"""Running jobs on a Dask cluster. None runs here, however small the cluster is."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from dstdict.errors import InputError, missing_extra

log = logging.getLogger(__name__)
T = TypeVar("T")


def on_cluster(address: str, jobs: Sequence[Callable[[], T]], at_once: int | None) -> Iterator[T]:
    """Yield each job's result as it ends."""
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise missing_extra("--scheduler", "dask") from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        remedy = "Give the address that `dask scheduler` prints, as in tcp://HOST:8786."
        raise InputError("no Dask scheduler answers", remedy, address) from error

    def submit(job: Callable[[], T]) -> Any:
        # A job carries its own data, so that it can run again if its worker is lost.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return client.submit(job, pure=False)

    with client:
        if not client.nthreads():
            log.warning("The cluster has no workers yet. Waiting for `dask worker %s`.", address)
        futures = map(submit, jobs)
        running = as_completed([*islice(futures, at_once)], loop=client.loop)
        for future in running:
            running.update([*islice(futures, 1)])
            yield future.result()
