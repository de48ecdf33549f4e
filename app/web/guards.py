"""Admit only the team, and keep other web pages from acting through a member's browser."""

from urllib.parse import urlsplit

from flask import Response, abort, g, request

from genus.workbench.team import Team

LOOPBACK = ("localhost", "127.0.0.1")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refuse_strangers(team: Team) -> None:
    """Sets `g.person`. The page's own files hold no data, and anyone may have them."""
    # A page whose own name was pointed at 127.0.0.1 still sends that name.
    if urlsplit(f"//{request.host}").hostname not in LOOPBACK:
        abort(403, "Open this page as localhost or 127.0.0.1.")
    if not request.path.startswith("/api/"):
        return
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    # A browser always names the page behind a POST, and no page can forge that.
    if is_foreign or (request.method == "POST" and request.origin != f"http://{request.host}"):
        abort(403, "Only Genus's own page may ask this.")
    # Not a cookie: a browser would share it between tabs, and send it to every other port of this host.
    g.person = team.holder_of(request.headers.get("Authorization", "").removeprefix("Bearer "))
    if not g.person:
        abort(401, "Open this page through your own link. `genus team add NAME` prints it.")


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
