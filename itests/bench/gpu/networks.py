"""Exports the benchmark's own networks, and asks Paddle for its answers."""

from pathlib import Path
from typing import Any

import numpy as np
import paddle
import paddle.inference

WORDS, POSITIONS, WIDTH = 30522, 512, 768


class Bert(paddle.nn.Layer):  # type: ignore[misc]
    """BERT-base's embeddings and encoder."""

    def __init__(self) -> None:
        super().__init__()
        self.words = paddle.nn.Embedding(WORDS, WIDTH)
        self.positions = paddle.nn.Embedding(POSITIONS, WIDTH)
        self.norm = paddle.nn.LayerNorm(WIDTH)
        layer = paddle.nn.TransformerEncoderLayer(WIDTH, 12, 4 * WIDTH, activation="gelu")
        self.encoder = paddle.nn.TransformerEncoder(layer, 12)

    def forward(self, x: Any) -> Any:
        positions = paddle.cumsum(paddle.full_like(x, 1), axis=1)
        return self.encoder(self.norm(self.words(x) + self.positions(positions)))


def export(name: str, folder: Path) -> None:
    if name == "bert_base":
        network, spec = Bert(), paddle.static.InputSpec([None, None], "int64", "x")
    else:
        network, spec = getattr(paddle.vision.models, name)(), paddle.static.InputSpec([None, 3, 224, 224], name="x")
    network.eval()
    paddle.jit.save(network, str(folder / "inference"), [spec])


def answer(folder: Path, x: np.ndarray) -> np.ndarray:
    config = paddle.inference.Config(str(folder / "inference.json"), str(folder / "inference.pdiparams"))
    config.disable_glog_info()
    config.disable_mkldnn()
    config.switch_ir_optim(False)
    return np.asarray(paddle.inference.create_predictor(config).run([paddle.to_tensor(x)])[0].numpy())
