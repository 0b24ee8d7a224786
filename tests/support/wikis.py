"""Wikis on loopback: a real MediaWiki, and a server that answers as it is told to."""

import json
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

SCRIPT = Path(__file__).with_name("local-wiki")
TEMPLATE = "テンプレート:キーワード処理のCR番号"


def has_mediawiki():
    return bool(shutil.which("php")) and Path("/usr/share/mediawiki/api.php").exists()


class RealWiki:
    def __init__(self, folder):
        self.folder = folder
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = self.do("start", str(port)).strip()

    def do(self, command, *arguments, text=""):
        done = subprocess.run([SCRIPT, command, self.folder, *arguments], input=text.encode(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def edit(self, title, text):
        self.do("edit", title, text=text)

    def load(self, pages):
        dump = self.folder / "dump.xml"
        dump.write_text(export_xml(pages), encoding="utf-8")
        self.do("import", dump)

    def requests(self):
        return len((self.folder / "access.log").read_bytes().splitlines())


def export_xml(pages):
    """`pages` maps a title to its text, or to a list of texts, oldest first."""
    parts = ['<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="ja">']
    number = 0
    for page_id, (title, history) in enumerate(pages.items(), 1):
        parts.append(f"<page><title>{escape(title)}</title><id>{page_id}</id>")
        for day, text in enumerate([history] if isinstance(history, str) else history):
            number += 1
            parts.append(
                f"<revision><id>{number}</id><timestamp>{2001 + day}-01-01T00:00:00Z</timestamp>"
                f"<contributor><ip>192.0.2.77</ip></contributor><comment>192.0.2.77 の版</comment>"
                f"<text>{escape(text)}</text></revision>"
            )
        parts.append("</page>")
    return "\n".join([*parts, "</mediawiki>\n"])


def index_of(titles):
    return "==キーワード処理一覧==\n*[[常磐木]]\n" + "".join(f"**[[{title}]]を行う\n" for title in titles)


def numbered_pages(count):
    return {
        f"処理{n}": f"'''処理{n}'''/''Action {n}''は[[キーワード処理]]。\n==ルール==\n*{n}枚を動かす。\n"
        f"{{{{#cr:{{{{キーワード処理のCR番号|処理{n}}}}}}}}}"
        for n in range(count)
    }


class Answer(NamedTuple):
    body: bytes | str | dict | list = b""
    status: int = 200
    headers: tuple = ()
    claimed_length: int | None = None


@contextmanager
def serving(answer):
    """`answer(path, parameters)` gives an Answer. Yields the URL and the list of requests seen."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            parameters = dict(parse_qsl(form or urlsplit(self.path).query))
            seen.append({**parameters, "agent": self.headers["User-Agent"], "method": self.command})
            reply = answer(urlsplit(self.path).path, parameters)
            body = json.dumps(reply.body) if isinstance(reply.body, dict | list) else reply.body
            body = body.encode() if isinstance(body, str) else body
            self.send_response(reply.status)
            for name, value in (*reply.headers, ("Content-Length", str(reply.claimed_length or len(body)))):
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", seen
        finally:
            server.shutdown()


class OldWiki:
    """Answers in the shapes of MediaWiki 1.19. `fault(parameters)` may give another Answer instead."""

    def __init__(self, pages):
        self.pages = {"キーワード処理": index_of(pages), **pages}
        self.fault = lambda parameters: None

    def __call__(self, path, parameters):
        return self.fault(parameters) or Answer(self.reply(parameters))

    def reply(self, parameters):
        if parameters["action"] == "expandtemplates":
            return {
                "expandtemplates": {
                    "*": parameters["text"]
                    .replace("{{キーワード処理のCR番号|", "701.")
                    .replace("処理", "")
                    .replace("}}", "")
                }
            }
        if "pageids" in parameters:
            return {
                "query": {
                    "pages": {each: {"pageid": int(each), "missing": ""} for each in parameters["pageids"].split("|")}
                }
            }
        titles = list(self.pages) if "generator" in parameters else parameters["titles"].split("|")[:50]
        return {
            "query": {"pages": {str(-n): self.page(title, "rvprop" in parameters) for n, title in enumerate(titles, 1)}}
        }

    def page(self, title, with_text):
        if title not in self.pages:
            return {"ns": 0, "title": title, "missing": ""}
        revision = sum(self.pages[title].encode())
        page = {"pageid": int.from_bytes(title.encode()[-4:]), "title": title, "lastrevid": revision}
        return page | ({"revisions": [{"revid": revision, "*": self.pages[title]}]} if with_text else {})
