"""Pooling, normalisation, resizing and activations."""

from typing import Any

import paddle
import paddle.nn.functional as F
from case import case, positive, real, weight


def pools(x: Any) -> list[Any]:
    return [
        F.max_pool2d(x, 3, 2, 1),
        F.max_pool2d(x, 2, 2, ceil_mode=True),
        F.max_pool2d(x, (3, 2), 2, "SAME"),
        F.avg_pool2d(x, 3, 2, 1),
        F.avg_pool2d(x, 3, 2, 1, ceil_mode=True, exclusive=False),
        F.adaptive_avg_pool2d(x, 1),
        F.adaptive_avg_pool2d(x, (3, 4)),
        x.mean([2, 3], keepdim=True),
    ]


@case(x=real(2, 3, 7, 8))
def pooling(x: Any) -> list[Any]:
    return [*pools(x), F.max_pool2d(x, 2, data_format="NHWC")]


@case(x=real(1, 3, 7, 8))
def pooling_after_convolution(x: Any) -> list[Any]:
    return pools(F.conv2d(x, weight(real(5, 3, 1, 1))))


@case(x=real(2, 3, 4, 5))
def normalisation(x: Any) -> list[Any]:
    def statistics(count: int) -> list[Any]:
        return [weight(real(count)), weight(positive(count)), weight(real(count)), weight(real(count))]

    return [
        F.batch_norm(x, *statistics(3)),
        F.batch_norm(x, *statistics(5), data_format="NHWC"),
        F.layer_norm(x, [5], weight(real(5)), weight(real(5))),
        F.layer_norm(x, [4, 5]),
        F.softmax(x * 30),
        F.softmax(x, 1),
    ]


@case(x=real(1, 2, 4, 5))
def resizing(x: Any) -> list[Any]:
    return [
        F.interpolate(x, scale_factor=2),
        F.interpolate(x, size=[7, 3]),
        F.interpolate(x, scale_factor=1.5, mode="bilinear"),
        F.interpolate(x, size=[6, 9], mode="bilinear", align_corners=True),
        F.interpolate(x, size=[3, 8], mode="bilinear", align_mode=1),
        F.interpolate(x, size=paddle.shape(x)[2:].astype("int32") * 2, mode="bilinear"),
    ]


@case(x=real(2, 3, 7) * 3)
def activations(x: Any) -> list[Any]:
    plain = [F.relu, F.relu6, F.leaky_relu, F.sigmoid, F.hardsigmoid, F.swish, F.silu, F.hardswish, F.gelu, F.tanh]
    return [
        *(function(x) for function in plain),
        F.gelu(x, approximate=True),
        F.prelu(x, weight(real(1))),
        F.prelu(x, weight(real(3))),
        F.dropout(x, 0.3, training=False),
        F.dropout(x, 0.3, training=False, mode="downscale_in_infer"),
    ]


@case(x=real(2, 3, 5, 6))
def gates(x: Any) -> list[Any]:
    image, other = (F.conv2d(x, weight(real(11, 3, 1, 1))) for _ in range(2))
    gate = F.sigmoid(F.adaptive_avg_pool2d(image, 1))
    return [image + image * gate, F.relu(gate * image + image), image + image * other, other + image * gate, gate]


@case(x=real(2, 6, 3, 5))
def spreading_to_one_channel(x: Any) -> list[Any]:
    return [F.conv2d_transpose(x, weight(real(6, 1, *size)), stride=size) for size in [(3, 3), (2, 4), (4, 4), (3, 1)]]
