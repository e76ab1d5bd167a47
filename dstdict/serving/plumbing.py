"""What this server and the review page's have in common: a socket, and JSON in and out."""

import json
import socket
from pathlib import Path
from typing import TypeVar

from starlette.responses import Response

from dstdict.errors import InputError
from dstdict.storage.documents import Document
from dstdict.storage.parsing import parse_json
from dstdict.storage.schema import Schema

S = TypeVar("S", bound=Schema)

LOOPBACK = "127.0.0.1"
MAX_TEXT_LENGTH = 10_000  # characters
REQUEST = Path("the request")  # Errors name this where they would name a file.


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family)
    except OSError as error:
        problem = f"port {port} of {host} cannot be used ({error.strerror})"
        raise InputError(problem, "Choose another with --port. 0 takes a free one.") from error
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def parsed(body: bytes, schema: type[S]) -> S:
    return Document(parse_json(body.decode(errors="replace"), REQUEST), REQUEST).validate(schema)


def json_response(text: str, status: int = 200) -> Response:
    return Response(text, status, media_type="application/json")


def error_response(message: str, status: int) -> Response:
    return json_response(json.dumps({"error": message}), status)
