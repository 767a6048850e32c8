"""Making, reshaping, cutting and joining tensors."""

from typing import Any

import numpy as np
import paddle
from case import case, real, whole


@case(x=real(2, 3, 4))
def reshaping(x: Any) -> list[Any]:
    return [
        x.reshape([0, -1]),
        x.flatten(1),
        x.unsqueeze([0, -1]).squeeze(0),
        x.transpose([2, 0, 1]),
        x[:, :1].expand([2, 2, 5, -1]),
        paddle.assign(x),
    ]


@case(x=whole(4, 5, 6))
def cutting(x: Any) -> list[Any]:
    slices = [x[1], x[-1, 1:3], x[:, ::2, 1:-1], x[:, :, ::-2], paddle.slice(x, [2], [-3], [100])]
    joins = [paddle.concat([x, x[:, :2]], 1), paddle.stack([x[0], x[1]], -1)]
    return [*slices, *joins, *x.split(2, 2), *x.split([1, -1, 2], 1)]


@case(dynamic=True, x=real(2, 3, 4))
def shape_arithmetic(x: Any) -> list[Any]:
    shape = paddle.shape(x)
    return [
        shape,
        x.reshape([shape[0] * shape[1], shape[2]]),
        paddle.full([shape[2], 2], 1.5),
        paddle.full_like(x, 7, "int32"),
        x + paddle.assign(np.arange(4, dtype="float32")),
    ]


@case(x=real(3, 4))
def sizes_from_data(x: Any) -> list[Any]:
    chosen = x.masked_select(x > 0)
    return [paddle.nonzero(x > 0), chosen * 2, chosen.sum(), x.masked_select(x > 99)]


@case(only="pir", x=real(0, 3))
def empty(x: Any) -> list[Any]:
    return [x + 1, x.transpose([1, 0]), x.sum(0), paddle.concat([x, x], 1)]
