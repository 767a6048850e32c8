package dev.oarlock.spark;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** Applies a model to a column. */
public final class Models {
  private Models() {}

  /**
   * Gives each row a struct of {@code outputs} and {@code error}, of which one is null. A model
   * that cannot be loaded fails the query instead.
   *
   * @param model a path that every executor sees, or a name from {@code --archives}
   * @param input arrays of numbers, the bytes of {@code .npy} files, or a struct with one of those
   *     for each input of the model
   */
  public static Column run(String model, Column input) {
    return functions
        .udf(new RunModel(), RunModel.RESULT)
        .withName("oarlock_run")
        .apply(functions.lit(model), input);
  }
}
