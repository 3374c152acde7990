"""Gets a link to this user's browser without showing it to the computer's other users.

On Linux anyone can read a program's arguments, so the browser is started on a loopback address that
redirects only this user. A file with the link would be simpler, but Ubuntu's browsers cannot read
hidden or temporary folders. macOS and Windows keep the link private by themselves.
"""

import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import urldefrag


@contextmanager
def private_address(link: str) -> Iterator[str]:
    """An address for the browser that leads to `link`. Leaving waits until it has been followed."""
    if sys.platform != "linux":
        yield link
        return
    with _Redirector(link) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
            server.followed.wait()
        finally:
            server.shutdown()


class _Redirector(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, link: str) -> None:
        super().__init__(("127.0.0.1", 0), _Redirect)
        self.link = link
        self.followed = threading.Event()


class _Redirect(BaseHTTPRequestHandler):
    """Sends this user to the link, and anyone else to the link without the secret after its `#`."""

    server: _Redirector

    def do_GET(self) -> None:
        link, is_ours = self.server.link, _is_from_this_user(self.connection)
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", link if is_ours else urldefrag(link).url)
        self.end_headers()
        if is_ours:
            self.server.followed.set()

    def log_message(self, *_: object) -> None:
        """Print nothing, since the window is the host's."""


def _is_from_this_user(connection: socket.socket) -> bool:
    """Whether the kernel's table of sockets gives this user as the owner of the other end."""
    ends = [
        f"{int.from_bytes(socket.inet_aton(host), sys.byteorder):08X}:{port:04X}"
        for host, port in (connection.getpeername(), connection.getsockname())
    ]
    try:
        rows = map(str.split, Path("/proc/net/tcp").read_text("ascii").splitlines())
    except OSError:  # some sandboxes hide it, and the page then asks for the code
        return False
    owners = (int(row[7]) for row in rows if row[1:3] == ends)
    return sys.platform == "linux" and os.getuid() in owners  # mypy needs the first test
