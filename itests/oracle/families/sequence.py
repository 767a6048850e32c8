"""Embeddings and recurrent layers."""

from typing import Any

import numpy as np
import paddle.nn.functional as F
from case import case, real, weight, whole
from paddle import nn


@case(ids=whole(2, 5, low=0, high=4))
def embedding(ids: Any) -> list[Any]:
    return [F.embedding(ids, weight(real(4, 3))), F.embedding(ids, weight(real(4, 3)), padding_idx=2)]


@case(x=real(3, 5, 4), lengths=np.array([5, 2, 4], "int32"))
def recurrent(x: Any, lengths: Any) -> list[Any]:
    lstm, (hidden, memory) = nn.LSTM(4, 5, 2, "bidirect")(x)
    gru = nn.GRU(4, 6, 2, "bidirect")(x, sequence_length=lengths)
    return [lstm, hidden, memory, *gru, *nn.SimpleRNN(4, 3)(x), *nn.SimpleRNN(4, 3, activation="relu")(x)]
