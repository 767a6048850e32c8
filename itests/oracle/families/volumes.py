"""Convolution, pooling, resizing and sampling in one and three dimensions, and their rarer forms in two."""

from typing import Any

import paddle
import paddle.nn.functional as F
from case import case, positive, real, weight
from paddle.vision.ops import deform_conv2d


@case(x=real(2, 4, 9))
def one_dimension(x: Any) -> list[Any]:
    convolved = [
        F.conv1d(x, weight(real(4, 2, 3)), weight(real(4)), padding=2, dilation=2, groups=2),
        F.conv1d(x, weight(real(3, 9, 2)), data_format="NLC"),
        F.conv1d_transpose(x, weight(real(4, 2, 3)), stride=2),
    ]
    pooled = [F.max_pool1d(x, 2, ceil_mode=True), F.avg_pool1d(x, 3, 1, 1), F.adaptive_max_pool1d(x, 4)]
    resized = [F.interpolate(x, [14], None, "linear", *ends, "NCW") for ends in ((True, 0), (False, 0), (False, 1))]
    return [*convolved, *pooled, *resized, F.pad(x, [2, 1], "replicate", data_format="NCL"), F.instance_norm(x)]


@case(x=real(2, 4, 3, 4, 4))
def three_dimensions(x: Any) -> list[Any]:
    convolved = [
        F.conv3d(x, weight(real(2, 4, 2, 3, 3)), weight(real(2)), (1, 2, 1), [0, 1, 1, 1, 2, 0]),
        F.conv3d(x, weight(real(2, 2, 2, 2, 2)), dilation=(1, 2, 1), groups=2),
        F.conv3d(x, weight(real(2, 4, 3, 1, 2)), stride=2, padding="SAME", data_format="NDHWC"),
        F.conv3d_transpose(x[:1], weight(real(4, 1, 2, 3, 2)), stride=(2, 1, 2), padding=1, groups=2),
        F.conv3d_transpose(x[:1, :, :2], weight(real(4, 1, 2, 2, 2)), stride=(1, 2, 1), output_size=[3, 9, 5]),
    ]
    pooled = [F.max_pool3d(x, 2, ceil_mode=True), F.avg_pool3d(x, 3, 2, 1), F.avg_pool3d(x, 3, 2, 1, exclusive=False)]
    pooled += [F.adaptive_avg_pool3d(x, (2, 3, 1)), F.max_pool3d(x, 2, data_format="NDHWC")]
    return [*convolved, *pooled, *F.max_pool3d(x, 2, return_mask=True)]


@case(x=real(1, 2, 2, 3, 3), image=real(1, 2, 4, 5), maps=real(1, 3, 4) / 2)
def more_resizing(x: Any, image: Any, maps: Any) -> list[Any]:
    volumes = [F.interpolate(x, [3, 2, 5], None, "trilinear", flag, 0, "NCDHW") for flag in (True, False)]
    volumes += [
        F.interpolate(x, None, 2, "nearest", data_format="NCDHW"),
        F.interpolate(x, None, 1.5, "trilinear", data_format="NDHWC"),
    ]
    cubic = [F.interpolate(image, [7, 3], None, "bicubic", flag) for flag in (True, False)]
    images = [F.interpolate(image, None, 1.7, "bicubic"), F.interpolate(image, [2, 3], mode="area")]
    images += [F.interpolate(image, [3, 7], None, mode, data_format="NHWC") for mode in ("nearest", "bilinear")]
    grids = [F.affine_grid(maps[:, :2, :3], [1, 2, 3, 4], flag) for flag in (True, False)]
    grids += [F.affine_grid(maps, [1, 2, 2, 3, 2], flag) for flag in (True, False)]
    sampled = [
        F.grid_sample(x, grids[2] * 2, "bilinear", border, False) for border in ("zeros", "border", "reflection")
    ]
    return [*volumes, *cubic, *images, *grids, *sampled]


@case(only="pir", x=real(1, 2, 2, 3, 3), grid=real(1, 2, 2, 3, 3) + 0.003)
def nearest_voxels(x: Any, grid: Any) -> list[Any]:
    """Paddle 2 truncates these positions, where Paddle 3 rounds them."""
    return [F.grid_sample(x, grid, "nearest")]


@case(x=real(2, 4, 5, 6), offsets=real(2, 24, 3, 4) * 2, mask=positive(2, 12, 3, 4))
def deformable(x: Any, offsets: Any, mask: Any) -> list[Any]:
    return [
        deform_conv2d(x, offsets, weight(real(6, 2, 3, 2)), weight(real(6)), 2, 1, 1, 2, 2, mask),
        deform_conv2d(x, offsets[:, :8], weight(real(3, 4, 2, 2)), dilation=2),
    ]


@case(x=real(2, 2, 4, 6))
def patches(x: Any) -> list[Any]:
    columns = F.unfold(x, [2, 3], [1, 2], [1, 0, 0, 2], [2, 1])
    largest, places = F.max_pool2d(x, 2, return_mask=True)
    pooled = [largest, places, F.max_unpool2d(largest, places, 2), *F.adaptive_max_pool2d(x, (3, 4), True)]
    return [columns, F.fold(F.unfold(x, 3, 1, 1), [4, 6], 3, 1, 1), *pooled, *F.max_pool2d(x, 3, 2, 1, True)]


@case(x=real(2, 6, 3, 4) + 5)
def more_normalisation(x: Any) -> list[Any]:
    def group_norm(groups: int, channels: int, layout: str) -> Any:
        start = [paddle.nn.initializer.Assign(real(channels)) for _ in range(2)]
        return paddle.nn.GroupNorm(groups, channels, 1e-3, *start, layout)(x)

    single = F.instance_norm(x, weight=weight(real(6)), bias=weight(real(6)))
    return [group_norm(3, 6, "NCHW"), group_norm(2, 4, "NHWC"), single, F.local_response_norm(x, 3, 0.1)]


@case(x=real(1, 1, 29, 27), kernel=real(1, 40, 3, 3))
def unfolded_in_parts(x: Any, kernel: Any) -> list[Any]:
    return [F.conv2d(x * kernel[:, :, :1, :1], kernel, padding=1)]
