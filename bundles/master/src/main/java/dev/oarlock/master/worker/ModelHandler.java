package dev.oarlock.master.worker;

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

/** Runs a model on each input, and stores its outputs as 0, 1, ... in an {@code .npz}. */
public final class ModelHandler implements InputHandler {
  /** NAME.lod holds the sequence offsets of NAME; NAME.lod1 those of its next level. */
  private static final Pattern LOD = Pattern.compile("(.+)\\.lod[1-9]?");

  private final Model model;
  private final List<String> names;

  /** The model stays the caller's to close. */
  public ModelHandler(Model model) {
    this.model = model;
    names = model.inputs().stream().map(TensorInfo::name).toList();
  }

  @Override
  public void apply(String name, byte[] input, OutputStream result) throws IOException {
    Npz.write(arrays(model.run(inputs(Npz.read(input), names))), result);
  }

  static Map<String, Tensor> inputs(Map<String, Tensor> arrays, List<String> names) {
    Map<String, Tensor> inputs = new TreeMap<>();
    Map<String, List<List<Integer>>> levels = new HashMap<>();
    for (Map.Entry<String, Tensor> array : new TreeMap<>(arrays).entrySet()) {
      String name = array.getKey();
      Matcher lod = LOD.matcher(name);
      if (!names.contains(name) && lod.matches() && arrays.containsKey(lod.group(1))) {
        List<Integer> level = offsets(name, array.getValue());
        levels.computeIfAbsent(lod.group(1), _ -> new ArrayList<>()).add(level);
      } else {
        inputs.put(name, array.getValue());
      }
    }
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
