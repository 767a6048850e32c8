"""Reads a Paddle 3 model without Paddle, and writes its weights."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np


@dataclass
class Operation:
    name: str
    attributes: dict[str, Any]
    operands: list[int]
    result: int


def plain(data: Any) -> Any:
    if isinstance(data, list):
        return [plain(item) for item in data]
    return plain(data.get("D")) if isinstance(data, dict) else data


def entries(folder: Path) -> list[dict[str, Any]]:
    return list(json.loads((folder / "inference.json").read_text())["program"]["regions"][0]["blocks"][0]["ops"])


def operations(folder: Path) -> list[Operation]:
    """Absent operands are left out, and so are all results but the first."""
    return [
        Operation(
            entry["#"][2:],
            {attribute["N"]: plain(attribute["AT"]) for attribute in entry["A"]},
            [operand["%"] for operand in entry["I"] if operand["%"]],
            entry["O"][0]["%"],
        )
        for entry in entries(folder)
        if entry["#"] != "p"
    ]


def weight_shapes(folder: Path) -> dict[int, list[int]]:
    """By the number of each value, in the order of the file of weights."""
    parameters = sorted((entry for entry in entries(folder) if entry["#"] == "p"), key=lambda entry: entry["A"][3])
    return {parameter["O"]["%"]: parameter["O"]["TT"]["D"][1] for parameter in parameters}


def map_weights(folder: Path) -> dict[int, np.ndarray]:
    """Arrays that lie in the file, so that writing to one changes the model."""
    data, at, weights = np.memmap(folder / "inference.pdiparams"), 0, {}
    for value, shape in weight_shapes(folder).items():
        at += 20 + struct.unpack_from("<i", data.data, at + 16)[0]
        weights[value] = np.ndarray(shape, "<f4", data, at)
        at += weights[value].nbytes
    return weights


def clear_matrices(folder: Path) -> None:
    """Zeros take no room in an archive."""
    for weight in map_weights(folder).values():
        if weight.ndim > 1:
            weight[...] = 0


def draw_matrices(folder: Path) -> None:
    """Seeded weights that keep each layer's outputs about as large as its inputs."""
    random = np.random.default_rng(0)
    for weight in map_weights(folder).values():
        if weight.ndim > 1:
            inputs = weight.shape[0] if weight.ndim == 2 else weight[0].size
            weight[...] = (random.random(weight.shape, np.float32) - 0.5) * (12 / inputs) ** 0.5
