"""Branches, loops and tensor arrays."""

from typing import Any

import paddle
from case import case, real, weight, whole
from paddle.static.nn import cond, while_loop
from paddle.tensor.manipulation import tensor_array_to_tensor


@case(x=real(2, 3))
def branches(x: Any) -> list[Any]:
    total = x.abs().sum()
    return [cond(total > 0, lambda: x * 2, lambda: x - 1), cond(total < 0, lambda: x * 2, lambda: x - 1)]


@case(x=real(2, 3), steps=whole(1, low=4, high=5))
def loop(x: Any, steps: Any) -> list[Any]:
    matrix = weight(real(3, 3))

    def body(step: Any, state: Any) -> list[Any]:
        mixed = paddle.tanh(state @ matrix)
        return [step + 1, cond(step % 2 == 0, lambda: mixed + x, lambda: mixed * 2)]

    return list(while_loop(lambda step, _: step < steps, body, [paddle.zeros([1], "int64"), x + 0]))


@case(x=real(2, 3), steps=whole(1, low=3, high=4))
def collecting_loop(x: Any, steps: Any) -> list[Any]:
    zero = paddle.zeros([1], "int64")
    array = paddle.tensor.array_write(x, zero)

    def body(step: Any) -> list[Any]:
        paddle.tensor.array_write(paddle.tensor.array_read(array, step) * 2, step + 1, array)
        return [step + 1]

    (count,) = while_loop(lambda step: step < steps, body, [paddle.zeros([1], "int64")])
    return [count, tensor_array_to_tensor(array, 0, True)[0], paddle.tensor.array_length(array), array[1]]
