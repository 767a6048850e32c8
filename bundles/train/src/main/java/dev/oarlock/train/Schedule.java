package dev.oarlock.train;

import dev.oarlock.core.BadInputException;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The learning rate of each step, counted from 0. Each is one of {@code paddle.optimizer.lr}. */
@FunctionalInterface
@ConsumerType
public interface Schedule {
  /** The rate of the step that so many others have come before. */
  double rate(long step);

  /** The same rate at every step. */
  static Schedule constant(double rate) {
    return _ -> rate;
  }

  /** {@code StepDecay}; with one step between, {@code ExponentialDecay}. */
  static Schedule stepped(double rate, long stepsBetween, double factor) {
    Bounds.positive("the number of steps", (double) stepsBetween);
    return step -> rate * Math.pow(factor, (double) Math.floorDiv(step, stepsBetween));
  }

  /** {@code PiecewiseDecay}: there is one more rate than boundaries. */
  static Schedule piecewise(List<Long> boundaries, List<Double> rates) {
    if (rates.size() != boundaries.size() + 1) {
      throw new BadInputException(
          "%s boundaries need %s rates, not %s"
              .formatted(boundaries.size(), boundaries.size() + 1, rates.size()));
    }
    List<Long> ends = List.copyOf(boundaries);
    List<Double> values = List.copyOf(rates);
    return step -> values.get((int) ends.stream().takeWhile(end -> step >= end).count());
  }

  /** {@code CosineAnnealingDecay}. */
  static Schedule cosine(double rate, long steps, double least) {
    Bounds.positive("the number of steps", (double) steps);
    return step ->
        least + (rate - least) * (1 + Math.cos(Math.PI * (double) step / (double) steps)) / 2;
  }

  /** {@code PolynomialDecay}, without cycles. */
  static Schedule polynomial(double rate, long steps, double last, double power) {
    Bounds.positive("the number of steps", (double) steps);
    return step ->
        last + (rate - last) * Math.pow(1 - (double) Math.min(step, steps) / (double) steps, power);
  }

  /** {@code LinearWarmup}: a rise to this schedule's first rate, after which this one begins. */
  default Schedule afterWarmUp(long steps, double first) {
    return step ->
        step < steps
            ? first + (rate(0) - first) * (double) step / (double) steps
            : rate(step - steps);
  }
}
