package dev.oarlock.ops.cpu.internal.sequence;

import dev.oarlock.ops.cpu.internal.support.Functions;

/** The arithmetic of one time step of a recurrent layer, after its two products. */
enum Cell {
  LSTM(4),
  GRU(3),
  RNN_TANH(1),
  RNN_RELU(1);

  final int gates;

  Cell(int gates) {
    this.gates = gates;
  }

  /**
   * Updates one sequence's state from the products of its input and of its state, gate after gate.
   */
  void step(float[] input, float[] recurrent, float[] hidden, float[] memory) {
    int size = hidden.length;
    for (int at = 0; at < size; at++) {
      float first = input[at] + recurrent[at];
      switch (this) {
        case LSTM -> {
          float forget = sigmoid(input[size + at] + recurrent[size + at]);
          float news = tanh(input[2 * size + at] + recurrent[2 * size + at]);
          memory[at] = forget * memory[at] + sigmoid(first) * news;
          hidden[at] = sigmoid(input[3 * size + at] + recurrent[3 * size + at]) * tanh(memory[at]);
        }
        case GRU -> {
          float update = sigmoid(input[size + at] + recurrent[size + at]);
          float news = tanh(input[2 * size + at] + sigmoid(first) * recurrent[2 * size + at]);
          hidden[at] = update * hidden[at] + (1 - update) * news;
        }
        case RNN_TANH -> hidden[at] = tanh(first);
        case RNN_RELU -> hidden[at] = Math.max(first, 0);
      }
    }
  }

  private static float sigmoid(float x) {
    return (float) Functions.sigmoid(x);
  }

  /** Twice as fast as the JDK's, and exact enough for a float. */
  private static float tanh(float x) {
    return (float) (2 * Functions.sigmoid(2.0 * x) - 1);
  }
}
