package dev.oarlock.cli.internal.commands;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code --input} and {@code --lod} options. */
final class InputFiles {
  private InputFiles() {}

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .repeated("--input", "NAME=FILE.npy", "The tensor for one input.")
        .repeated("--lod", "NAME=0,5,9", "Sequence offsets of an input; once for each level.");
  }

  static Map<String, Tensor> read(Invocation call) {
    Map<String, Tensor> inputs = new LinkedHashMap<>();
    for (String input : call.values("--input")) {
      String[] parts = nameAndValue("--input", input, "NAME=FILE.npy");
      if (inputs.put(parts[0], Npy.read(Path.of(parts[1]))) != null) {
        throw new UsageException("--input names '" + parts[0] + "' twice");
      }
    }
    Map<String, List<List<Integer>>> levels = new LinkedHashMap<>();
    for (String lod : call.values("--lod")) {
      String[] parts = nameAndValue("--lod", lod, "NAME=0,5,9");
      levels.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(offsets(parts[1]));
    }
    levels.forEach((name, lod) -> inputs.put(name, withLod(name, inputs.get(name), lod)));
    return inputs;
  }

  private static String[] nameAndValue(String option, String text, String form) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
      throw new UsageException(option + " is '" + text + "', but must be " + form);
    }
    return parts;
  }

  private static List<Integer> offsets(String text) {
    try {
      return Arrays.stream(text.split(",", -1)).map(String::strip).map(Integer::valueOf).toList();
    } catch (NumberFormatException e) {
      throw new UsageException(
          "--lod has '" + text + "', but must have whole numbers between commas");
    }
  }

  private static Tensor withLod(String name, @Nullable Tensor tensor, List<List<Integer>> lod) {
    if (tensor == null) {
      throw new UsageException("--lod names '" + name + "', but no --input does");
    }
    try {
      return tensor.withLod(lod);
    } catch (BadInputException e) {
      throw e.at("input '" + name + "'");
    }
  }
}
