"""Operators of Paddle 1, which old models hold and today's API no longer writes."""

from typing import Any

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
