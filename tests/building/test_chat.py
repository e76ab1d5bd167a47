"""The chat source, against a local server that follows a script."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import dstdict
from dstdict.building.inputs import chat as chat_module
from dstdict.building.inputs.chat import Chat
from dstdict.building.settings import ChatSettings
from dstdict.lexicon.spoken_slots import spoken_slots

ONTOLOGY = dstdict.Ontology.model_validate({"slots": {"price": ["cheap", "expensive"]}})
LISTS = {"cheap": ["inexpensive"], "expensive": ["pricey"]}


def answer(content, finish="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.headers["Authorization"], body.decode()))
        self.server.headers.append(str(self.headers))
        status, reply = self.server.script.pop(0)
        if status is None:
            self.server.over.wait()
            return
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "0.01")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script, server.over = [], [], threading.Event()
        server.headers = []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.over.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def _an_empty_cache(monkeypatch):
    monkeypatch.setenv("DSTDICT_CACHE", "cache")


def ask(server, *script, **settings):
    server.script += script
    chat = Chat(ChatSettings(url=server.url, model="m", **settings), "en")
    return chat.lists(spoken_slots(ONTOLOGY))["price"]


def test_an_answer_is_found_in_prose_and_asked_for_once(server):
    assert ask(server, answer(f"Sure!\n```json\n{json.dumps(LISTS)}\n```")) == LISTS
    assert ask(server) == LISTS
    assert len(server.requests) == 1


@pytest.mark.parametrize("fault", [(429, {}), (503, {}), (None, None)])
def test_rate_limits_faults_and_time_outs_are_retried(server, fault):
    assert ask(server, fault, answer(json.dumps(LISTS)), timeout=2) == LISTS


def test_a_cut_off_answer_is_asked_for_in_halves(server):
    halves = [answer(json.dumps({value: LISTS[value]})) for value in LISTS]
    assert ask(server, answer('{"cheap": ["inex', "length"), *halves) == LISTS


@pytest.mark.parametrize("content", [None, "I cannot help with that.", '{"cheap": 3}', "[1]"])
def test_a_refusal_is_a_warning(server, caplog, content):
    assert ask(server, answer(content)) == {}
    assert "price=cheap, price=expensive" in caplog.text


def test_an_error_names_the_endpoint_and_never_the_key(server, monkeypatch):
    monkeypatch.setenv("DSTDICT_CHAT_KEY", "s3cret")
    with pytest.raises(dstdict.DstdictError, match="HTTP 401") as error:
        ask(server, (401, {"error": {"message": "bad key s3cret"}}))
    assert server.url in str(error.value)
    assert "s3cret" not in str(error.value)


def test_nothing_meant_for_openai_goes_to_another_endpoint(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "s3cret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: s3cret\nauthorization: Bearer s3cret")
    assert ask(server, answer(json.dumps(LISTS))) == LISTS
    assert "Bearer none" in server.headers[0] and "s3cret" not in server.headers[0]


def test_a_build_sends_no_logs_and_stores_no_key(
    server, cli, write, toy_vectors, monkeypatch, tmp_path
):
    monkeypatch.setenv("DSTDICT_CHAT_KEY", "s3cret")
    monkeypatch.setenv("DSTDICT_WORDNET", "none")
    server.script.append(answer(json.dumps(LISTS)))
    source = write("o.yaml", "slots: {price: [cheap, expensive]}")
    flags = ["--chat-url", server.url, "--chat-model", "m", "--vectors", toy_vectors]
    cli("build", source, *flags, "--utterances", write("log.txt", "confidential"))
    ((authorisation, sent),) = server.requests
    assert authorisation == "Bearer s3cret"
    assert "confidential" not in sent
    assert "chat" in dstdict.Dictionary.load("dictionary.json").slots["price"]["cheap"][0].sources
    assert not any(b"s3cret" in p.read_bytes() for p in tmp_path.rglob("*") if p.is_file())


@pytest.mark.parametrize(
    "useless",
    [answer("Sorry."), answer(""), answer("", "length"), answer('{"big": ["large"]}')],
)
def test_a_useless_reply_is_asked_for_again(server, useless):
    assert ask(server, useless, max_tokens=100) == {}
    assert not [*Path("cache").glob("chat/*")]
    assert ask(server, answer(json.dumps(LISTS)), max_tokens=100) == LISTS


def test_an_empty_reply_that_an_earlier_release_kept_is_asked_for_again(server, monkeypatch):
    monkeypatch.setattr(chat_module, "recall", lambda *_: b'["", true]')
    assert ask(server, answer(json.dumps(LISTS))) == LISTS


def refusal(message, param=None):
    return 400, {"error": {"message": message, "param": param}}


def sent(server):
    return [json.loads(body) for _, body in server.requests]


def test_parameters_that_a_model_refuses_are_given_up_once(server):
    script = [
        refusal("'max_tokens' is not supported. Use 'max_completion_tokens'.", "max_tokens"),
        refusal("Only the default is supported.", "temperature"),
        refusal("System role not supported"),
        answer('{"cheap": ["inex', "length"),
        *(answer(json.dumps({value: LISTS[value]})) for value in LISTS),
    ]
    assert ask(server, *script) == LISTS
    first, *_, last = sent(server)
    assert (first["max_tokens"], first["temperature"], len(first["messages"])) == (1500, 0, 2)
    assert last.keys() == {"model", "messages", "max_completion_tokens"}
    assert [message["role"] for message in last["messages"]] == ["user"]
    assert ask(server) == LISTS and len(server.requests) == len(script)


def test_refusals_come_to_an_end(server, caplog):
    with pytest.raises(dstdict.DstdictError, match="HTTP 400"):
        ask(server, *[refusal("Neither max_tokens nor max_completion_tokens.")] * 9)
    assert len(server.requests) == 3 and "its own applies" in caplog.text


DRAFT = 'Perhaps {"cheap": ["pricey"]}? No.'


@pytest.mark.parametrize(
    "content",
    [
        f"<think>{DRAFT}</think>\n{json.dumps(LISTS)}",
        f"{DRAFT}</think>{json.dumps(LISTS)}",
        f"[THINK]{DRAFT}[/THINK]{json.dumps(LISTS)}",
        [{"type": "thinking", "text": DRAFT}, {"type": "text", "text": json.dumps(LISTS)}],
        'As in {"big": ["large"]} {sic}: ' + json.dumps({"values": LISTS}),
    ],
)
def test_thoughts_are_not_the_answer(server, content):
    assert ask(server, answer(content)) == LISTS


@pytest.mark.parametrize("thoughts", [None, f"<think>{DRAFT}", DRAFT])
def test_a_model_that_thinks_gets_more_tokens_unless_the_recipe_limits_them(
    server, caplog, thoughts
):
    assert ask(server, answer(thoughts, "length"), max_tokens=1500) == {}
    assert "Raise `chat.max_tokens`" in caplog.text
    assert ask(server, answer(thoughts, "length"), answer(json.dumps(LISTS))) == LISTS
    assert [body["max_tokens"] for body in sent(server)] == [1500, 1500, 12_000]
