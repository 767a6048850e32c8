package dev.oarlock.train.internal.ops;

import dev.oarlock.ops.shared.Functions;
import java.util.Arrays;

/**
 * All the ways in which a line's steps can spell a text, by the forward-backward algorithm. Its
 * states are the text's classes with a blank, class 0, before, between and after them.
 */
public final class CtcAlignment {
  /** The logarithm of a class's chance at a step. */
  @FunctionalInterface
  interface LogChances {
    double of(int step, int label);
  }

  private final int[] states;

  /** By step and state, in logarithms. Both count the step's own chance. */
  private final double[][] forward;

  private final double[][] backward;
  private final LogChances chances;
  private final double logTotal;

  CtcAlignment(int[] text, int steps, LogChances chances) {
    this.chances = chances;
    states = new int[2 * text.length + 1];
    Arrays.setAll(states, state -> state % 2 == 0 ? 0 : text[state / 2]);
    forward = sweep(steps, 0, 0, 1);
    backward = sweep(steps, steps - 1, states.length - 1, -1);
    logTotal = Functions.addLogarithms(at(backward[0], 0), at(backward[0], 1));
  }

  /** A doubled class needs a blank in between. */
  public static int stepsNeeded(int[] text) {
    int steps = text.length;
    for (int at = 1; at < text.length; at++) {
      steps += text[at] == text[at - 1] ? 1 : 0;
    }
    return steps;
  }

  private double[][] sweep(int steps, int firstStep, int firstState, int direction) {
    double[][] sums = new double[steps][states.length];
    double[] last = new double[states.length];
    Arrays.fill(last, Double.NEGATIVE_INFINITY);
    last[firstState] = 0;
    for (int step = firstStep; step >= 0 && step < steps; step += direction) {
      for (int state = 0; state < states.length; state++) {
        double sum = Functions.addLogarithms(last[state], at(last, state - direction));
        int skipped = state - 2 * direction;
        if (skipped >= 0 && skipped < states.length && states[skipped] != states[state]) {
          sum = Functions.addLogarithms(sum, last[skipped]);
        }
        sums[step][state] = sum + chances.of(step, states[state]);
      }
      last = sums[step];
    }
    return sums;
  }

  private static double at(double[] sums, int state) {
    return state >= 0 && state < sums.length ? sums[state] : Double.NEGATIVE_INFINITY;
  }

  /** The negative logarithm of the text's chance. */
  double loss() {
    return -logTotal;
  }

  int states() {
    return states.length;
  }

  int label(int state) {
    return states[state];
  }

  /** The share of the text's chance that passes through a state at a step. */
  double share(int step, int state) {
    return Math.exp(
        forward[step][state] + backward[step][state] - chances.of(step, states[state]) - logTotal);
  }
}
