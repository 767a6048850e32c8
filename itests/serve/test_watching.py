"""Models and bundles that come and go while requests run."""

import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
from running import ANSWERS, EXAMPLES, Reply, Server, copy_digits, eventually, snake_bundle


def is_original(reply: Reply) -> bool:
    return bool(np.allclose(reply.json["outputs"][0]["data"], ANSWERS[0], rtol=0, atol=1e-5))


@contextmanager
def traffic(server: Server, model: str) -> Iterator[list[Reply]]:
    """Requests without end, none of which may fail."""
    replies: list[Reply] = []
    stop = threading.Event()

    def ask() -> None:
        while not stop.wait(0.002):
            replies.append(server.classify(model))

    with ThreadPoolExecutor() as threads:
        clients = [threads.submit(ask) for _ in range(3)]
        try:
            yield replies
        finally:
            stop.set()
    for client in clients:
        client.result()
    assert [reply.body for reply in replies if reply.status != 200] == []


def test_versions_swap_with_no_failed_request(watched: Server) -> None:
    def await_answer_from(version: str) -> None:
        eventually(lambda: replies and replies[-1].json.get("model_version") == version)

    model = watched.models / "swapped"
    copy_digits(model / "9")
    watched.await_ready("swapped", 9)
    weights = (EXAMPLES / "digits/inference.pdiparams").read_bytes()
    with traffic(watched, "swapped") as replies:
        await_answer_from("9")
        half = copy_digits(watched.models / ".draft")
        (half / "inference.pdiparams").write_bytes(weights[: len(weights) // 2])
        half.rename(model / "10")
        eventually(lambda: "inference.pdiparams" in watched.entry("swapped", 10).get("reason", ""))
        assert watched.classify("swapped").json["model_version"] == "9"
        watched.call("/v2/repository/models/swapped/load", {}).assert_refused(400, "version 10", "pdiparams")

        copy_digits(watched.models / ".draft", other_weights=True)
        (half / "inference.pdiparams").rename(model / "10/inference.pdiparams")
        await_answer_from("10")
        assert watched.entry("swapped", 9)["state"] == "UNAVAILABLE"
        assert is_original(watched.classify("swapped/versions/9"))

        shutil.rmtree(model / "10")
        await_answer_from("9")
    assert {(reply.json["model_version"], is_original(reply)) for reply in replies} == {("9", True), ("10", False)}
    assert "swapped: serving version 10" in watched.log.read_text()


def test_a_folder_without_versions_is_overwritten_and_removed(watched: Server) -> None:
    model = copy_digits(watched.models / "plain")
    watched.await_ready("plain")
    with traffic(watched, "plain"):
        (model / "inference.json").write_text("{")
        eventually(lambda: "its new files are not loaded" in watched.entry("plain", 1)["reason"])
        assert is_original(watched.classify("plain"))
        shutil.rmtree(model)
        copy_digits(model, other_weights=True)
        eventually(lambda: not is_original(watched.classify("plain")))
    shutil.rmtree(model)
    eventually(lambda: watched.classify("plain").status == 404)


def test_an_operator_bundle_comes_is_replaced_and_goes(watched: Server) -> None:
    bundle = snake_bundle()
    model = shutil.copytree(EXAMPLES / "custom-op/model", watched.models / "custom")
    x = np.load(model / "x.npy")
    request = {"inputs": [{"name": "x", "datatype": "FP32", "shape": x.shape, "data": x.tolist()}]}

    def is_right() -> bool:
        scores = watched.call("/v2/models/custom/infer", request).json["outputs"][0]["data"]
        return bool(np.allclose(scores, np.load(model / "answer.npy").ravel(), atol=1e-5))

    eventually(lambda: "snake" in watched.entry("custom", 1).get("reason", ""))
    watched.call("/v2/models/custom/infer", request).assert_refused(400, "not ready", "snake")
    shutil.copy(bundle, watched.deploy / "snake.jar")
    watched.await_ready("custom")
    shutil.copy(bundle, watched.deploy / "snake.jar")
    while watched.log.read_text().count("snake.jar: running") < 2:
        assert is_right()
    assert is_right()
    (watched.deploy / "snake.jar").unlink()
    eventually(lambda: watched.call("/v2/models/custom/ready").status == 400)
    watched.call("/v2/models/custom/infer", request).assert_refused(503, "snake")
