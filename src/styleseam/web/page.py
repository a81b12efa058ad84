"""The web page and the routes that only it uses. They are no part of the API, and may change."""

import io
import re
import zipfile
from dataclasses import asdict, replace
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Template
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from styleseam.models.folder import Model
from styleseam.readers import EXTENSIONS
from styleseam.reports import wording
from styleseam.reports.html import render_html, report_style
from styleseam.reports.index import IndexRow, render_index, summary
from styleseam.reports.markup import policy_hash
from styleseam.web.capacity import Capacity
from styleseam.web.intake import Submission, checked, read_json, read_submission
from styleseam.web.service import analyse

STATIC = Path(__file__).parent / "static"

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_LONGEST_NAME = 60


class Report(BaseModel):
    """What the page holds for one document, and sends back, since the server keeps nothing."""

    row: IndexRow
    html: str | None = None


class Reports(BaseModel):
    reports: list[Report]


def page_routes(model: Model, capacity: Capacity, *, needs_token: bool) -> APIRouter:
    router = APIRouter()
    files = {path.name: path for path in STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
    page = Template((STATIC / "page.html").read_text(encoding="utf-8"), autoescape=True).render(
        style=report_style(),
        extensions=sorted(EXTENSIONS),
        max_bytes=capacity.limits.file_bytes,
        needs_token=needs_token,
        calibrated=model.manifest.calibration is not None,
        wording=wording,
    )
    policy = (
        f"default-src 'none'; script-src 'self'; style-src 'self' {policy_hash(report_style())}; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )

    @router.api_route("/", methods=["GET", "HEAD"])
    async def show_page() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": policy})

    @router.get("/static/{name}")
    def static_file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name].read_bytes(), media_type=_MEDIA_TYPES[files[name].suffix])

    @router.post("/page/report")
    async def report(request: Request) -> Response:
        async with capacity.admit(request) as admitted:
            submission = await read_submission(admitted)
            return await capacity.work(request, lambda: _report(submission, model))

    @router.post("/page/summary")
    async def summarise(request: Request) -> Response:
        async with capacity.admit(request) as admitted:
            held = checked(Reports, await read_json(admitted))
            return JSONResponse(summary([report.row for report in held.reports]))

    @router.post("/page/archive")
    async def archive(request: Request) -> Response:
        async with capacity.admit(request) as admitted:
            held = checked(Reports, await read_json(admitted))
            return await capacity.work(request, lambda: _archive(held.reports))

    return router


def _report(submission: Submission, model: Model) -> Response:
    analysis = analyse(submission, model)
    return JSONResponse({"row": asdict(IndexRow.of(analysis, None)), "html": render_html(analysis)})


def _archive(reports: list[Report]) -> Response:
    """A zip of the reports and their index. Names are numbered and plain, so that any system unpacks them."""
    output, rows = io.BytesIO(), []
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, report in enumerate(reports, 1):
            name = re.sub(r"\W+", "-", report.row.source)[-_LONGEST_NAME:].strip("-")
            href = f"reports/{number:03}-{name}.html"
            rows.append(replace(report.row, href=href if report.html else None))
            if report.html:
                archive.writestr(href, report.html)
        archive.writestr("index.html", render_index(rows))
    return Response(output.getvalue(), media_type="application/zip")
