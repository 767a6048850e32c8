"""Anchors, proposals and suppression."""

from typing import Any

import numpy as np
import paddle
from case import RANDOM, case, old_op, real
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
