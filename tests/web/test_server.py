import asyncio
import base64
import json
import re
import socket
from contextlib import ExitStack

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla.web.actions import ACTIONS
from rejilla.web.app import MOST_BYTES
from rejilla.web.assets import assets
from rejilla.web.workers import MOST_WORKERS, Workers
from tests.support import BOARD, SAVED, eventually, is_gone
from tests.web.serving import NOISE, serving

SOUND = {
    **{"size": "4", "holes": "1-8-10-12", "click": "3", "message": "hola", "secret": "a" * 16},
    **{"board": BOARD, "revealed": "3", "words": "en", "word": "at", "guesses": "2", "list": ""},
    **{"lit": "ab", "seed": "1", "round": "0", "answer": "a", "code": "1, 2", "file": "YQ=="},
    **{"problem": "segments", "input": "1\n1\nbc", "output": "MAL", "mode": "decrypt"},
    **{"roll": "hola", "typed": "1", "seen": "", "order": "", "column": "", "lost": "", "fit": ""},
    **{"names": "", "messages": "", "header": "", "lines": "", "shared": "", "repeat": "1"},
}


def search(server, name):
    return server.request("/api/grille_crack", {"cipher": NOISE, "side": "100", "name": name})


def next_event(response, having):
    return next(event for event in map(json.loads, response) if event.get(having))


def test_it_listens_on_this_computer_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]


def test_a_busy_port_is_left_for_a_free_one():
    with socket.create_server(("127.0.0.1", 0)) as busy, serving(busy.getsockname()[1]) as server:
        assert server.port != busy.getsockname()[1]
        assert server.status("/") == 200


def test_a_foreign_host_or_origin_is_refused(server):
    ours = f"localhost:{server.port}"
    assert server.status("/api/facts", {}, Host=ours, Origin=f"http://{ours}") == 200
    assert server.status("/", Host=f"other.example:{server.port}") == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert server.status("/api/facts", {}, Origin=origin) == 403


@pytest.mark.parametrize("path", ["/../es.toml", "/..%2Fapp.py", "/es.toml", "/static/main.js"])
def test_a_path_picks_only_among_the_pages_own_files(server, path):
    assert server.status("/main.js") == 200
    assert server.status(path) == 404


def test_a_malformed_or_large_request_is_refused(server):
    assert server.status("/api/nothing", {}) == 404
    for body in (b"", b"[]", b"\xff", b"[" * 100_000):
        assert server.status("/api/facts", body) == 400
    assert server.status("/api/facts", b"", Content_Length=str(MOST_BYTES + 1)) == 413
    assert server.status("/api/facts", iter([b" " * (MOST_BYTES + 1)])) == 413


@pytest.mark.parametrize("action", ACTIONS)
@settings(max_examples=40)
@given(st.sampled_from(sorted(SOUND)), st.none() | st.integers() | st.text(st.characters()))
def test_no_value_of_a_field_breaks_an_action(server, action, field, value):
    assert server.status(f"/api/{action}", SOUND | {"lang": "es", field: value}) == 200


def test_an_error_names_its_field_in_every_language(server):
    error = server.ask("codenames_play", **SOUND | {"board": BOARD[:-1]})["error"]
    assert error["field"] == "board"
    assert error["message"]["es"] == "el tablero tiene 24 casillas; se esperaban 25"


@pytest.mark.parametrize(
    ("action", "fields", "control"),
    [
        ("grille_write", {"mode": "encrypt", "message": "1+1"}, "Keep every character"),
        ("grille_write", {"secret": "abcdefg"}, "No padding"),
        ("grille_roll", {"roll": "a;b;c"}, "Each line is one message"),
        ("codenames_clues", {"list": "casa;house\nsol;sun"}, "Column"),
    ],
)
def test_a_message_names_controls_and_no_flags(server, action, fields, control):
    reply = json.dumps(server.ask(action, **SOUND | fields))
    assert control in reply
    assert not re.search("--[a-z]", reply)


