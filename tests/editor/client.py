"""A small client of the Language Server Protocol, for the tests and the benchmark."""

import json
import subprocess
import sys
import threading
from itertools import count

COMMAND = [sys.executable, "-c", "from theorykit.cli.main import main; main()", "server"]


class Client:
    def __init__(self, seconds=120):
        self.process = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.deadline = threading.Timer(seconds, self.process.kill)
        self.deadline.start()
        self.numbers, self.published = count(1), []
        self.ask("initialize", processId=None, rootUri=None, capabilities={})
        self.send(method="initialized", params={})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.send(id=0, method="shutdown")
            while self.receive().get("id") != 0:
                pass
            self.send(method="exit")
        self.deadline.cancel()

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        headers = b"".join(iter(lambda: self.process.stdout.readline().strip(b"\r\n"), b""))
        assert headers, "the server stopped"
        length = int(headers.lower().split(b"content-length:")[1].split(b"content")[0])
        message = json.loads(self.process.stdout.read(length))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published.append(message["params"])
        return message

    def tell(self, method, **params):
        self.send(method=method, params=params)

    def ask(self, method, **params):
        self.send(id=(number := next(self.numbers)), method=method, params=params)
        while (message := self.receive()).get("id") != number:
            pass
        return message["result"]

    def open(self, uri, text, language="markdown"):
        """Open a document, and return its diagnostics."""
        document = {"uri": uri, "languageId": language, "version": next(self.numbers), "text": text}
        self.tell("textDocument/didOpen", textDocument=document)
        return self.diagnostics(document["version"])

    def type(self, uri, text):
        """Change a document, and return the new version."""
        document = {"uri": uri, "version": next(self.numbers)}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        return document["version"]

    def diagnostics(self, version):
        """Return the first diagnostics of a version that have not been cleared."""
        while not (found := [x for x in self.published if x.get("version") == version]):
            self.receive()
        return found[0]["diagnostics"]
