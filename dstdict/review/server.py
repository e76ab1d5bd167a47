"""The review page's server. It answers its own page, on this machine, and nothing else."""

import json
import secrets
import socket
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from dstdict.errors import DstdictError, InputError
from dstdict.review.desk import Desk
from dstdict.review.requests import Decision, Download, Subject, Undo
from dstdict.serving.plumbing import LOOPBACK, error_response, json_response, listen, parsed
from dstdict.serving.requests import Question, Sentence
from dstdict.storage.schema import Schema

MAX_REQUEST_BYTES = 8 * 2**20
_USUAL_PORTS = range(20_000, 32_000)  # Systems hand out higher ones for outgoing connections.
_NAMES = (LOOPBACK, "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def serve(desk: Desk, port: int, announce: Callable[[str], None]) -> None:
    """Until interrupted. The token is in the address's fragment, which browsers never send."""
    listening = listen(LOOPBACK, port) if port else _on_a_free_port(desk.store.id)
    token = secrets.token_urlsafe(24)
    config = uvicorn.Config(application(desk, token), log_level="warning", lifespan="off")
    announce(f"http://{LOOPBACK}:{listening.getsockname()[1]}/#{token}")
    uvicorn.Server(config).run([listening])


def _on_a_free_port(file_id: str) -> socket.socket:
    """Prefer the same port for the same file: a browser keeps unsaved decisions by port."""
    with suppress(InputError):
        return listen(LOOPBACK, _USUAL_PORTS[zlib.crc32(file_id.encode()) % len(_USUAL_PORTS)])
    return listen(LOOPBACK, 0)


def application(desk: Desk, token: str) -> Starlette:
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        response = _refusal(request, token) or await answer(request)
        response.headers.update(_HEADERS)
        return response

    route = partial(_route, desk.store.path)
    routes = [
        route("dictionary", desk.everything),
        route("revision", desk.revision),
        route("findings", desk.findings),
        route("decide", desk.decide, Decision),
        route("undo", desk.undo, Undo),
        route("tag", desk.tag, Sentence),
        route("resolve", desk.resolve, Question),
        route("picture", desk.picture, Subject),
        route("download", desk.download, Download),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)])


def _refusal(request: Request, token: str) -> Response | None:
    headers = request.headers
    host, length = headers.get("host", ""), headers.get("content-length", "0")
    # Any port is ours, so that the page works through a tunnel.
    if host.rsplit(":", 1)[0].lower() not in _NAMES:
        return error_response("This server answers only to 127.0.0.1 and localhost.", 403)
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return error_response("This server answers only its own page.", 403)
    is_page = request.method in ("GET", "HEAD") and not request.scope["path"].startswith("/api/")
    given = headers.get("authorization", "").encode()
    if not is_page and not secrets.compare_digest(given, f"Bearer {token}".encode()):
        return error_response("Open the whole address that `dstdict review` printed.", 403)
    if "transfer-encoding" in headers or int(length) > MAX_REQUEST_BYTES:
        return error_response(
            f"A request may have {MAX_REQUEST_BYTES >> 20} MB, with its length.", 413
        )
    return None


def _route(
    file: Path, name: str, answer: Callable[..., Any], schema: type[Schema] | None = None
) -> Route:
    def respond(body: bytes) -> Response:
        try:
            result = answer(parsed(body, schema)) if schema else answer()
        except DstdictError as error:
            # The file may be mended, as when the disk was full. A refused request stays refused.
            again = {"try_again": True} if error.path == file else {}
            return json_response(json.dumps({"error": str(error)} | again), 400)
        return json_response(result if isinstance(result, str) else json.dumps(result))

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(respond, await request.body())

    return Route(f"/api/{name}", endpoint, methods=["POST" if schema else "GET"])
