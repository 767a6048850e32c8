"""Operators of Paddle 1, which old models hold and today's API no longer writes."""

from typing import Any

import numpy as np
import paddle.nn.functional as F
from case import case, old_op, real, weight

OUT = {"Out": "float32"}


@case(only="pdmodel", x=real(2, 3, 4, 5), y=real(3, 4))
def paddle_one(x: Any, y: Any) -> list[Any]:
    return [
        *old_op("elementwise_add", {"X": x, "Y": y}, OUT, axis=1),
        *old_op("mul", {"X": x, "Y": weight(real(20, 6))}, OUT, x_num_col_dims=2),
        *old_op("matmul", {"X": y, "Y": y}, OUT, transpose_Y=True, alpha=0.5),
        *old_op("mean", {"X": x}, OUT),
        *old_op(
            "fill_constant_batch_size_like", {"Input": x}, OUT, shape=[2, -1], value=3.0, output_dim_idx=1, dtype=5
        ),
        *old_op("share_data", {"X": y}, OUT),
        *old_op("sum", {"X": [y, y]}, OUT),
        *old_op("nearest_interp", {"X": x}, OUT, scale=1.5, interp_method="nearest", align_corners=False),
        *old_op("bilinear_interp", {"X": x}, OUT, out_h=6, out_w=7, interp_method="bilinear"),
        old_op("flatten2", {"X": x}, {**OUT, "XShape": "float32"}, axis=2)[0],
    ]


@case(only="pdmodel", x=real(2, 4, 3, 5))
def more_of_paddle_one(x: Any) -> list[Any]:
    def op(kind: str, **attributes: Any) -> Any:
        return old_op(kind, {"X": x}, OUT, **attributes)[0]

    two = {**OUT, "MidOut": "float32"}
    return [
        op("expand", expand_times=[1, 1, 2, 1]),
        op("reverse", axis=[1, 3]),
        op("shuffle_channel", group=2),
        op("crop", shape=[1, 2, 2, 2], offsets=[1, 1, 0, 3]),
        op("fill_zeros_like"),
        op("bicubic_interp", out_h=4, out_w=7, interp_method="bicubic", align_corners=False),
        *(old_op(kind, {"X": x}, {"Out": "bool"})[0] for kind in ("isnan", "isinf")),
        old_op("lrn", {"X": x}, two, n=3, alpha=0.2)[0],
        old_op("norm", {"X": x}, {**OUT, "Norm": "float32"}, axis=1)[0],
        *old_op("affine_channel", {"X": x, "Scale": weight(real(4)), "Bias": weight(real(4))}, OUT, data_layout="NCHW"),
        *old_op("pow", {"X": x, "FactorTensor": weight(np.array([3], "float32"))}, OUT),
    ]


def plain_padding(x: Any) -> list[Any]:
    padded = [F.pad(x, [2, 1, 1, 0], mode, 2.0) for mode in ("constant", "reflect", "replicate")]
    return [*padded, F.pad(x, [2, 1, 1, 0], data_format="NHWC")]


@case(only="pdmodel", twin=plain_padding, x=real(1, 2, 3, 4))
def old_padding(x: Any) -> list[Any]:
    forms = [{"mode": mode, "pad_value": 2.0} for mode in ("constant", "reflect", "edge")] + [{"data_format": "NHWC"}]
    return [old_op("pad2d", {"X": x}, OUT, paddings=[1, 0, 2, 1], **form)[0] for form in forms]
