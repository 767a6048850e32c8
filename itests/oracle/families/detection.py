"""Anchors, proposals and suppression."""

from typing import Any

import numpy as np
import paddle
import paddle.nn.functional as F
from case import RANDOM, case, old_op, real, weight
from paddle.vision import ops


def boxes(*shape: int, side: float = 30) -> np.ndarray:
    corners = RANDOM.uniform(0, side, (*shape, 2))
    return np.concatenate([corners, corners + RANDOM.uniform(2, side, (*shape, 2))], -1).astype("float32")


def scores(*shape: int) -> np.ndarray:
    return np.asarray(RANDOM.random(shape), "float32")


def suppress(corners: Any, by_class: Any, counts: Any, normalized: bool) -> list[Any]:
    settings = {"score_threshold": 0.3, "nms_top_k": 8, "keep_top_k": 7, "nms_threshold": 0.2}
    settings |= {"normalized": normalized, "nms_eta": 1.0, "background_label": 1}
    if paddle.framework.in_pir_mode():
        return list(paddle._C_ops.multiclass_nms3(corners, by_class, counts, *settings.values()))
    inputs = {"BBoxes": corners, "Scores": by_class, **({} if counts is None else {"RoisNum": counts})}
    return old_op("multiclass_nms3", inputs, {"Out": "float32", "Index": "int32", "NmsRoisNum": "int32"}, **settings)


@case(
    shared=boxes(2, 12),
    first=scores(2, 3, 12),
    own=boxes(14, 3),
    second=scores(14, 3),
    counts=np.array([9, 5], "int32"),
)
def suppression(shared: Any, first: Any, own: Any, second: Any, counts: Any) -> list[Any]:
    return [*suppress(shared, first, None, True), *suppress(own, second, counts, False)]


@case(features=real(1, 2, 3, 4), image=real(1, 1, 12, 16), shifts=real(2, 48, 4))
def anchors(features: Any, image: Any, shifts: Any) -> list[Any]:
    priors, variances = ops.prior_box(features, image, [3.0], [6.0], [2.0], flip=True, clip=True)
    ordered, _ = ops.prior_box(features, image, [3.0], [6.0], [2.0], steps=[3.0, 5.0], min_max_aspect_ratios_order=True)
    flat = priors.reshape([48, 4])
    decoded = ops.box_coder(flat, variances.reshape([48, 4]), shifts, "decode_center_size")
    return [priors, ordered, decoded, ops.box_coder(flat, [0.1, 0.2, 0.3, 0.4], shifts, "decode_center_size", False)]


@case(plain=real(2, 14, 3, 4), aware=real(2, 16, 3, 4), sizes=np.array([[90, 120], [50, 70]], "int32"))
def yolo(plain: Any, aware: Any, sizes: Any) -> list[Any]:
    priors = [10, 13, 33, 23]
    first = ops.yolo_box(plain, sizes, priors, 2, 0.4, 8, scale_x_y=1.1)
    return [*first, *ops.yolo_box(aware, sizes, priors, 2, 0.4, 8, clip_bbox=False, iou_aware=True)]


@case(
    objectness=scores(2, 2, 3, 4),
    shifts=real(2, 8, 3, 4),
    sizes=np.array([[40, 50], [45, 35]], "float32"),
    priors=boxes(3, 4, 2),
    features=real(2, 2, 10, 12),
)
def proposals(objectness: Any, shifts: Any, sizes: Any, priors: Any, features: Any) -> list[Any]:
    variances = paddle.full_like(priors, 0.5)
    rois, probabilities, counts = ops.generate_proposals(
        objectness, shifts, sizes, priors, variances, 15, 6, return_rois_num=True
    )
    counts = counts.reshape([-1])
    levels, order, level_counts = ops.distribute_fpn_proposals(rois, 2, 3, 3, 14, rois_num=counts)
    cut = [ops.roi_align(features, rois, counts, 2, 0.25), ops.roi_align(features, rois, counts, (1, 3), 0.3, 2, False)]
    return [rois, probabilities, counts, *levels, order, *level_counts, *cut]


def rotated(*shape: int) -> np.ndarray:
    angle = RANDOM.uniform(0, np.pi, (*shape, 1))
    corners = RANDOM.uniform(0, 9, (*shape, 1)) * (1 + 1j) + np.exp(1j * angle) * np.array(
        [4 + 2j, 2j - 4, -4 - 2j, 4 - 2j]
    )
    return np.stack([corners.real, corners.imag], -1).reshape(*shape, 8).astype("float32")


