import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from bot.environment import EnableSource, ListSources
from bot.solver import InputError
from bot.words.enable import download, save_enable
from bot.words.library import Library


@pytest.fixture
def source_for(enable_file, tmp_path):
    """Makes a source whose URL is a path on a loopback server."""
    whole = enable_file.read_bytes()
    bodies = {
        "/whole": whole,
        "/shouted": whole.upper(),
        "/cut": whole[:900_000],
        "/wrong": b"<html>moved",
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = bodies.get(self.path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(whole if self.path == "/cut" else body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield lambda path: EnableSource(
            f"http://127.0.0.1:{server.server_port}{path}", tmp_path / "home"
        )
        server.shutdown()


@pytest.mark.parametrize("path", ["/whole", "/shouted"])
async def test_a_download_is_verified_by_its_words(source_for, path):
    source = source_for(path)
    assert Library(ListSources(source)).tiles("wwf").name == "standard"
    save_enable(source, await download(source.location))
    assert len(Library(ListSources(source)).enable) == 172_820
    assert [file.name for file in source.home.iterdir()] == ["enable1.txt"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/cut", "cut short"),
        ("/wrong", "download of ENABLE is no word list"),
        ("/gone", "404"),
    ],
)
async def test_a_bad_download_leaves_nothing(source_for, path, cause):
    source = source_for(path)
    with pytest.raises(InputError, match=cause):
        save_enable(source, await download(source.location))
    assert list(source.home.glob("*")) == []


def test_a_wrong_local_file_is_not_taken_for_enable(tmp_path):
    (tmp_path / "words.txt").write_text("moral\n")
    library = Library(ListSources(EnableSource(str(tmp_path / "words.txt"), tmp_path)))
    assert "is not ENABLE" in library.enable_problem
    assert library.credit("tiles") == "List: standard (ENABLE is not installed)"
