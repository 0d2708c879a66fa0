"""JSON-RPC 2.0, one message on a line: requests, responses and errors."""

from __future__ import annotations

import json
import math
from enum import IntEnum
from typing import Any, NamedTuple, NoReturn, TypeAlias

from polyblok._base.errors import PolyblokError, brief
from polyblok._base.nesting import ShallowDecoder
from polyblok._base.printable import describe
from polyblok.kit.data import Refusal

VERSION = "2.0"

Id: TypeAlias = str | int | float | None
Message: TypeAlias = dict[str, Any]


class Code(IntEnum):
    """The negative codes are the standard's."""

    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    REFUSED = 1
    NOT_ALLOWED = 2
    LIMIT = 3


class RequestError(PolyblokError):
    """Becomes the `error` of a response."""

    def __init__(self, code: Code, message: str, refusal: Refusal | None = None) -> None:
        super().__init__(message)
        self.code, self.refusal = code, refusal


class Request(NamedTuple):
    method: str
    params: Message | list[object]
    id: Id
    is_notification: bool


def encode(message: object) -> str:
    """Return a message as one line of ASCII, without its end."""
    return json.dumps(message, separators=(",", ":"), allow_nan=False)


def decode(line: bytes) -> object:
    """Return the value on a line of UTF-8."""

    def refuse(word: str) -> NoReturn:
        raise ValueError(f"{word} is not a valid JSON number")

    try:
        return json.loads(line.decode().removeprefix("\ufeff"), cls=ShallowDecoder, parse_constant=refuse)
    except ValueError as error:
        raise RequestError(Code.PARSE_ERROR, f"the line is not JSON: {error}") from None
    except RecursionError:
        raise RequestError(Code.PARSE_ERROR, "the line is nested too deeply") from None


def id_of(message: object) -> Id:
    """Return the id that a response must have, which is None unless the message has a valid one."""
    value = message.get("id") if isinstance(message, dict) else None
    is_number = type(value) is int or (type(value) is float and math.isfinite(value))
    return value if is_number or isinstance(value, str) else None


def read_request(message: object) -> Request:
    if not isinstance(message, dict):
        fault = f"a request is an object, not {brief(message)}"
    elif message.get("jsonrpc") != VERSION:
        fault = f'a request needs "jsonrpc": "{VERSION}"'
    elif not isinstance(message.get("method"), str):
        fault = 'a request needs a "method" that is a string'
    elif not isinstance(params := message.get("params", {}), dict | list):
        fault = f'"params" must be an object, not {brief(params)}'
    elif id_of(message) is not message.get("id"):
        fault = f'"id" must be a string, a number or null, not {brief(message["id"])}'
    else:
        return Request(message["method"], params, id_of(message), "id" not in message)
    raise RequestError(Code.INVALID_REQUEST, fault)


def success(id: Id, result: object) -> Message:
    return {"jsonrpc": VERSION, "id": id, "result": result}


def failure(id: Id, error: Exception) -> Message:
    """Whatever else the library refuses is a wrong parameter, and any other error is a fault of ours."""
    if not isinstance(error, RequestError):
        code = Code.INVALID_PARAMS if isinstance(error, PolyblokError) else Code.INTERNAL_ERROR
        error = RequestError(code, describe(error))
    data = {} if error.refusal is None else {"data": error.refusal}
    return {"jsonrpc": VERSION, "id": id, "error": {"code": int(error.code), "message": str(error), **data}}
