"""Serves the app's files, under a policy that lets nothing else load or run."""

import hashlib
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import APIRouter, HTTPException, Request, Response

from mia.stores.ports import SYSTEM_SPACE, Stores

_FOLDER = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy to make trusted types, the browser refuses every way of turning text into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
def page(request: Request) -> Response:
    connect = " ".join(["connect-src 'self'", *_upload_origins(request.app.state.home.stores)])
    headers = {
        "Content-Security-Policy": "; ".join([*_POLICY, connect]),
        "Referrer-Policy": "no-referrer",
        "Cross-Origin-Opener-Policy": "same-origin",
    }
    return Response(_files()["index.html"].replace("{version}", _version()), 200, headers, "text/html")


@router.get("/app/{version}/{name:path}")
async def file(version: str, name: str) -> Response:
    """An address changes with the files, so a browser asks for each once and never mixes two versions."""
    if version != _version() or name not in _files() or name == "index.html":
        raise HTTPException(404, "The app has no such file. If Mia has been upgraded, reload the page.")
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_files()[name], 200, headers, _TYPES[Path(name).suffix])


@cache
def _files() -> dict[str, str]:
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(_FOLDER).as_posix(): path.read_text("utf-8") for path in paths}
    # The styles go as one, since on AWS each request made side by side may start a function.
    styles = [files.pop(name) for name in list(files) if name.endswith(".css")]
    return files | {"styles.css": "\n".join(styles)}


@cache
def _version() -> str:
    return hashlib.sha256(repr(_files()).encode()).hexdigest()[:12]


def _upload_origins(stores: Stores) -> list[str]:
    """The origin of presigned upload URLs, if the store has them. Signing a URL calls no service."""
    address = stores.blobs(SYSTEM_SPACE).address("origin", 1, upload_size=1)
    return [f"{urlsplit(address).scheme}://{urlsplit(address).netloc}"] if address else []
