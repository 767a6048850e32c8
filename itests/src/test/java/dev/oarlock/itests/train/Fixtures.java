package dev.oarlock.itests.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.program.Programs;
import dev.oarlock.train.Layer;
import dev.oarlock.train.Network;
import dev.oarlock.train.Pdparams;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** What real Paddle has computed; see {@code oracle/export_training.py}. */
public final class Fixtures {
  /** Of the 1,797 digits, which are shuffled already, these last ones are never trained on. */
  public static final int HELD_OUT = 360;

  public static final int DIGITS = 1797;

  /** The zip stays open as a file system until the JVM ends. */
  static final Path ROOT = open(Path.of("training/paddle.zip"));

  private static final Map<String, Tensor> ALL_DIGITS = arrays("digits");

  private Fixtures() {}

  private static Path open(Path zip) {
    try {
      return FileSystems.newFileSystem(zip).getPath("/");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Map<String, Tensor> arrays(String name) {
    return Pdparams.read(ROOT.resolve(name + ".pdparams"));
  }

  static PaddleModel model(Engine engine, String folder) {
    return Programs.of(engine).read(ROOT.resolve(folder));
  }

  /** Ink is 1 and paper is 0. */
  public static Tensor images(int from, int to) {
    float[] pixels = new float[(to - from) * 64];
    for (int at = 0; at < pixels.length; at++) {
      pixels[at] = ALL_DIGITS.get("images").getLong(from * 64 + at) / 16f;
    }
    return Tensor.of(pixels, to - from, 1, 8, 8);
  }

  public static Tensor labels(int from, int to) {
    return Tensor.of(
        Arrays.copyOfRange(ALL_DIGITS.get("labels").toLongArray(), from, to), to - from);
  }

  public static PaddleModel digitNetwork(Engine engine) {
    Network network = new Network(1);
    Layer x = network.input("x", 1, 8, 8);
    x = x.conv2d(16, 3).batchNorm().relu();
    x = x.conv2d(32, 3).batchNorm().relu().maxPool(2);
    return network.build(engine, x.flatten().dropout(0.2).linear(10).softmax());
  }

  public static double heldOutAccuracy(Engine engine, PaddleModel trained) {
    try (Model model = engine.load(trained.toSource())) {
      return accuracy(
          model.run(Map.of("x", images(DIGITS - HELD_OUT, DIGITS))).getFirst(),
          labels(DIGITS - HELD_OUT, DIGITS));
    }
  }

  static double accuracy(Tensor scores, Tensor labels) {
    int classes = scores.size() / labels.size();
    return IntStream.range(0, labels.size())
            .filter(
                row ->
                    IntStream.range(0, classes)
                        .allMatch(
                            at ->
                                scores.getDouble(row * classes + at)
                                    <= scores.getDouble(row * classes + (int) labels.getLong(row))))
            .count()
        / (double) labels.size();
  }

  /** The record of one digit: its class, a line feed, and its array. */
  public static byte[] record(int index) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes((labels(index, index + 1).getLong(0) + "\n").getBytes(UTF_8));
    try {
      Npy.write(Tensor.of(images(index, index + 1).toFloatArray(), 1, 8, 8), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** Writes a dark digit on a light ground, as the example model takes them. */
  public static void writePicture(int index, Path file) throws IOException {
    float[] ink = images(index, index + 1).toFloatArray();
    BufferedImage image = new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB);
    for (int at = 0; at < ink.length; at++) {
      image.setRGB(at % 8, at / 8, 0x010101 * Math.round(255 * (1 - ink[at])));
    }
    Files.createDirectories(file.getParent());
    ImageIO.write(image, "png", file.toFile());
  }

  /** A folder for each class, of the first so many digits. */
  public static Path classFolders(Path root, int count, IntFunction<String> classOfDigit)
      throws IOException {
    for (int index = 0; index < count; index++) {
      String name = classOfDigit.apply((int) labels(index, index + 1).getLong(0));
      writePicture(index, root.resolve(name).resolve(index + (index % 2 == 0 ? ".png" : ".PNG")));
    }
    return root;
  }
}
