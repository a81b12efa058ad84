"""Every failure as an HTTP status with the same JSON that a failed file gives elsewhere."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from styleseam.analysis import Failure
from styleseam.errors import InputError, StyleseamError, UsageError
from styleseam.reports.json import render_json


class Refusal(StyleseamError):
    """A request that gets an error for its answer."""

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        *,
        source: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(code, message)
        self.status, self.source, self.headers = status, source, headers

    @classmethod
    def of(cls, error: StyleseamError, source: str | None) -> "Refusal":
        """The status that suits one of the library's errors."""
        status = 400 if isinstance(error, UsageError) else 422 if isinstance(error, InputError) else 500
        return cls(
            413 if error.code in ("too-large", "too-many-words") else status,
            error.code,
            error.message,
            source=source,
        )

    def response(self) -> Response:
        body = render_json(Failure.of(self.source, self))
        return Response(body, self.status, self.headers, "application/json")


async def answer_routing_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code = "wrong-method" if error.status_code == 405 else "not-found"
    message = f"{error.detail}: documents go to POST /v1/detect, and /openapi.json lists the routes"
    return Refusal(error.status_code, code, message, headers=error.headers).response()
