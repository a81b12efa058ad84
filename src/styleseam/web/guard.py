"""Who may ask, and what no answer or log may give away."""

import ipaddress
import logging
import secrets
import traceback
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from styleseam.web.refusals import Refusal

_ON_EVERY_ANSWER = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Checks a request before any of its body is read, and answers whatever goes wrong with it.

    With `hosts`, the Host header must be one of them or a loopback address, which stops a site that points
    its own name at this machine. With None, any name is taken, and the token alone keeps others out.
    """

    def __init__(self, app: ASGIApp, *, hosts: frozenset[str] | None, token: str | None) -> None:
        self._app, self._hosts, self._token = app, hosts, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _ON_EVERY_ANSWER.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._check_host(headers.get("host", ""))
            if scope["method"] not in ("GET", "HEAD"):
                _check_site(headers)
                self._check_token(headers.get("authorization", ""))
            await self._app(scope, receive, send_guarded)
        except ClientDisconnect:
            await Refusal(400, "bad-request", "the request was cut short").response()(scope, receive, send)
        except Refusal as refusal:
            await refusal.response()(scope, receive, send_guarded)
        except Exception as error:
            # An exception's message may quote the document, so only its kind and place are logged.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            message = f"internal error: {type(error).__name__} in {frame.name}, line {frame.lineno}"
            logging.getLogger("styleseam").error("styleseam: %s of %s", message, frame.filename)
            await Refusal(500, "internal", message).response()(scope, receive, send_guarded)

    def _check_host(self, host: str) -> None:
        if self._hosts is None:
            return
        try:
            name = urlsplit(f"//{host}").hostname or ""
            known = "@" not in host and (name in self._hosts or ipaddress.ip_address(name).is_loopback)
        except ValueError:
            known = False
        if not known:
            raise Refusal(400, "bad-host", "the Host header must name this machine, such as localhost")

    def _check_token(self, authorization: str) -> None:
        scheme, _, given = authorization.partition(" ")
        if self._token and not (
            scheme.lower() == "bearer"
            and secrets.compare_digest(given.strip().encode(), self._token.encode())
        ):
            message = "the access token is missing or wrong; send it as 'Authorization: Bearer TOKEN'"
            raise Refusal(401, "unauthorized", message, headers={"WWW-Authenticate": "Bearer"})


def _check_site(headers: Headers) -> None:
    """A browser says where a request comes from; other programs send neither header."""
    if site := headers.get("sec-fetch-site"):
        own = site in ("same-origin", "none")
    else:
        own = "origin" not in headers or headers["origin"].partition("://")[2] == headers.get("host")
    if not own:
        raise Refusal(403, "cross-site", "a page on another site may not use this server")
