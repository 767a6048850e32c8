package dev.oarlock.train;

import dev.oarlock.core.Tensor;
import java.util.Map;

/** The loss of one batch, and its gradient by each weight that is trained. */
public record Gradients(double loss, Map<String, Tensor> byWeight) {}
