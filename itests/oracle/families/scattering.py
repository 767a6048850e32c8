"""Writing by index, and the rarer ways to make, move and select elements."""

from typing import Any

import numpy as np
import paddle
import paddle.nn.functional as F
from case import case, real, whole


@case(x=real(4, 3, 2), rows=np.array([2, 0, 2]), updates=real(3, 3, 2), points=whole(5, 2, low=0, high=3))
def scatters(x: Any, rows: Any, updates: Any, points: Any) -> list[Any]:
    by_row = [x.scatter(rows, updates), x.scatter(rows, updates, False), x.scatter(rows[1], updates[0])]
    added = [x.index_add(rows, 1, x * 2), x.scatter_nd_add(points, points.astype("float32"))]
    return [*by_row, *added, paddle.scatter_nd(points, points[:, 0], [3, 3])]


@case(x=real(3, 4, 2), index=whole(3, 5, 2, low=0, high=4), values=real(3, 5, 2))
def along_an_axis(x: Any, index: Any, values: Any) -> list[Any]:
    taken = [
        x.take_along_axis(index, 1),
        x.take_along_axis(index[:2, :, :1], 1, False),
        x[..., 0].index_sample(index[..., 0]),
    ]
    kinds = [(kind, own) for kind in ("add", "mul", "mean", "amax", "amin") for own in (True, False)]
    put = [x.put_along_axis(index, values, 1, *kind) for kind in kinds]
    return [*taken, *put, x.put_along_axis(index, values, 1), x.put_along_axis(index[:, :1], x[:, :1] * 2, 1)]


@case(x=real(3, 4, 2), rows=np.array([2, -3, 2]), columns=np.array([[1], [3]]), pair=real(2))
def advanced_indexing(x: Any, rows: Any, columns: Any, pair: Any) -> list[Any]:
    assign = paddle.static.setitem
    put = [x.index_put((rows, columns), pair), x.index_put((rows, columns), pair, True), assign(x + 0, x > 0, 9.0)]
    put += [assign(x + 0, x[..., 0] > 0, pair), assign(x + 0, (slice(None), columns[:, 0]), -1.0)]
    taken = [x[rows % 3, columns], x[x[..., 0] > 0], x[:, columns[:, 0]]]
    return [*put, *taken, x.masked_fill(x[0] > 0, -5.0), assign(x + 0, (0, slice(None), None), pair)]


@case(x=whole(6, 2, low=0, high=3), edges=np.array([[0, 1, 1], [-1, 0, 2]]))
def searching(x: Any, edges: Any) -> list[Any]:
    found = [paddle.searchsorted(edges[0], x), paddle.searchsorted(edges, x.t(), True, True)]
    return [*x.unique(True, True, True), *x.unique(True, True, True, 0, "int32"), x.astype("float32").unique(), *found]


@case(x=real(2, 3, 4), counts=np.array([2, 0, 1]))
def moving(x: Any, counts: Any) -> list[Any]:
    rolled = [x.roll(5), x.roll([1, -6], [1, 2]), x.roll(counts[:1], 2)]
    repeated = [x.repeat_interleave(2, 1), x.repeat_interleave(counts, 1), x.repeat_interleave(2)]
    triangles = [x.tril(), x.triu(1), x.tril(-1), (x > 0).triu(-1), x.triu(9)]
    diagonals = [x.diagonal(1, 1, 2), x.diagonal(-1, 2, 0), paddle.diag(x[0], 1), paddle.diag(x[0, 0], -1, 2.0)]
    cut = [
        *x.unbind(1),
        *paddle.unstack(x, -3),
        paddle.crop(x, [1, 2, -1], [1, 0, 1]),
        F.pad(x, [1, 0, 0, 2, 1, 1], value=3),
    ]
    spread = [x[0, :, :1].expand_as(x), *paddle.broadcast_tensors([x[:, :1], x[0]])]
    return [*rolled, *repeated, *triangles, *diagonals, *cut, *spread]


@case(x=real(4, 8, 4, 4))
def shuffles(x: Any) -> list[Any]:
    moves = [F.pixel_shuffle, F.pixel_unshuffle, F.channel_shuffle]
    shuffled = [move(x[:2, :, :2], 2, layout) for move in moves for layout in ("NCHW", "NHWC")]
    corner = x[:, :4, :2]
    shifted = [F.temporal_shift(corner, 2), F.temporal_shift(corner, 4, 0.3, data_format="NHWC")]
    return [*shuffled, *shifted, F.maxout(corner, 2), F.maxout(corner, 2, -1)]


@case(dynamic=True, x=real(3, 4))
def making(x: Any) -> list[Any]:
    rows = paddle.shape(x)[0].astype("int32")
    spaced = [paddle.linspace(-1, 1, rows + 4), paddle.linspace(0, 10, 4, "int32"), paddle.linspace(2, 5, 1, "float64")]
    blank = [paddle.shape(paddle.empty([rows, 2])), paddle.static.setitem(paddle.empty_like(x), slice(0, 3), x)]
    counted = [paddle.numel(x), paddle.is_empty(x), paddle.increment(x.sum().reshape([1]), 2.0)]
    return [*spaced, *blank, *counted, paddle.eye(3), paddle.eye(2, 4, "int64")]


@case(x=real(1))
def noise(x: Any) -> list[Any]:
    """Oarlock's random numbers are its own, so only their statistics are compared."""
    draws = [paddle.uniform([9000], min=2.0, max=6.0), paddle.normal(3.0, 2.0, [9000]), paddle.randint(1, 8, [9000])]
    reals = [each.astype("float32") for each in draws]
    moments = [moment.round() + x for each in reals for moment in (each.mean(), each.std())]
    return [*moments, draws[0].min().floor(), draws[0].max().ceil(), draws[2].unique()]


@case(x=np.array([[0, 1, 0, 3], [2, 0, 2, 0]], "float32"))
def sampling(x: Any) -> list[Any]:
    means = paddle.multinomial(x, 9000, True).astype("float32").mean(1)
    return [paddle.multinomial(x, 2).sort(), (means * 2).round()]