@case(corners=boxes(2, 12), by_class=scores(2, 3, 12), outlines=rotated(2, 12))
def more_suppression(corners: Any, by_class: Any, outlines: Any) -> list[Any]:
    linear = ops.matrix_nms(corners, by_class, 0.2, 0.25, 8, 9, return_index=True)
    gaussian = ops.matrix_nms(corners, by_class, 0.1, 0.3, -1, -1, True, 1.5, -1, False, True)
    nothing = ops.matrix_nms(corners, by_class, 2.0, 0.1, 8, 9)[:2]
    greedy = [ops.nms(corners[0], 0.2), ops.nms(corners[1], 0.1, by_class[0, 0])]
    return [*linear, *gaussian, *nothing, *greedy, *suppress(outlines, by_class, None, True)]


@case(features=real(2, 8, 6, 7), rois=boxes(5, side=12), counts=np.array([2, 3], "int32"))
def pooled_boxes(features: Any, rois: Any, counts: Any) -> list[Any]:
    shifts = ops.box_coder(rois, [0.1, 0.2, 0.3, 0.4], rois[:3], "encode_center_size", False)
    if paddle.framework.in_pir_mode():
        averages = ops.psroi_pool(features, rois, counts, 2, 0.4)
    else:
        grid = {"pooled_height": 2, "pooled_width": 2, "output_channels": 2, "spatial_scale": 0.4}
        (averages,) = old_op("psroi_pool", {"X": features, "ROIs": rois, "RoisNum": counts}, {"Out": "float32"}, **grid)
    return [ops.roi_pool(features, rois, counts, (2, 3), 0.4), averages, shifts]


@case(
    only="pdmodel",
    features=scores(2, 4, 3, 4),
    shifts=real(2, 16, 3, 4) / 4,
    info=np.array([[48, 64, 2], [40, 60, 1.5]], "float32"),
)
def paddle_one_detector(features: Any, shifts: Any, info: Any) -> list[Any]:
    def op(kind: str, inputs: dict[str, Any], *outputs: str, **attributes: Any) -> list[Any]:
        return old_op(kind, inputs, dict.fromkeys(outputs, "float32"), **attributes)

    spread = {"variances": [0.1, 0.1, 0.2, 0.2], "offset": 0.5}
    shapes = {"anchor_sizes": [16.0, 30.0], "aspect_ratios": [0.5, 2.0], "stride": [16.0, 16.0]}
    priors, variances = op("anchor_generator", {"Input": features}, "Anchors", "Variances", **shapes, **spread)
    inputs = {"Scores": features, "BboxDeltas": shifts, "ImInfo": info, "Anchors": priors, "Variances": variances}
    limits = {"pre_nms_topN": 30, "post_nms_topN": 6, "nms_thresh": 0.5, "eta": 1.0}
    levels = [
        op("generate_proposals", inputs, "RpnRois", "RpnRoiProbs", min_size=side, **limits) for side in (8.0, 1.0)
    ]
    inputs = {"MultiLevelRois": [rois for rois, _ in levels], "MultiLevelScores": [chances for _, chances in levels]}
    (best,) = op("collect_fpn_proposals", inputs, "FpnRois", post_nms_topN=9)
    (clipped,) = op("box_clip", {"Input": best, "ImInfo": info}, "Output")
    (cut,) = op("roi_align", {"X": features, "ROIs": best}, "Out", spatial_scale=1 / 16)
    pattern = {"fixed_sizes": [8.0, 20.0], "fixed_ratios": [1.0, 2.0], "densities": [2, 1], "flatten_to_2d": True}
    pictures = {"Input": features, "Image": paddle.zeros([1, 1, 33, 40])}
    return [priors, best, clipped, cut, *op("density_prior_box", pictures, "Boxes", "Variances", **pattern, **spread)]


@case(image=real(2, 3, 8, 8), sizes=np.array([[64, 64], [48, 80]], "int32"))
def detector(image: Any, sizes: Any) -> list[Any]:
    features = F.leaky_relu(F.conv2d(image, weight(real(8, 3, 3, 3) / 4), stride=2, padding=1), 0.1)
    corners, by_class = ops.yolo_box(
        F.conv2d(features, weight(real(16, 8, 1, 1) / 2)), sizes, [9, 12, 20, 15], 3, 0.1, 8
    )
    found, _, counts = suppress(corners, by_class.transpose([0, 2, 1]), None, False)
    return [found * 2, counts]
