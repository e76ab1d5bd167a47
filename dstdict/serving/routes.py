"""The routes, and what every request passes first: the token and the limit on its size."""

import base64
import json
import os
import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from dstdict.errors import InputError
from dstdict.matching.matcher import tagged
from dstdict.serving import duckling, openapi
from dstdict.serving.live import LiveDictionary
from dstdict.serving.misses import note_if_missed
from dstdict.serving.plumbing import error_response, json_response, parsed
from dstdict.serving.requests import Question, Sentence
from dstdict.serving.settings import TOKEN_VARIABLE, ServeSettings

MAX_REQUEST_BYTES = 256 * 2**10  # The longest text fits, even with every letter escaped.


def application(settings: ServeSettings, live: LiveDictionary | None = None) -> Starlette:
    live = live or LiveDictionary(settings)

    def tag(body: bytes) -> Any:
        return tagged(live.current().matcher, parsed(body, Sentence).text)

    def resolve(body: bytes) -> Any:
        asked = parsed(body, Question)
        found = live.current().resolver.resolve(asked.slot, asked.text, asked.options)
        if settings.misses:
            note_if_missed(found, settings.misses)
        return asdict(found)

    def health(_: bytes) -> Any:
        return {"status": "stale" if live.is_stale() else "ok"}

    token = settings.token
    routes = [
        _route("POST", "/tag", tag, token),
        _route("POST", "/resolve", resolve, token),
        _route("POST", "/parse", lambda body: duckling.parse(live.current(), body), token),
        # These two say nothing of the dictionary, and a load balancer's probe has no token.
        _route("GET", "/health", health),
        _route("GET", "/openapi.json", lambda _: openapi.description(bool(token))),
    ]
    known = ", ".join(f"{min(route.methods or ())} {route.path}" for route in routes)

    def refuse(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        is_lost = error.status_code in (404, 405)
        message = f"{error.detail}. This server has {known}." if is_lost else error.detail
        response = error_response(message, error.status_code)
        response.headers.update(error.headers or {})
        return response

    return Starlette(routes=routes, exception_handlers={HTTPException: refuse})


def _route(method: str, path: str, answer: Callable[[bytes], Any], token: str = "") -> Route:
    turns = CapacityLimiter(os.cpu_count() or 1)  # More threads than cores only slow each other.

    async def endpoint(request: Request) -> Response:
        if token and not secrets.compare_digest(_token_of(request), token.encode()):
            message = f"Send the server's {TOKEN_VARIABLE} as `Authorization: Bearer TOKEN`."
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        try:
            found = await to_thread.run_sync(answer, await _body(request), limiter=turns)
            return json_response(json.dumps(found))
        except InputError as error:
            raise HTTPException(400, str(error)) from error
        except ClientDisconnect as error:
            raise HTTPException(400, "The request was cut short.") from error

    return Route(path, endpoint, methods=[method])


def _token_of(request: Request) -> bytes:
    """Rasa cannot send a bearer token, so it also counts as the password in `http://:TOKEN@host`."""
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    try:
        if scheme.lower() == "basic":
            return base64.b64decode(given).partition(b":")[2]
    except ValueError:
        return b""
    return given.strip().encode("latin-1") if scheme.lower() == "bearer" else b""


async def _body(request: Request) -> bytes:
    """Count the bytes as they arrive, because a chunked request declares no length."""
    too_large = HTTPException(413, f"A request may have {MAX_REQUEST_BYTES >> 10} KB.")
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        raise too_large
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_REQUEST_BYTES:
            raise too_large
    return body