def test_a_shared_page_needs_its_token_on_every_route():
    with serving(options=["--share"]) as server:
        token = server.address.split("token=")[1]
        with server.request(f"/?token={token}") as welcome:
            cookie = welcome.getheader("set-cookie").split(";")[0]
        posts = [(f"/api/{name}", SOUND) for name in [*ACTIONS, "grille_crack", "grille_stop"]]
        for path, body in [("/", None), *((f"/{name}", None) for name in assets()), *posts]:
            assert server.status(path, body) == 403
            assert server.status(f"{path}?token=wrong", body) == 403
            assert server.status(path, body, Cookie=cookie[:-1]) == 403
            assert server.status(path, body, Cookie=cookie, Origin="http://other.example") == 403
            assert server.status(path, body, Cookie=cookie) == 200


@pytest.mark.parametrize("way", ["crlf", "bom", "utf-16", "windows-1252"])
def test_an_upload_however_it_was_saved(server, way):
    file = base64.b64encode(SAVED[way]("caña\n")).decode()
    assert server.ask("text_of_file", file=file)["text"] == "caña\n"


def test_a_stopped_search_gives_its_best_and_holds_nothing_up(server):
    with search(server, "one") as response:
        next_event(response, "searching")
        assert server.ask("segments_read", lit="bc")["lines"][0]["en"] == "It shows 1."
        server.ask("grille_stop", name="one")
        last = next_event(response, "candidates")
    assert (last["stopped"], last["convincing"]) == (True, False)
    assert eventually(lambda: not server.searches())


def test_searches_queue_and_end_with_their_connections(server):
    with ExitStack() as stack:
        first, _, third, fourth = (stack.enter_context(search(server, name)) for name in "abcd")
        assert next_event(third, "place")["place"] == 1
        assert next_event(fourth, "place")["place"] == 2
        assert eventually(lambda: len(server.searches()) == 2)
        server.ask("grille_stop", name="a")
        first.read()
        assert next_event(third, "stage")
    assert eventually(lambda: not server.searches(), 20)


def test_ctrl_c_ends_a_running_search():
    with serving() as server, search(server, "one") as response:
        next_event(response, "searching")
        (child,) = server.searches()
        server.process.send_signal(2)
        server.process.wait(60)
    assert is_gone(child.pid)


SLOW_CODE = {"code": "int a;" * 8000 + "void setup() { for (;;) a++; }" + "void f() { for (;;); }"}


def sent(server, action, fields, missing=0):
    """An open connection, on which a request was sent but for its last few bytes."""
    body, link = json.dumps(fields).encode(), socket.create_connection(("127.0.0.1", server.port))
    head = f"POST /api/{action} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
    link.sendall(f"{head}Content-Length: {len(body) + missing}\r\n\r\n".encode() + body)
    return link


def stalled(server):
    """Its workers, stopped, as if their work would never end."""
    workers = server.running("rejilla.web.worker")
    for worker in workers:
        worker.suspend()
    return workers


def test_slow_work_ends_when_its_visitor_leaves():
    with serving() as server:
        with ExitStack() as visitors:
            for _ in range(4):
                visitors.enter_context(sent(server, "segments_check", SLOW_CODE))
            eventually(lambda: len(server.running("rejilla.web.worker")) == MOST_WORKERS)
            workers = stalled(server)
            assert server.ask("segments_read", lit="bc")["lines"][0]["en"] == "It shows 1."
        assert server.ask("contest_solve", **SOUND)["answer"] == "BIEN\n"
        assert eventually(lambda: all(is_gone(worker.pid) for worker in workers))


def test_slow_work_is_bounded():
    async def stays():
        return False

    async def asked(workers):
        reply = await workers.answer(
            "segments_check", {"code": "int a;" * 600_000}, stays, is_large=False
        )
        await workers.close()
        return json.loads(reply)

    assert "in time" in asyncio.run(asked(Workers(longest=0)))["error"]["message"]["en"]


def test_ctrl_c_waits_for_no_upload_and_no_slow_work():
    with ExitStack() as visitors, serving() as server:
        visitors.enter_context(sent(server, "text_of_file", {}, missing=1000))
        visitors.enter_context(sent(server, "segments_check", SLOW_CODE))
        eventually(lambda: server.running("rejilla.web.worker"))
        (worker,) = stalled(server)
    assert is_gone(worker.pid)
