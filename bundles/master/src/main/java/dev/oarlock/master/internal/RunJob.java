package dev.oarlock.master.internal;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Job;
import dev.oarlock.cli.Options;
import dev.oarlock.core.BadInputException;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;

/** Runs a model on each input, and stores its outputs as 0, 1, ... in an {@code .npz}. */
final class RunJob implements Job {
  /** NAME.lod holds the sequence offsets of NAME; NAME.lod1 those of its next level. */
  private static final Pattern LOD = Pattern.compile("(.+)\\.lod[1-9]?");

  @Override
  public String name() {
    return "run";
  }

  @Override
  public String summary() {
    return "Run a model on .npy or .npz files, or on RecordIO records that hold such.";
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.addPositional(Options.model());
  }

  @Override
  public String resultSuffix() {
    return ".npz";
  }

  @Override
  public Runner open(Invocation call) {
    Model model = call.engine().load(call.model());
    List<String> names = model.inputs().stream().map(TensorInfo::name).toList();
    return new Runner() {
      @Override
      public void apply(Input input, OutputStream result) throws IOException {
        Npz.write(arrays(model.run(inputs(Npz.read(input.bytes()), names))), result);
      }

      @Override
      public void close() {
        model.close();
      }
    };
  }

  static Map<String, Tensor> inputs(Map<String, Tensor> arrays, List<String> names) {
    Map<String, Tensor> inputs = new TreeMap<>();
    Map<String, List<List<Integer>>> levels = new HashMap<>();
    new TreeMap<>(arrays)
        .forEach(
            (name, array) -> {
              Matcher lod = LOD.matcher(name);
              if (!names.contains(name) && lod.matches() && arrays.containsKey(lod.group(1))) {
                levels
                    .computeIfAbsent(lod.group(1), _ -> new ArrayList<>())
                    .add(offsets(name, array));
              } else {
                inputs.put(name, array);
              }
            });
    levels.forEach(
        (name, lod) -> inputs.computeIfPresent(name, (_, tensor) -> tensor.withLod(lod)));
    if (inputs.size() == 1 && names.size() == 1) {
      return Map.of(names.getFirst(), inputs.values().iterator().next());
    }
    if (inputs.containsKey(Npz.UNNAMED)) {
      throw new BadInputException("it holds one array, but the model needs an .npz with " + names);
    }
    return inputs;
  }

  private static List<Integer> offsets(String name, Tensor offsets) {
    long[] values = offsets.toLongArray();
    if (offsets.dataType().isFloating()
        || offsets.type().rank() != 1
        || Arrays.stream(values).anyMatch(value -> value != (int) value)) {
      throw new BadInputException(
          "'" + name + "' is " + offsets + ", but must be a row of offsets");
    }
    return Arrays.stream(values).mapToObj(value -> (int) value).toList();
  }

  private static Map<String, Tensor> arrays(List<Tensor> outputs) {
    Map<String, Tensor> arrays = new LinkedHashMap<>();
    for (int index = 0; index < outputs.size(); index++) {
      arrays.put(Integer.toString(index), outputs.get(index));
    }
    return arrays;
  }
}
