package dev.oarlock.train;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.train.internal.pickle.ArrayPickler;
import dev.oarlock.train.internal.pickle.ArrayUnpickler;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The files of {@code paddle.save}: pickled dictionaries of arrays. Nothing in one is ever run. */
public final class Pdparams {
  /** What {@code paddle.jit.save} adds to a name when it copies the network. */
  private static final Pattern COPY_SUFFIX = Pattern.compile("(_deepcopy_\\d+)+$");

  private Pdparams() {}

  /**
   * The arrays of a file, by the names that an exported program has for them where the file tells
   * those, as a layer's state does. Throws a {@link BadInputException} that says why not.
   */
  public static Map<String, Tensor> read(Path file) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      return ArrayUnpickler.read(in);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + AtomicFiles.reason(e), e);
    } catch (OarlockException e) {
      throw e.at("cannot read " + file);
    }
  }

  /** Writes the file whole or not at all. */
  public static void write(Path file, Map<String, Tensor> arrays) throws IOException {
    AtomicFiles.write(Map.of(file, out -> ArrayPickler.write(arrays, out)));
  }

  /**
   * Gives a model those arrays that fit its weights by name and shape.
   *
   * @return the names of the weights that keep their values
   */
  public static List<String> assign(Map<String, Tensor> arrays, PaddleModel model) {
    List<String> kept = new ArrayList<>();
    for (Map.Entry<String, Tensor> weight : model.weights().entrySet()) {
      String name = weight.getKey();
      Tensor array =
          arrays.containsKey(name)
              ? arrays.get(name)
              : arrays.get(COPY_SUFFIX.matcher(name).replaceFirst(""));
      if (array != null && array.type().equals(weight.getValue().type())) {
        weight.setValue(array);
      } else {
        kept.add(name);
      }
    }
    return kept;
  }
}
