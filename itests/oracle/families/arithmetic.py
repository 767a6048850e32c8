"""Elementwise mathematics, reductions and matrix products."""

from typing import Any

import numpy as np
import paddle
from case import case, positive, real, weight, whole

BINARY = [paddle.add, paddle.subtract, paddle.multiply, paddle.maximum, paddle.minimum]
DIVISIONS = [paddle.floor_divide, paddle.remainder]
COMPARISONS = [paddle.equal, paddle.not_equal, paddle.less_than, paddle.less_equal]
COMPARISONS += [paddle.greater_than, paddle.greater_equal]


@case(x=real(2, 1, 5), y=positive(3, 5), scalar=positive())
def reals(x: Any, y: Any, scalar: Any) -> list[Any]:
    broadcast = [function(x, y) for function in [*BINARY, *DIVISIONS, *COMPARISONS, paddle.divide]]
    return [*broadcast, paddle.pow(y, x), x + x, scalar * x, scalar + scalar, paddle.add_n([y, y, y])]


@case(x=whole(3, 4), y=whole(4, low=1))
def integers(x: Any, y: Any) -> list[Any]:
    both = [function(x, y) for function in [*BINARY, *DIVISIONS, *COMPARISONS]]
    logic = [paddle.logical_and(x > 0, y > 4), paddle.logical_or(x > 0, y > 4), paddle.logical_not(x > 0)]
    return [*both, *logic, x.abs(), x.clip(-2, 3), paddle.scale(x, 2, 1), x.astype("float32"), x.astype("bool")]


@case(x=real(3, 7), y=positive(3, 7, dtype="float64"))
def functions(x: Any, y: Any) -> list[Any]:
    signed = [x.abs(), x.square(), x.exp(), x.erf(), x.floor(), x.clip(-0.5, 1), (x * 4).astype("int32")]
    return [*signed, y.sqrt(), y.rsqrt(), y.log(), y.pow(1.5), paddle.scale(x, 2, 3, bias_after_scale=False)]


@case(x=real(2, 3, 4), counts=whole(3, 4, dtype="int32"))
def reductions(x: Any, counts: Any) -> list[Any]:
    each = [
        function(x, axis, keepdim=keep)
        for function in (paddle.mean, paddle.sum, paddle.max, paddle.min)
        for axis, keep in ((None, False), ([0, -1], True), (1, False))
    ]
    each += [x.prod(1), (x > 0).any(-1), (x > -2).all(), paddle.nn.functional.normalize(x, 3), x.norm(1, 2)]
    each += [x.cumsum(1), x.cumsum(), counts.astype("int64").cumsum(-1)]
    return [*each, counts.sum(0), counts.max(1), x.argmax(1), x.argmax(), x.argmax(-1, True, "int32")]


@case(
    x=np.concatenate([real(3, 70), -positive(1, 70), np.full((1, 70), -np.inf, "float32"), np.ones((1, 70), "float32")])
)
def long_rows(x: Any) -> list[Any]:
    normal = paddle.nn.functional.layer_norm(x[:4], [70], weight(real(70)), weight(real(70)))
    return [x.argmax(-1), x[:4].max(-1), paddle.nn.functional.softmax(x[:4] * 9), normal]


@case(x=real(2, 3, 5, 19), y=real(3, 19, 17), vector=real(19))
def products(x: Any, y: Any, vector: Any) -> list[Any]:
    return [
        x @ y,
        paddle.matmul(x, x, transpose_y=True),
        paddle.matmul(y, y[0], transpose_x=True),
        x @ vector,
        vector @ y,
        vector @ vector,
        x @ weight(real(19, 21)),
        paddle.matmul(x, weight(real(3, 19)), transpose_y=True),
        x.astype("float64") @ vector.astype("float64"),
    ]
