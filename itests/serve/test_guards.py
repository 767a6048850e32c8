"""Who may ask, how much, and what happens at the start and the end."""

import gzip
import json
import ssl
import subprocess
from pathlib import Path

import gevent.ssl
import numpy as np
import pytest
import tritonclient.http as triton
from running import ANSWERS, DIGIT, EXAMPLES, OARLOCK, PATIENCE, SAMPLES, Reply, Server, eventually

INFER = "/v2/models/digits/infer"
BODY = json.dumps({"inputs": [DIGIT]}).encode()


def test_tritons_client_over_tls_with_a_token(guarded: Server) -> None:
    client = triton.InferenceServerClient(guarded.address, ssl=True, ssl_context_factory=lambda: trusting(guarded))
    image = triton.InferInput("image", list(SAMPLES.shape), "FP32").set_data_from_numpy(SAMPLES)
    result = client.infer("digits", [image], headers=dict(guarded.headers))
    np.testing.assert_allclose(result.as_numpy("fetch_name_0"), ANSWERS, atol=1e-5)


def trusting(server: Server) -> ssl.SSLContext:
    """The client's sockets need gevent's kind of context."""
    context = gevent.ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(server.log.with_name("cert.pem"))
    return context


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer open", "Basic open sesame"])
def test_without_the_token_only_health_and_the_empty_page(guarded: Server, authorization: str) -> None:
    headers = {"Authorization": authorization}
    for path, body in [(INFER, BODY), ("/ocr", {}), ("/metrics", None), ("/page/state", None), ("/absent", None)]:
        guarded.call(path, body, headers).assert_refused(401, "Authorization")
    for path in ["/v2/health/live", "/v2/health/ready", "/health", "/"]:
        assert guarded.call(path, headers=headers).status == 200


def test_foreign_pages_and_names_are_refused(examples: Server) -> None:
    assert examples.url.startswith("http://127.0.0.1:")
    for origin in ["https://other.example", "null", "http://127.0.0.1:1"]:
        examples.call(INFER, BODY, {"Origin": origin}).assert_refused(403, "Origin")
    examples.call("/metrics", headers={"Sec-Fetch-Site": "same-site"}).assert_refused(403)
    for host in ["other.example", "localhost.other.example", "127.0.0.1.other.example"]:
        examples.call(INFER, BODY, {"Host": host, "Origin": f"http://{host}"}).assert_refused(403, "Host")
    for host in [examples.address, "localhost:8000", "[::1]:8000"]:
        assert examples.call(INFER, BODY, {"Host": host, "Origin": f"http://{host}"}).status == 200


def test_a_large_body_is_refused_before_it_is_sent(guarded: Server) -> None:
    Reply.of(guarded.begin(INFER, 2**40)).assert_refused(413, "1 MiB")


def test_a_large_body_is_refused_in_any_form(guarded: Server) -> None:
    padded = BODY + b" " * 2**20
    guarded.call(INFER, padded * 20).assert_refused(413, "--max-body")
    guarded.call(INFER, iter([padded])).assert_refused(413, "--max-body")
    guarded.call(INFER, gzip.compress(padded), {"Content-Encoding": "gzip"}).assert_refused(413, "--max-body")
    assert guarded.call("/ocr", padded).json["errorCode"] == 413
    assert guarded.call(INFER, padded[: 2**20]).status == 200


def test_a_full_queue_refuses_at_once_and_recovers(guarded: Server) -> None:
    guarded.await_in_progress(0)
    served, abandoned = guarded.begin(INFER, len(BODY)), guarded.begin(INFER, len(BODY))
    guarded.await_in_progress(2)
    refused = Reply.of(guarded.begin(INFER, len(BODY)))
    refused.assert_refused(429, "--queue")
    assert refused.headers["Retry-After"] == "1"
    assert guarded.call("/v2/health/ready").status == 200
    abandoned.close()
    served.send(BODY)
    assert Reply.of(served).status == 200
    guarded.await_in_progress(0)


def test_sigterm_finishes_what_was_accepted(tmp_path: Path) -> None:
    with Server(tmp_path) as server:
        accepted = [server.begin(INFER, len(BODY)) for _ in range(5)]
        idle = server.connect()
        idle.request("GET", "/v2/health/ready")
        assert idle.getresponse().read() == b'{"ready":true}'
        server.await_in_progress(len(accepted))
        server.process.terminate()
        eventually(lambda: not server.is_listening())
        idle.request("POST", INFER, BODY)
        Reply.of(idle).assert_refused(503, "stopping")
        for connection in accepted:
            connection.send(BODY)
        for connection in accepted:
            np.testing.assert_allclose(Reply.of(connection).json["outputs"][0]["data"], ANSWERS[0], atol=1e-5)
        assert (server.process.wait(PATIENCE), server.log.read_text()) == (0, "")


def test_a_start_that_cannot_work_says_why(guarded: Server, tmp_path: Path) -> None:
    def assert_refused(status: int, words: str, *flags: object) -> None:
        command = [str(word) for word in (OARLOCK, "serve", *flags)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
        assert words in result.stderr

    other_key = tmp_path / "other.pem"
    subprocess.run(["openssl", "ecparam", "-genkey", "-name", "P-256", "-out", other_key], check=True)
    other_key.write_bytes(subprocess.check_output(["openssl", "pkey", "-in", other_key]))
    certificate = guarded.log.with_name("cert.pem")
    assert_refused(2, "needs a token", "--host", "0.0.0.0")
    assert_refused(1, f"cannot listen on {guarded.address}", "--port", guarded.address.split(":")[1])
    assert_refused(1, "is a model", "--models", EXAMPLES / "digits")
    assert_refused(1, "does not hold the key", "--tls-cert", certificate, "--tls-key", other_key)


def test_the_help_lists_it_without_jetty() -> None:
    assert "  serve " in subprocess.check_output([OARLOCK, "--help"], text=True)
