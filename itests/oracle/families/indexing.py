"""Gathering, sorting, padding, sampling and assigning by index."""

from typing import Any

import numpy as np
import paddle
import paddle.nn.functional as F
from case import RANDOM, case, real, whole


@case(x=real(3, 4, 2), rows=whole(5, low=0, high=3), points=whole(2, 3, 2, low=0, high=3))
def gathering(x: Any, rows: Any, points: Any) -> list[Any]:
    taken = [x.gather(rows), x.gather(rows, 1), x.index_select(rows, 1), x.gather_nd(points), F.one_hot(rows, 4)]
    return [*taken, paddle.where(x > 0, x, x * 3), x.flip([0, -1]), x.tile([2, 1, 2, 3]), x.tile([2])]


@case(x=RANDOM.permutation(42).reshape(2, 7, 3).astype("float32"), count=np.array([5]))
def sorting(x: Any, count: Any) -> list[Any]:
    grid = paddle.meshgrid(paddle.arange(count), paddle.arange(9, 2, -3))
    return [
        *x.topk(3, 1),
        *x.topk(2, largest=False),
        x.argsort(1, True),
        x.sort(0),
        *grid,
        paddle.arange(0.5, 2, 0.4, "float32"),
    ]


@case(x=real(3, 4, 5), row=real(5))
def assigning(x: Any, row: Any) -> list[Any]:
    assign = paddle.static.setitem
    return [assign(x + 0, (1, slice(1, 3)), row), assign(x + 0, (..., slice(0, 5, 2)), 7), assign(x + 0, -1, x[0])]


@case(x=real(1, 2, 4, 5), grid=real(1, 3, 4, 2))
def padding_and_sampling(x: Any, grid: Any) -> list[Any]:
    padded = [F.pad(x, [1, 2, 3, 0], mode, 1.5) for mode in ("constant", "reflect", "replicate", "circular")]
    borders = [(border, corners) for border in ("zeros", "border", "reflection") for corners in (True, False)]
    sampled = [F.grid_sample(x, grid, "bilinear", *border) for border in borders]
    return [*padded, F.pad(x, [1, 0, 0, 1], data_format="NHWC"), *sampled, F.grid_sample(x, grid + 0.003, "nearest")]
