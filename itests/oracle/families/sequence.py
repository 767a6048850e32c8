"""Embeddings and recurrent layers."""

from typing import Any

import numpy as np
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
