"""The HTTP API."""

from fastapi import Depends, FastAPI, Request, Response
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from styleseam.models.folder import Model
from styleseam.version import __version__
from styleseam.web.capacity import Capacity, Limits
from styleseam.web.guard import Guard
from styleseam.web.intake import read_submission
from styleseam.web.openapi import DETECT_REQUEST, DETECT_RESPONSES
from styleseam.web.page import page_routes
from styleseam.web.refusals import answer_routing_error
from styleseam.web.service import answer


def create_app(model: Model, *, hosts: frozenset[str] | None, token: str | None, limits: Limits) -> FastAPI:
    capacity = Capacity(limits)
    app = FastAPI(
        title="styleseam",
        summary="Find where the author changes inside a document.",
        version=__version__,
        # FastAPI's own documentation pages load scripts from another site.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={HTTPException: answer_routing_error},
    )
    app.add_middleware(Guard, hosts=hosts, token=token)
    app.include_router(page_routes(model, capacity, needs_token=token is not None), include_in_schema=False)

    @app.post(
        "/v1/detect",
        operation_id="detect",
        responses=DETECT_RESPONSES,
        openapi_extra=DETECT_REQUEST,
        # This only describes the token. The guard has checked it already.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [],
    )
    async def detect(request: Request) -> Response:
        """Analyse one text or file. Nothing is kept."""
        async with capacity.admit(request) as admitted:
            submission = await read_submission(admitted)
            return await capacity.work(request, lambda: answer(submission, model))

    @app.head("/health", include_in_schema=False)
    @app.get("/health", operation_id="health")
    async def health() -> dict[str, str]:
        """Answers once the model is loaded. It needs no token."""
        return {"status": "ok", "styleseam": __version__, "model": model.manifest.name}

    return app
