"""Usage: with_http_cache.py FOLDER BAZEL_COMMAND...

Runs the command with a remote cache on a free loopback port, which keeps its entries in the folder.
"""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Cache(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_PUT(self) -> None:
        entry = Path(self.translate_path(self.path))
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Cache, directory=sys.argv[1]))
threading.Thread(target=server.serve_forever, daemon=True).start()
sys.exit(subprocess.call([*sys.argv[2:], f"--remote_cache=http://127.0.0.1:{server.server_port}"]))
