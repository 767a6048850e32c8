"""Paddle's side: `WAY BATCH THREADS` prints a step's median milliseconds, and `export DIR` writes the model."""

import statistics
import sys
import time
from typing import Any

import numpy as np
import paddle
from paddle import nn

# The filter's size, the output channels, the vertical stride, and whether it squeezes and excites.
BLOCKS = [(3, 8, 1, False), (3, 16, 2, False), (3, 16, 1, False), (3, 32, 2, False), (3, 32, 1, False)]
BLOCKS += [(3, 64, 2, False), *[(5, 64, 1, False)] * 5, (5, 128, 2, True), (5, 128, 1, True)]
WARM_UP = 2
STEPS = 7


class Excite(nn.Layer):
    def __init__(self, channels: int) -> None:
        super().__init__()
        squeeze, expand = nn.Conv2D(channels, channels // 4, 1), nn.Conv2D(channels // 4, channels, 1)
        self.gate = nn.Sequential(nn.AdaptiveAvgPool2D(1), squeeze, nn.ReLU(), expand, nn.Hardsigmoid())

    def forward(self, x: Any) -> Any:
        return x * self.gate(x)


def unit(inputs: int, outputs: int, size: int, stride: Any = 1, groups: int = 1) -> list[nn.Layer]:
    convolution = nn.Conv2D(inputs, outputs, size, stride, size // 2, groups=groups, bias_attr=False)
    return [convolution, nn.BatchNorm2D(outputs), nn.Hardswish()]


def network() -> nn.Layer:
    layers, channels = unit(3, 8, 3, 2), 8
    for size, outputs, stride, excites in BLOCKS:
        layers += unit(channels, channels, size, (stride, 1), channels)
        layers += [Excite(channels)] if excites else []
        layers += unit(channels, outputs, 1)
        channels = outputs
    layers += [nn.AdaptiveAvgPool2D(1), nn.Conv2D(channels, 1280, 1, bias_attr=False), nn.Hardswish()]
    return nn.Sequential(*layers, nn.Dropout(0.2, mode="downscale_in_infer"), nn.Flatten(), nn.Linear(1280, 2))


def export(folder: str) -> None:
    model = nn.Sequential(network(), nn.Softmax())
    model.eval()
    paddle.jit.save(model, f"{folder}/inference", [paddle.static.InputSpec([None, 3, 80, 160], "float32", "x")])
    print(folder)


def measure(way: str, batch: int, threads: int) -> float:
    paddle.base.core.set_num_threads(threads)
    model = network()
    optimizer = paddle.optimizer.Momentum(0.001, 0.9, model.parameters())
    if way.startswith("static"):
        model = paddle.jit.to_static(model, full_graph=True)
    random = np.random.default_rng(0)
    images = random.uniform(-2, 2, (batch, 3, 80, 160)).astype("float32")
    labels = random.integers(0, 2, batch)
    times = []
    for _ in range(WARM_UP + STEPS):
        start = time.perf_counter()
        loss = nn.functional.cross_entropy(model(paddle.to_tensor(images)), paddle.to_tensor(labels))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        assert np.isfinite(float(loss))
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[WARM_UP:])


if __name__ == "__main__":
    if sys.argv[1] == "export":
        export(sys.argv[2])
    else:
        print(measure(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
