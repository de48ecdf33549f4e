"""Keep other web pages from reading the taxonomy or deciding anything through the user's browser."""

from urllib.parse import urlsplit

from flask import Response, abort, request

LOOPBACK = ("localhost", "127.0.0.1")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refuse_strangers() -> None:
    # A page whose own name was pointed at 127.0.0.1 still sends that name.
    if urlsplit(f"//{request.host}").hostname not in LOOPBACK:
        abort(403, "Open this page as localhost or 127.0.0.1.")
    if not request.path.startswith("/api/"):
        return
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    # A browser always names the page behind a POST, and no page can forge that.
    if is_foreign or (request.method == "POST" and request.origin != f"http://{request.host}"):
        abort(403, "Only Genus's own page may ask this.")


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
