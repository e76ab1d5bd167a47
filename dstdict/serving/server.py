"""Starting the server, in this process or in several."""

import logging
import os
from collections.abc import Callable
from functools import partial
from ipaddress import ip_address

import uvicorn
from threadpoolctl import threadpool_limits
from uvicorn.supervisors import Multiprocess

from dstdict.serving.live import LiveDictionary
from dstdict.serving.misses import check_misses_file
from dstdict.serving.plumbing import listen
from dstdict.serving.routes import application
from dstdict.serving.settings import TOKEN_VARIABLE, ServeSettings

log = logging.getLogger(__name__)


def serve(
    settings: ServeSettings, host: str, port: int, workers: int, announce: Callable[[str], None]
) -> None:
    """Serve until interrupted. The address is announced once the dictionary has loaded."""
    if settings.misses:
        check_misses_file(settings.misses)
    # Requests run side by side, so threads within one of them would only compete for the cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    threadpool_limits(1, "blas")
    live = LiveDictionary(settings)  # With several workers, this only checks the file.
    listening = listen(host, port)
    address, port = listening.getsockname()[:2]
    if not ip_address(address).is_loopback and not settings.token:
        log.warning(
            "Anyone who can reach %s can use this server. Set %s to ask for a token.",
            host,
            TOKEN_VARIABLE,
        )
    make = partial(application, settings, live if workers == 1 else None)
    config = uvicorn.Config(
        make, factory=True, workers=workers, log_level="warning", lifespan="off"
    )
    announce(f"http://{f'[{host}]' if ':' in host else host}:{port}")
    if workers == 1:
        uvicorn.Server(config).run([listening])
    else:
        Multiprocess(config, [listening]).run()
