"""Runs an exported Paddle model in eager PyTorch, with the same layers and weights.

It makes the calls that the model would if it were written for PyTorch: a bias belongs to its layer, attention is
one call, and shapes are worked out beforehand.
"""

import statistics
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pir
import torch
import torch.nn.functional as F

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
TYPES = {"float64": torch.float64, "float32": torch.float32, "tf32": torch.float32, "float16": torch.float16}
Attributes = dict[str, Any]
Network = Callable[[np.ndarray], np.ndarray]


def pad_same(a: Attributes, x: Any, kernel: list[int], value: float) -> Any:
    if a["padding_algorithm"] != "SAME":
        return x
    sides = zip(x.shape[2:], kernel, a["strides"], strict=True)
    down, across = (max(0, size - stride + -length % stride) for length, size, stride in sides)
    return F.pad(x, [across // 2, across - across // 2, down // 2, down - down // 2], value=value)


def convolve(a: Attributes, x: Any, weight: Any, bias: Any = None) -> Any:
    x = pad_same(a, x, weight.shape[2:], 0)
    return F.conv2d(x, weight, bias, a["strides"], a["paddings"], a["dilations"], a["groups"])


def spread(a: Attributes, x: Any, weight: Any, _size: list[int], bias: Any = None) -> Any:
    return F.conv_transpose2d(x, weight, bias, a["strides"], a["paddings"])


def pool(a: Attributes, x: Any, size: list[int]) -> Any:
    if a["adaptive"]:
        return F.adaptive_avg_pool2d(x, size)
    if a["pooling_type"] == "max":
        return F.max_pool2d(pad_same(a, x, size, -np.inf), size, a["strides"], a["paddings"])
    return F.avg_pool2d(x, size, a["strides"], a["paddings"], count_include_pad=not a["exclusive"])


def cut(a: Attributes, x: Any, starts: list[int], ends: list[int]) -> Any:
    index: list[Any] = [slice(None)] * (max(a["axes"]) + 1)
    for axis, start, end in zip(a["axes"], starts, ends, strict=True):
        index[axis] = start if axis in a["decrease_axis"] else slice(start, end)
    return x[index[0]] if isinstance(x, list) else x[tuple(index)]


def gate(a: Attributes, x: Any) -> Any:
    return F.hardsigmoid(x) if abs(a["slope"] - 1 / 6) < 1e-6 else (x * a["slope"] + a["offset"]).clamp(0, 1)


OPERATORS: dict[str, Callable[..., Any]] = {
    "conv2d": convolve,
    "depthwise_conv2d": convolve,
    "conv2d_transpose": spread,
    "matmul": lambda a, x, y: x @ (y.mT if a["transpose_y"] else y),
    "linear": lambda _, x, weight, bias: F.linear(x, weight, bias),
    "attention": lambda a, q, k, v: F.scaled_dot_product_attention(q, k if a["transpose_y"] else k.mT, v, scale=1),
    "embedding": lambda _, ids, table: F.embedding(ids, table),
    "pool2d": pool,
    "mean": lambda a, x, axes: x.mean(axes, a["keepdim"]),
    "nearest_interp": lambda a, x: F.interpolate(x, scale_factor=a["scale"]),
    "batch_norm_": lambda a, x, *statistics: F.batch_norm(x, *statistics, eps=a["epsilon"]),
    "layer_norm": lambda a, x, scale, bias: F.layer_norm(x, scale.shape, scale, bias, a["epsilon"]),
    "softmax": lambda a, x: x.softmax(a["axis"]),
    "relu": lambda _, x: F.relu(x),
    "relu6": lambda _, x: F.relu6(x),
    "gelu": lambda _, x: F.gelu(x),
    "swish": lambda _, x: F.silu(x),
    "sigmoid": lambda _, x: x.sigmoid(),
    "hardswish": lambda _, x: F.hardswish(x),
    "hardsigmoid": gate,
    "add": lambda _, x, y: x + y,
    "multiply": lambda _, x, y: x * y,
    "scale": lambda a, x, factor: x * factor + a["bias"] if a["bias"] else x * factor,
    "cumsum": lambda _, x, axis: x.cumsum(axis),
    "reshape": lambda _, x, shape: x.reshape([size or x.shape[axis] for axis, size in enumerate(shape)]),
    "flatten": lambda a, x: x.flatten(a["start_axis"], a["stop_axis"]),
    "squeeze": lambda _, x, axes: x.squeeze(axes),
    "unsqueeze": lambda _, x, axes: x.unsqueeze(*axes),
    "transpose": lambda a, x: x.permute(a["perm"]),
    "slice": cut,
    "combine": lambda _, *parts: list(parts),
    "concat": lambda _, parts, axis: torch.cat(parts, axis),
    "stack": lambda _, sizes: sizes,
    "shape64": lambda _, x: list(x.shape),
    "full": lambda a: int(a["value"]) if a["dtype"].startswith("int") else a["value"],
    "full_like": lambda _, x, value: torch.full_like(x, value),
    "full_int_array": lambda a: a["value"],
}
OF_SHAPE_ALONE = ("shape64", "full_like")
IDENTITIES = ("dropout", "assign", "fetch")


def trace(folder: Path, values: dict[int, Any], x: Any) -> tuple[int, list[pir.Operation]]:
    """Leaves the constants in `values`, and returns the input's number and the steps that depend on it."""
    feed, steps, varying = 0, [], {}
    same: dict[int, int] = {}
    for op in pir.operations(folder):
        op.operands = [same.get(operand, operand) for operand in op.operands]
        if op.name == "data":
            feed, varying[op.result] = op.result, x
        elif op.name in IDENTITIES:
            same[op.result] = op.operands[0]
        else:
            result = OPERATORS[op.name](op.attributes, *(varying.get(at, values.get(at)) for at in op.operands))
            if op.name in OF_SHAPE_ALONE or not any(operand in varying for operand in op.operands):
                values[op.result] = result
            else:
                varying[op.result] = result
                steps.append(op)
    return feed, steps


def merge(steps: list[pir.Operation], constants: dict[int, Any]) -> list[pir.Operation]:
    uses = Counter(operand for step in steps for operand in step.operands)
    makers = {step.result: step for step in steps if uses[step.result] == 1}
    for step in list(steps):
        before = makers.get(step.operands[0])
        if before and step.name == "add" and step.operands[1] in constants:
            weight = constants.get(before.operands[-1])
            if "conv2d" in before.name or (before.name == "matmul" and weight is not None):
                constants[step.operands[1]] = constants[step.operands[1]].flatten()
                if before.name == "matmul":
                    before.name, constants[before.operands[1]] = "linear", constants[before.operands[1]].T.contiguous()
                step.name, step.attributes = before.name, before.attributes
                step.operands = [*before.operands, step.operands[1]]
                steps.remove(before)
        elif before and (step.name, before.name) == ("matmul", "softmax"):
            scores = makers.get(before.operands[0])
            if scores and scores.name == "matmul":
                step.name, step.attributes = "attention", scores.attributes
                step.operands = [*scores.operands, step.operands[1]]
                steps.remove(scores)
                steps.remove(before)
    return steps


@torch.inference_mode()
def load(folder: Path, example: np.ndarray, precision: str) -> Network:
    """The network takes inputs of the example's shape. The switches for TF32 are the process's, so use it at once."""
    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = precision == "tf32"
    torch.backends.cudnn.benchmark = precision != "float64"

    def upload(array: np.ndarray) -> Any:
        tensor = torch.from_numpy(array).to(DEVICE)
        return tensor.to(TYPES[precision]) if tensor.is_floating_point() else tensor

    constants = {value: upload(weight.copy()) for value, weight in pir.map_weights(folder).items()}
    feed, traced = trace(folder, constants, upload(example))
    steps = [(OPERATORS[op.name], op.attributes, op.operands, op.result) for op in merge(traced, constants)]

    @torch.inference_mode()
    def network(x: np.ndarray) -> np.ndarray:
        values = {**constants, feed: upload(x)}
        for function, attributes, operands, result in steps:
            values[result] = function(attributes, *[values[operand] for operand in operands])
        return np.asarray(values[steps[-1][3]].cpu())

    return network


def median_ms(network: Network, x: np.ndarray) -> float:
    times = []
    for _ in range(40):
        start = time.perf_counter()
        network(x)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[10:])


def device_name() -> str:
    device = torch.cuda.get_device_name() if DEVICE == "cuda" else "the CPU, since it finds no GPU"
    return f"PyTorch {torch.__version__} on {device}"
