"""Embeddings and recurrent layers."""

from typing import Any

import numpy as np
import paddle
import paddle.nn.functional as F
from case import case, old_op, real, weight, whole
from paddle import nn
from paddle.text import viterbi_decode


@case(x=real(3, 5, 4), lengths=np.array([4, 1, 3]))
def viterbi(x: Any, lengths: Any) -> list[Any]:
    return [*viterbi_decode(x, weight(real(4, 4)), lengths), *viterbi_decode(x, weight(real(4, 4)), lengths, False)]


@case(only="pdmodel", lod=[0, 3, 4, 8], ids=whole(8, 1, low=0, high=5))
def lod_tagger(ids: Any) -> list[Any]:
    (rows,) = old_op("lookup_table", {"Ids": ids, "W": weight(real(5, 12))}, {"Out": "float32"})
    outputs = dict.fromkeys(["Hidden", "BatchGate", "BatchResetHiddenPrev", "BatchHidden"], "float32")
    inputs = {"Input": rows, "Weight": weight(real(4, 12)), "Bias": weight(real(1, 12))}
    states = [
        old_op("gru", inputs, outputs, is_reverse=flag, origin_mode=flag, is_test=True)[0] for flag in (False, True)
    ]
    chain = {"Emission": states[0], "Transition": weight(real(6, 4))}
    return [*states, *old_op("crf_decoding", chain, {"ViterbiPath": "int64"})]


@case(ids=whole(2, 5, low=0, high=4))
def embedding(ids: Any) -> list[Any]:
    return [F.embedding(ids, weight(real(4, 3))), F.embedding(ids, weight(real(4, 3)), padding_idx=2)]


@case(x=real(3, 5, 4), lengths=np.array([5, 2, 4], "int32"))
def recurrent(x: Any, lengths: Any) -> list[Any]:
    lstm, (hidden, memory) = nn.LSTM(4, 5, 2, "bidirect")(x)
    gru = nn.GRU(4, 6, 2, "bidirect")(x, sequence_length=lengths)
    return [lstm, hidden, memory, *gru, *nn.SimpleRNN(4, 3)(x), *nn.SimpleRNN(4, 3, activation="relu")(x)]


@case(only="pir", x=real(3, 5, 4).astype("float64"))
def recurrent_in_float64(x: Any) -> list[Any]:
    paddle.set_default_dtype("float64")
    try:
        lstm, state = nn.LSTM(4, 5, 2, "bidirect")(x)
        return [lstm, *state, *nn.GRU(4, 3)(x)]
    finally:
        paddle.set_default_dtype("float32")


def op(kind: str, inputs: dict[str, Any], output: str = "Out", **attributes: Any) -> Any:
    return old_op(kind, inputs, {output: "float32"}, **attributes)[0]


def pool(x: Any, kind: str = "SUM") -> Any:
    x.desc.set_lod_level(1)
    outputs = {"Out": "float32", "MaxIndex": "int32"}
    return old_op("sequence_pool", {"X": x}, outputs, pooltype=kind, pad_value=7.0, is_test=True)[0]


@case(only="pdmodel", lod=[0, 3, 4, 8], x=real(8, 4))
def lod_sequences(x: Any) -> list[Any]:
    pooled = [pool(x, kind) for kind in ("SUM", "AVERAGE", "SQRT", "MAX", "FIRST", "LAST")]
    gapped = op("lod_reset", {"X": x}, target_lod=[0, 2, 2, 8])
    column = op("mul", {"X": x, "Y": weight(real(4, 1))})
    padding = {"X": x, "PadValue": weight(real(1))}
    padded, lengths = old_op("sequence_pad", padding, {"Out": "float32", "Length": "int64"}, padded_length=5)
    made = [
        op("sequence_softmax", {"X": column}),
        op("sequence_reverse", {"X": x}, "Y"),
        op("sequence_conv", {"X": x, "Filter": weight(real(12, 2))}, contextLength=3, contextStart=-1),
        op("sequence_concat", {"X": [x, gapped]}),
        op("sequence_expand", {"X": x, "Y": gapped}),
        op("sequence_expand_as", {"X": pooled[0], "Y": x}),
        op("sequence_unpad", {"X": padded, "Length": lengths}),
        gapped,
    ]
    # Pooling shows the offsets, which the stored answers do not hold.
    return [*pooled, padded, lengths, op("sequence_expand", {"X": pooled[0], "Y": x}), *made, *map(pool, made)]


@case(only="pdmodel", lod=[0, 2], image=real(2, 2, 3, 6))
def paddle_one_recogniser(image: Any) -> list[Any]:
    rows = op("im2sequence", {"X": image}, kernels=[3, 2], strides=[1, 1], paddings=[0, 1, 0, 0])
    outputs = dict.fromkeys(["Hidden", "Cell", "BatchGate", "BatchCellPreAct"], "float32")

    def lstm(biases: int, **attributes: Any) -> list[Any]:
        inputs = {"Input": rows, "Weight": weight(real(3, 12)), "Bias": weight(real(1, biases))}
        return old_op("lstm", inputs, outputs, is_test=True, **attributes)[:2]

    states = [*lstm(21), *lstm(12, use_peepholes=False, is_reverse=True, candidate_activation="relu")]
    best = old_op("top_k", {"X": states[0]}, {"Out": "float32", "Indices": "int64"}, k=1)[1]
    return [rows, *states, *old_op("ctc_align", {"Input": best}, {"Output": "int64"}, blank=2)]


@case(only="pdmodel", paths=whole(3, 7, low=0, high=3), lengths=np.array([[7], [2], [5]]))
def padded_paths(paths: Any, lengths: Any) -> list[Any]:
    outputs = {"Output": "int64", "OutputLength": "int64"}
    return old_op("ctc_align", {"Input": paths, "InputLength": lengths}, outputs, padding_value=9)


@case(ids=whole(4, 2, 3), parents=whole(4, 2, 3, low=0, high=3), lengths=np.array([3, 0, 2]))
def beams_and_masks(ids: Any, parents: Any, lengths: Any) -> list[Any]:
    return [F.gather_tree(ids, parents), F.sequence_mask(lengths), F.sequence_mask(lengths, 5, "float32")]


@case(only="pir", dynamic=True, x=real(3, 2, 4))
def initial_states(x: Any) -> list[Any]:
    zeros = nn.LSTMCell(4, 5).get_initial_states(x, init_value=0.5)
    return [*zeros, paddle._C_ops.full_batch_size_like(x, [2, -1], paddle.int64, 7, 2, 1, paddle.CPUPlace())]
