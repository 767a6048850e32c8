"""Einsum, further products, attention and Fourier transforms."""

from typing import Any

import paddle
import paddle.nn.functional as F
from case import case, real, weight


@case(x=real(2, 3, 4), y=real(2, 4, 5), square=real(4, 4))
def einsum(x: Any, y: Any, square: Any) -> list[Any]:
    pairs = ["bij,bjk->bik", "bij,cjk->kbic", "...ij,...jk", "bij,bjk->", "bij,ckl->il"]
    lone = [paddle.einsum("ii->i", square), paddle.einsum("ii", square), paddle.einsum("b...j->j...", x)]
    spread = [paddle.einsum("...j,...jk->...k", x[:1, 0], y), paddle.einsum("i,j", square[0], x[0, 0])]
    chain = paddle.einsum("bij,jl,blk->bki", x, square, y)
    doubles = paddle.einsum("ij,kj", square.astype("float64"), x[0].astype("float64"))
    return [*(paddle.einsum(equation, x, y) for equation in pairs), *lone, *spread, chain, doubles]


@case(x=real(2, 3, 4), y=real(2, 4, 5), row=real(5))
def more_products(x: Any, y: Any, row: Any) -> list[Any]:
    inverse = paddle.inverse(x[:, :, :3] + paddle.eye(3).flip(0) * 4)
    return [x.bmm(y), y[0].mv(row), row.dot(row), x[0].dot(x[1]), row.addmm(x[0], y[0], 0.5, 2.0), inverse]


def attend(q: Any, k: Any, v: Any, mask: Any, scale: float = 0.5) -> Any:
    k, v = (each.repeat_interleave(2, 2) for each in (k, v))
    q, k, v = (each.transpose([0, 2, 1, 3]) for each in (q, k, v))
    return (F.softmax(paddle.matmul(q, k, transpose_y=True) * scale + mask) @ v).transpose([0, 2, 1, 3])


def plain_attention(q: Any, k: Any, v: Any, mask: Any) -> list[Any]:
    future = paddle.full([3, 5], -1e9)
    return [attend(q, k, v, mask), attend(q, k, v, future.triu(3)), attend(q, k, v, mask + future.triu(1), 0.3)]


def unchecked_op(kind: str, inputs: dict[str, Any], output: str, **attributes: Any) -> Any:
    """Appends an operator that Paddle would refuse for want of a CPU kernel."""
    block = paddle.static.default_main_program().current_block()
    result = block.create_var(dtype="float32", shape=[-1] * 4)
    op = block.desc.append_op()
    op.set_type(kind)
    op.set_output(output, [result.name])
    for slot, variable in inputs.items():
        op.set_input(slot, [variable.name])
    for name, value in attributes.items():
        op._set_attr(name, value)
    block._sync_with_cpp()
    return result


@case(
    "pdmodel", twin=plain_attention, q=real(2, 3, 4, 4), k=real(2, 5, 2, 4), v=real(2, 5, 2, 4), mask=real(2, 1, 3, 5)
)
def fused_attention(q: Any, k: Any, v: Any, mask: Any) -> list[Any]:
    lean = {"query": q, "key": k.repeat_interleave(2, 2), "value": v.repeat_interleave(2, 2), "bias": mask}
    return [
        unchecked_op("flash_attn", {"q": q, "k": k, "v": v, "attn_mask": mask}, "out", is_test=True) + 0,
        unchecked_op("flash_attn", {"q": q, "k": k, "v": v}, "out", causal=True, is_test=True) + 0,
        unchecked_op("memory_efficient_attention", lean, "output", causal=True, scale=0.3, is_test=True) + 0,
    ]


def plain_rms_norm(x: Any, gain: Any) -> list[Any]:
    total = x + gain + x.flip(0)
    normal = [each * (each.square().mean(-1, True) + 1e-3).rsqrt() * gain for each in (x, total)]
    return [normal[0], normal[1] + gain, total]


@case(only="pir", twin=plain_rms_norm, x=real(2, 3, 6), gain=real(6))
def rms_norm(x: Any, gain: Any) -> list[Any]:
    fused = paddle.incubate.nn.functional.fused_rms_norm
    return [fused(x, gain, None, 1e-3, 2)[0], *fused(x, gain, gain, 1e-3, 2, gain, x.flip(0))[:2]]


@case(x=real(2, 12, 7))
def spectra(x: Any) -> list[Any]:
    fft = paddle.fft
    pairs = paddle.complex(x, x.flip(0))
    forward = [fft.rfft(x, axis=1).abs(), fft.rfft2(x, norm="ortho").real(), fft.fft(x, norm="forward").imag()]
    filtered = paddle.as_complex(paddle.as_real(fft.rfft(x)) * weight(real(4, 2)))
    return [*forward, fft.irfft(filtered, 7), fft.irfft2(fft.rfft2(x)), paddle.as_real(fft.ifft(pairs, axis=1))]


@case(x=real(3, 4), y=real(3, 5))
def bilinear(x: Any, y: Any) -> list[Any]:
    return [F.bilinear(x, y, weight(real(2, 4, 5)), weight(real(1, 2))), F.bilinear(x, y, weight(real(2, 4, 5)))]
