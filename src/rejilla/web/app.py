"""The routes."""

import asyncio
import json
from contextlib import nullcontext

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from rejilla.base.files import MEGABYTE
from rejilla.web.actions import ACTIONS, SLOW, answer
from rejilla.web.assets import assets
from rejilla.web.form import Form
from rejilla.web.gate import Gate
from rejilla.web.searches import Searches
from rejilla.web.workers import Workers

MOST_BYTES = 16 * MEGABYTE
SMALL_BYTES = 50_000  # Larger requests take turns among themselves, which bounds the memory.
SENDING_SECONDS = 300
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def make_app(
    port: int, searches: Searches, workers: Workers, token: str | None = None
) -> Starlette:
    """The application for a server on this port."""
    quick, large = asyncio.Semaphore(4), asyncio.Semaphore(1)

    async def asset(request: Request) -> Response:
        if not (found := assets().get(request.path_params["name"] or "index.html")):
            raise HTTPException(404)
        return Response(found[0], 200, PAGE_HEADERS, found[1])

    async def crack(request: Request) -> Response:
        events = searches.events(await _fields(request))
        return StreamingResponse(events, media_type="application/x-ndjson")

    async def stop(request: Request) -> Response:
        searches.stop(str((await _fields(request)).get("name")))
        return JSONResponse({})

    async def act(request: Request) -> Response:
        if (name := request.path_params["action"]) not in ACTIONS:
            raise HTTPException(404)
        fields = await _fields(request)
        if name not in SLOW:
            async with quick:
                reply = await run_in_threadpool(answer, name, Form(fields))
        else:
            is_large = int(request.headers.get("content-length", MOST_BYTES)) >= SMALL_BYTES
            async with large if is_large else nullcontext():
                reply = await workers.answer(
                    name, fields, request.is_disconnected, is_large=is_large
                )
        return Response(reply, media_type="application/json")

    routes = [
        Route("/api/grille_crack", crack, methods=["POST"]),
        Route("/api/grille_stop", stop, methods=["POST"]),
        Route("/api/{action}", act, methods=["POST"]),
        Route("/{name:path}", asset),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Gate, port=port, token=token)])


async def _fields(request: Request) -> dict[str, object]:
    """The JSON object in a request's body, which is read only as far as the limit."""
    too_large, body = HTTPException(413, "Expected at most 16 MB."), bytearray()
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    try:
        async with asyncio.timeout(SENDING_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > MOST_BYTES:
                    raise too_large
        fields = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect, TimeoutError):
        fields = None
    if not isinstance(fields, dict):
        raise HTTPException(400, "Expected a JSON object.")
    return fields
