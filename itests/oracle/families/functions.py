"""The rarer elementwise functions, reductions and element types."""

from typing import Any

import numpy as np
import paddle
import paddle.nn.functional as F
from case import case, positive, real, whole

SPECIAL = np.array([np.nan, np.inf, -np.inf, 0, -1.5, 2.5, 0.5, -0.5, 3], "float32")


@case(x=real(2, 7), y=positive(2, 7, dtype="float64"))
def transcendental(x: Any, y: Any) -> list[Any]:
    inside = x.clip(-0.9, 0.9)
    anywhere = [x.sin(), x.cos(), x.atan(), x.sinh(), x.cosh(), x.asinh(), x.expm1(), paddle.atan2(x, x.flip(0))]
    bounded = [inside.tan(), inside.asin(), inside.acos(), inside.atanh(), x.abs().logit(0.05), x.lerp(x.flip(1), 0.3)]
    return [*anywhere, *bounded, y.log2(), y.log10(), y.log1p(), y.reciprocal(), (y + 1).acosh()]


@case(x=SPECIAL, powers=np.array([0.125, 8, 2**29], "float32"))
def special_values(x: Any, powers: Any) -> list[Any]:
    plain, other = x[3:], x.flip(0)
    tests = [
        x.isnan(),
        x.isinf(),
        x.isfinite(),
        x.isclose(other, 0.1, 3.0),
        x.allclose(x),
        x.allclose(x, equal_nan=True),
    ]
    rounded = [plain.ceil(), plain.round(), plain.trunc(), plain.sign(), powers.log2().floor()]
    return [*tests, *rounded, x.fmax(other), x.fmin(other), plain.equal_all(plain), plain.equal_all(powers)]


@case(x=whole(3, 4, dtype="int32"), y=whole(4, dtype="int32"))
def bits(x: Any, y: Any) -> list[Any]:
    truths = [(x > 0) & (y > 0), (x > 0) | (y > 0), ~(x > 0), paddle.logical_xor(x > 0, y > 0)]
    return [x & y, x | y, x ^ y, ~x, *truths, x.pow(3), x.abs().exp(), x.astype("int64").sign(), x.equal_all(x + 1)]


@case(x=real(2, 3, 7) * 3)
def rectifiers(x: Any) -> list[Any]:
    plain = [F.elu, F.selu, F.celu, F.mish, F.softplus, F.softsign, F.log_sigmoid, F.hardshrink, F.softshrink]
    plain += [F.tanhshrink, F.thresholded_relu, F.hardtanh, F.log_softmax, paddle.stanh]
    tuned = [F.elu(x, 0.3), F.celu(x, 2.0), F.softplus(x, 2, 3), F.hardtanh(x, -2, 0.5), F.softshrink(x, 1.0)]
    return [*(function(x) for function in plain), *tuned, F.log_softmax(x, 1), F.mish(x * 9), F.glu(x[:, :2], 1)]


@case(x=real(2, 3, 4), wide=real(3, 300))
def more_reductions(x: Any, wide: Any) -> list[Any]:
    norms = [x.norm("fro", [1, 2]), x.norm("fro", [0, 1], True), x.logsumexp(), x.logsumexp([0, 2], True)]
    places = [x.argmin(1), x.argmin(), x.argmin(-1, True, "int32")]
    return [*norms, *places, x.amax(1), x.amin([0, 2]), x.cumprod(1), x.var(2), x.std(), wide.mean(0), wide.max(0)]


@case(x=real(), count=whole())
def rank_zero(x: Any, count: Any) -> list[Any]:
    reduced = [x.sum(), x.max(0), x.mean(-1), x.argmin(), x.cumsum(), x.logsumexp(), F.softmax(x), F.log_softmax(x)]
    shaped = [x.reshape([1, 1]), x.unsqueeze(0), x.tile([2]), x.expand([2, 2]), paddle.stack([x, x]), x.flatten()]
    return [*reduced, *shaped, x.sin(), x.sort(), *x.topk(1), count % 3, count.astype("float64"), paddle.numel(x)]


@case(only="pir", x=real(2, 0, 3), rows=whole(0))
def empties(x: Any, rows: Any) -> list[Any]:
    full = paddle.ones([2, 3])
    products = [x.transpose([0, 2, 1]) @ x, x.prod(1), x.sum(1), x.sin(), x.tril(), x.roll(1, 2), x.argmax(2)]
    return [*products, full.gather(rows), full.scatter(rows, x[0]), paddle.numel(x), paddle.is_empty(x), x.cumsum(1)]


@case(only="pir", x=real(3, 4), y=real(3, 4), counts=whole(3, 3))
def paddle_three(x: Any, y: Any, counts: Any) -> list[Any]:
    swiglu = paddle.incubate.nn.functional.swiglu
    batch = paddle.baddbmm(x[:, :3].unsqueeze(0), x.unsqueeze(0), y.t().unsqueeze(0), 0.5, 2.0)
    return [(x + 0.001).round(1), swiglu(x, y), swiglu(x), counts @ counts, batch, F.thresholded_relu(x, 0.5, 2.0)]
