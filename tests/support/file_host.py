"""A plain file host with a sub-path. It compresses nothing, counts what it sends, and fails when told to."""

import contextlib
import mimetypes
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/games/my%20cover/"
FOR_A_YEAR = "max-age=31536000"


class Host(ThreadingHTTPServer):
    """`faults` has, for the start of a file's name, "missing", "silent", "stalled", "cut", "short" or "damaged"."""

    request_queue_size = 64

    def __init__(self, folder, cache_control):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.cache_control = folder, cache_control
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.faults, self.is_reachable = {}, True
        self.requests = []  # the names of the files
        self.sent = []  # each answer's path, and its bytes with the headers
        self.resumed = threading.Event()

    @property
    def total(self):
        return sum(size for _, size in self.sent)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if not host.is_reachable:
            return
        file = host.folder / (self.path.removeprefix(SUB_PATH) or "index.html")
        host.requests.append(file.name)
        fault = next((fault for start, fault in host.faults.items() if file.name.startswith(start)), None)
        if fault == "silent":
            host.resumed.wait()
        is_found = self.path.startswith(SUB_PATH) and file.is_file() and fault != "missing"
        body = file.read_bytes() if is_found else b""
        body = body[:-1] if fault == "short" else body
        cache_control = FOR_A_YEAR if fault in ("short", "damaged") else host.cache_control  # the worst case
        head = (
            f"HTTP/1.0 {'200 OK' if is_found else '404 Not Found'}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: {mimetypes.guess_type(file)[0] or 'application/octet-stream'}\r\n"
            f"Cache-Control: {cache_control}\r\n\r\n"
        ).encode()
        half = len(body) // 2
        with contextlib.suppress(ConnectionError):
            self.send(head + body[:half])
            if fault == "stalled":
                host.resumed.wait()
            if fault != "cut":
                self.send(body[half:][::-1] if fault == "damaged" else body[half:])

    def send(self, data):
        self.server.sent.append((self.path, len(data)))
        self.wfile.write(data)


@contextlib.contextmanager
def hosting(folder, cache_control="no-store"):
    with Host(folder, cache_control) as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            yield host
        finally:
            host.resumed.set()
            host.shutdown()
