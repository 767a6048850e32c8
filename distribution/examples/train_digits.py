"""Trains the digit classifier with PaddlePaddle, and exports it in both of Paddle's formats.

Needs paddlepaddle 3.2 and scikit-learn. The pictures are scikit-learn's copy of the UCI "Optical
Recognition of Handwritten Digits" set, by E. Alpaydin and C. Kaynak (CC BY 4.0).
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import paddle
from paddle import nn
from sklearn.datasets import load_digits

HERE = Path(__file__).parent
HELD_OUT = 360
EPOCHS = 30
BATCH = 32


def network() -> nn.Layer:
    def stage(inputs: int, outputs: int, size: int, stride: int = 1, groups: int = 1) -> nn.Layer:
        convolution = nn.Conv2D(inputs, outputs, size, stride, size // 2, groups=groups, bias_attr=False)
        return nn.Sequential(convolution, nn.BatchNorm2D(outputs), nn.ReLU())

    features = [stage(1, 16, 3), stage(16, 32, 3), stage(32, 32, 3, stride=2, groups=32), stage(32, 32, 1)]
    return nn.Sequential(*features, nn.MaxPool2D(2), nn.Flatten(), nn.Linear(128, 10), nn.Softmax())


def train(model: nn.Layer, images: np.ndarray, labels: np.ndarray, random: np.random.Generator) -> None:
    schedule = paddle.optimizer.lr.CosineAnnealingDecay(0.01, EPOCHS)
    optimizer = paddle.optimizer.Adam(schedule, parameters=model.parameters())
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(images)), len(images) // BATCH):
            probabilities = model(paddle.to_tensor(images[batch]))
            nn.functional.nll_loss(paddle.log(probabilities + 1e-9), paddle.to_tensor(labels[batch])).backward()
            optimizer.step()
            optimizer.clear_grad()
        schedule.step()
    model.eval()


def export(weights: str, folder: str) -> None:
    model = network()
    model.set_state_dict(paddle.load(weights))
    model.eval()
    spec = paddle.static.InputSpec([None, 1, 8, 8], "float32", "image")
    paddle.jit.save(model, str(HERE / folder / "inference"), [spec])
    (HERE / folder / "inference.pdiparams.info").unlink(missing_ok=True)
    if (program := HERE / folder / "inference.pdmodel").exists():
        program.write_bytes(without_call_stacks(program.read_bytes()))


def without_call_stacks(program: bytes) -> bytes:
    """Paddle records the Python stack in each operator, with the paths of the exporting machine."""
    description = paddle.base.core.ProgramDesc(program)
    block = description.block(0)
    for index in range(block.op_size()):
        block.op(index).remove_attr("op_callstack")
    return bytes(description.serialize_to_string())


def main() -> None:
    paddle.seed(0)
    random = np.random.default_rng(0)
    digits = load_digits()
    order = random.permutation(len(digits.target))
    images = (digits.images[order, None] / 16).astype("float32")
    labels = digits.target[order].astype("int64")
    model = network()
    train(model, images[HELD_OUT:], labels[HELD_OUT:], random)
    answers = model(paddle.to_tensor(images[:HELD_OUT])).numpy()
    print(f"{(answers.argmax(1) == labels[:HELD_OUT]).sum()} of {HELD_OUT} held-out digits are right")

    with tempfile.TemporaryDirectory() as scratch:
        weights = str(Path(scratch) / "digits.pdparams")
        paddle.save(model.state_dict(), weights)
        # Paddle chooses its format once, when it is imported.
        for folder, pir in (("digits", "1"), ("digits-pdmodel", "0")):
            environment = {**os.environ, "FLAGS_enable_pir_api": pir}
            subprocess.run([sys.executable, __file__, weights, folder], env=environment, check=True)
    first_of_each = [int(np.argmax(labels[:HELD_OUT] == digit)) for digit in range(10)]
    np.save(HERE / "digits/samples.npy", images[first_of_each])
    np.save(HERE / "digits/answers.npy", answers[first_of_each])


if __name__ == "__main__":
    if len(sys.argv) == 3:
        export(sys.argv[1], sys.argv[2])
    else:
        main()
