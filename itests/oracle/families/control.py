"""Branches, loops and tensor arrays."""

from typing import Any

import paddle
import paddle.nn.functional as F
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


@case(only="pir", x=real(2, 3))
def lists(x: Any) -> list[Any]:
    array = paddle.tensor.create_array("float32", [x, x * 2, x * 3, x * 4])
    last = paddle._pir_ops.array_pop(array, -1)
    tail = paddle._pir_ops.slice_array(array, [1], [9])
    return [last, paddle.tensor.array_length(array), tensor_array_to_tensor(tail, 1)[0]]


@case(only="pdmodel", x=real(2, 3))
def old_lists(x: Any) -> list[Any]:
    array = paddle.tensor.create_array("float32", [x, x * 2, x * 3])
    return [tensor_array_to_tensor(array[1:], 1)[0]]


@case(features=real(2, 5, 4))
def table_decoder(features: Any) -> list[Any]:
    """Attends, picks a token and fills a slot of its result in each step, until every row has given a 0."""
    cell, classes = paddle.nn.GRUCell(4 + 3, 4), weight(real(4, 3) * 4)

    def goes_on(step: Any, _state: Any, _token: Any, tokens: Any) -> Any:
        return paddle.logical_and(step < 6, paddle.logical_not((tokens == 0).any(-1).all()))

    def body(step: Any, state: Any, token: Any, tokens: Any) -> list[Any]:
        shares = F.softmax((features + state.unsqueeze(1)).tanh().sum(-1, keepdim=True), 1)
        state = cell(paddle.concat([(shares * features).sum(1), F.one_hot(token, 3)], 1), state)[0]
        token = (state @ classes).argmax(1)
        return [step + 1, state, token, paddle.static.setitem(tokens, (slice(None), step), token)]

    start = [paddle.zeros([], "int64"), paddle.zeros([2, 4]), paddle.ones([2], "int64"), paddle.ones([2, 6], "int64")]
    steps, state, _, tokens = while_loop(goes_on, body, start)
    return [state, tokens[:, :steps]]
