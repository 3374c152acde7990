"""An HTTP proxy that gives the site a host name, and puts the tests' scripts first in each page.

A browser counts 127.0.0.1 as secure, and so gives it APIs that no page from a Pi has.
"""

import re
import socket
import threading
from contextlib import suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import unquote, urlsplit

NAME = "bunco.test"
HERE = Path(__file__).parent


class Proxy(ThreadingTCPServer):
    """It leads only to the site on loopback, and refuses every other name."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.port = self.server_address[1]
        self.site_port = 0
        self.scripts = ["report-faults.js"]
        self.faults = []
        self.paths = []  # of every request
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Connection(StreamRequestHandler):
    rbufsize = 0  # so that what follows the head is left in the socket

    def handle(self):
        with suppress(OSError):
            if head := _head(self.rfile):
                self._answer(head)

    def _answer(self, head):
        method, target, _ = head.split(" ", 2)
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        if url.hostname != NAME:
            return self._reply("403 Forbidden")
        is_a_websocket = method == "CONNECT" or "upgrade: websocket" in head.lower()
        self.server.paths.append("WebSocket" if is_a_websocket else url.path)
        if url.path == "/first.js":
            scripts = ((HERE / name).read_bytes() for name in self.server.scripts)
            return self._reply("200 OK", b"\n".join(scripts))
        if url.path == "/fault":
            self.server.faults.append(unquote(url.query))
            return self._reply("200 OK")
        with socket.create_connection(("127.0.0.1", self.server.site_port)) as site:
            if method == "CONNECT":  # how Chromium opens a WebSocket through a proxy
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                head = head.replace(f"{url.scheme}://{url.netloc}", "", 1)
                if not is_a_websocket:
                    head = _without("(proxy-)?connection|accept-encoding", head)
                    head += "Connection: close\r\n"
                site.sendall(f"{head}\r\n".encode("latin-1"))
            threading.Thread(target=_carry, args=(self.connection, site), daemon=True).start()
            return self._pass_on_the_reply(site)

    def _pass_on_the_reply(self, site):
        with site.makefile("rb", buffering=0) as reply:
            head, page = _head(reply), b""
            if "text/html" in head:
                head = _without("content-length", head)
                page = reply.read().replace(b"<title>", b'<script src="/first.js"></script><title>')
        self.connection.sendall(f"{head}\r\n".encode("latin-1") + page)
        _carry(site, self.connection)

    def _reply(self, status, script=b""):
        head = f"HTTP/1.0 {status}\r\nContent-Type: text/javascript\r\nCache-Control: no-store"
        self.connection.sendall(f"{head}\r\n\r\n".encode() + script)


def _head(stream):
    """The lines of a request or a reply, up to the empty one."""
    lines = []
    while (line := stream.readline()).strip():
        lines.append(line.decode("latin-1"))
    return "".join(lines)


def _without(names, head):
    return re.sub(rf"(?im)^({names}):.*\n", "", head)


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
