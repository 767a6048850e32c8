"""Convolutions, and what is fused into them."""

from typing import Any

import paddle
import paddle.nn.functional as F
from case import case, positive, real, weight


def norm(x: Any) -> Any:
    channels = x.shape[1]
    mean, scale, bias = (weight(real(channels)) for _ in range(3))
    return F.batch_norm(x, mean, weight(positive(channels)), scale, bias)


@case(x=real(2, 5, 9, 11))
def direct(x: Any) -> list[Any]:
    return [
        F.conv2d(x, weight(real(7, 5, 3, 3)), weight(real(7)), padding=1),
        F.conv2d(x, weight(real(3, 5, 3, 2)), stride=2, padding=[0, 1, 2, 0]),
        F.conv2d(x, weight(real(2, 5, 3, 3)), stride=(1, 2), padding="SAME"),
        F.conv2d(x, weight(real(2, 5, 2, 3)), dilation=2, padding="VALID"),
        F.conv2d(x, weight(real(3, 5, 1, 1)), stride=2),
    ]


@case(x=real(1, 20, 14, 13))
def wide(x: Any) -> list[Any]:
    return [
        F.conv2d(x, weight(real(18, 20, 3, 3)), padding=1),
        F.conv2d(x, weight(real(6, 10, 3, 3)), groups=2, stride=2),
        F.conv2d(x, weight(real(9, 20, 1, 1))),
    ]


@case(x=real(1, 19, 7, 10))
def depthwise(x: Any) -> list[Any]:
    return [
        F.conv2d(x, weight(real(19, 1, 3, 3)), weight(real(19)), padding=1, groups=19),
        F.conv2d(x, weight(real(19, 1, 5, 5)), padding=2, stride=2, groups=19),
        F.conv2d(x, weight(real(38, 1, 3, 3)), dilation=2, groups=19),
    ]


@case(x=real(2, 6, 4, 5))
def transposed(x: Any) -> list[Any]:
    return [
        F.conv2d_transpose(x, weight(real(6, 1, 2, 2)), weight(real(1)), stride=2),
        F.conv2d_transpose(x, weight(real(6, 5, 3, 3)), stride=2, padding=1, output_padding=1),
        F.conv2d_transpose(x, weight(real(6, 2, 3, 3)), stride=2, groups=2, output_size=[10, 11]),
        F.conv2d_transpose(x, weight(real(6, 1, 4, 4)), stride=2, padding=1, groups=6),
        F.conv2d_transpose(x, weight(real(6, 2, 2, 2)), dilation=2),
    ]


@case(x=real(1, 6, 5, 3), kernel=real(4, 3, 3, 3))
def channels_last_and_computed_filter(x: Any, kernel: Any) -> list[Any]:
    return [F.conv2d(x, kernel, padding=1, data_format="NHWC"), F.conv2d(x.transpose([0, 3, 1, 2]), kernel)]


@case(x=real(2, 3, 8, 8))
def residual_network(x: Any) -> list[Any]:
    stem = F.relu(norm(F.conv2d(x, weight(real(12, 3, 3, 3) / 4), padding=1)))
    inner = F.hardswish(norm(F.conv2d(stem, weight(real(12, 1, 3, 3) / 4), padding=1, groups=12)) * 0.5 + 1)
    gate = F.hardsigmoid(F.conv2d(F.adaptive_avg_pool2d(inner, 1), weight(real(12, 12, 1, 1)), weight(real(12))))
    block = F.relu6(F.conv2d(inner * gate, weight(real(12, 12, 1, 1) / 4)) + stem)
    coarse = F.swish(F.conv2d(F.max_pool2d(block, 2), weight(real(12, 12, 1, 1) / 4)))
    joined = paddle.concat([F.interpolate(coarse, scale_factor=2) + block, F.prelu(stem - 1, weight(real(12)))], 1)
    head = F.gelu(F.conv2d(joined, weight(real(5, 24, 3, 3) / 8), stride=2))
    return [F.sigmoid(head), F.linear(head.flatten(1), weight(real(45, 4)), weight(real(4))), F.avg_pool2d(joined, 3)]
