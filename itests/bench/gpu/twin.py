"""Runs an exported Paddle classifier in eager PyTorch, with the same layers and weights."""

import json
import statistics
import struct
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
torch.backends.cudnn.benchmark = True
torch.backends.cudnn.allow_tf32 = False
torch.backends.cuda.matmul.allow_tf32 = False
Network = Callable[[np.ndarray], np.ndarray]


def convolve(a: dict[str, Any], x: Any, weight: Any) -> Any:
    return F.conv2d(x, weight, None, a["strides"], a["paddings"], a["dilations"], a["groups"])


def pool(a: dict[str, Any], x: Any, size: list[int]) -> Any:
    return F.adaptive_avg_pool2d(x, size) if a["adaptive"] else F.max_pool2d(x, size, a["strides"], a["paddings"])


OPERATORS: dict[str, Callable[..., Any]] = {
    "conv2d": convolve,
    "depthwise_conv2d": convolve,
    "pool2d": pool,
    "batch_norm_": lambda a, x, *statistics: F.batch_norm(x, *statistics, eps=a["epsilon"]),
    "relu": lambda _, x: F.relu(x),
    "relu6": lambda _, x: F.relu6(x),
    "hardswish": lambda _, x: F.hardswish(x),
    "hardsigmoid": lambda a, x: (x * a["slope"] + a["offset"]).clamp(0, 1) if a["slope"] > 0.17 else F.hardsigmoid(x),
    "add": lambda _, x, y: x + y,
    "multiply": lambda _, x, y: x * y,
    "matmul": lambda _, x, y: x @ y,
    "reshape": lambda _, x, shape: x.reshape(shape),
    "flatten": lambda a, x: x.flatten(a["start_axis"], a["stop_axis"]),
    "dropout": lambda _, x, *rest: x,
    "fetch": lambda _, x: x,
    "full": lambda a: a["value"],
    "full_int_array": lambda a: a["value"],
}


def plain(data: Any) -> Any:
    return (
        [plain(item) for item in data]
        if isinstance(data, list)
        else plain(data.get("D"))
        if isinstance(data, dict)
        else data
    )


def read_weights(file: Path, parameters: list[dict[str, Any]]) -> dict[int, Any]:
    data, at, values = file.read_bytes(), 0, {}
    for parameter in sorted(parameters, key=lambda op: op["A"][3]):
        shape = parameter["O"]["TT"]["D"][1]
        at += 20 + struct.unpack_from("<i", data, at + 16)[0]
        array = np.frombuffer(data, "<f4", int(np.prod(shape)), at)
        values[parameter["O"]["%"]] = torch.tensor(array.reshape(shape), device=DEVICE)
        at += array.nbytes
    return values


def load(folder: Path) -> Network:
    ops = json.loads((folder / "inference.json").read_text())["program"]["regions"][0]["blocks"][0]["ops"]
    constants = read_weights(folder / "inference.pdiparams", [op for op in ops if op["#"] == "p"])
    feed = next(op["O"][0]["%"] for op in ops if op["#"] == "1.data")
    steps = []
    for op in (op for op in ops if op["#"] not in ("p", "1.data")):
        function, result = OPERATORS[op["#"][2:]], op["O"][0]["%"]
        attributes = {entry["N"]: plain(entry["AT"]) for entry in op["A"]}
        operands = [operand["%"] for operand in op["I"] if operand["%"]]
        if all(operand in constants for operand in operands):
            constants[result] = function(attributes, *(constants[operand] for operand in operands))
        else:
            steps.append((function, attributes, operands, result))

    @torch.inference_mode()
    def network(x: np.ndarray) -> np.ndarray:
        values = {**constants, feed: torch.from_numpy(x).to(DEVICE)}
        for function, attributes, operands, result in steps:
            values[result] = function(attributes, *[values[operand] for operand in operands])
        return np.asarray(values[steps[-1][3]].cpu())

    return network


def median_ms(network: Network, x: np.ndarray) -> float:
    times = []
    for _ in range(120):
        start = time.perf_counter()
        network(x)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[20:])


def device_name() -> str:
    return str(torch.cuda.get_device_name()) if DEVICE == "cuda" else "the CPU, since it finds no GPU"
