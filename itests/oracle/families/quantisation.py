"""What quantisation-aware training leaves in a model."""

from typing import Any

import numpy as np
import paddle
from case import case, old_op, positive, real, weight


@case(only="pdmodel", x=real(3, 4, 2) * 1.01)
def linear_quantisation(x: Any) -> list[Any]:
    def convert(kind: str, value: Any, scale: Any, axis: int) -> Any:
        zero = paddle.zeros_like(scale)
        inputs = {"X": value, "Scale": scale, "ZeroPoint": zero}
        return old_op(kind, inputs, {"Y": "float32"}, quant_axis=axis, bit_length=4, is_test=True)[0]

    results = []
    for scale, axis in ((weight(positive(1)), -1), (weight(positive(4)), 1)):
        levels = convert("quantize_linear", x, scale, axis)
        results += [levels, convert("dequantize_linear", levels, scale, axis)]
    return results


@case(only="pdmodel", x=real(3, 4, 2, 2) * 1.01)
def fake_quantisation(x: Any) -> list[Any]:
    def op(kind: str, inputs: dict[str, Any], **attributes: Any) -> Any:
        return old_op(kind, {"X": x, **inputs}, {"Out": "float32", "OutScale": "float32"}, **attributes)[0]

    scale = weight(np.array([1.3], "float32"))
    return [
        op("fake_quantize_dequantize_moving_average_abs_max", {"InScale": scale}, is_test=True),
        op("fake_quantize_dequantize_abs_max", {}, bit_length=4),
        op("fake_channel_wise_quantize_dequantize_abs_max", {}, quant_axis=1, bit_length=5),
        op("moving_average_abs_max_scale", {}, is_test=True),
    ]
