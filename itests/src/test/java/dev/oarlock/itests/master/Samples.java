package dev.oarlock.itests.master;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import dev.oarlock.itests.support.Checkout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Inputs for the digit example, and Paddle's answers: input N is the example's digit N mod 10. */
final class Samples {
  private static final Tensor IMAGES = Npy.read(Checkout.SAMPLES);
  private static final Tensor ANSWERS = Npy.read(Checkout.DIGITS.resolve("answers.npy"));

  private Samples() {}

  private static float[] row(Tensor batch, int number) {
    int width = batch.size() / batch.shape()[0];
    int start = number % batch.shape()[0] * width;
    return Arrays.copyOfRange(batch.toFloatArray(), start, start + width);
  }

  static byte[] npy(int number) {
    int[] shape = IMAGES.shape();
    shape[0] = 1;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Npy.write(Tensor.of(row(IMAGES, number), shape), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Writes 0.npy, 1.npy, and so on. */
  static Path write(Path folder, int count) throws IOException {
    Files.createDirectories(folder);
    for (int number = 0; number < count; number++) {
      Files.write(folder.resolve(number + ".npy"), npy(number));
    }
    return folder;
  }

  static void assertAnswers(Path result, int number) throws IOException {
    try (ZipFile npz = new ZipFile(result.toFile())) {
      ZipEntry entry = npz.getEntry("0.npy");
      assertThat(Npy.read(npz.getInputStream(entry), entry.getSize()).toFloatArray())
          .as("%s", result)
          .containsExactly(row(ANSWERS, number), within(1e-5f));
    }
  }

  /** The folder holds the right result of each input, and nothing else. */
  static void assertExactlyTheResults(Path folder, int count) throws IOException {
    for (int number = 0; number < count; number++) {
      assertAnswers(folder.resolve(number + ".npz"), number);
    }
    assertThat(folder.toFile().list()).hasSize(count);
  }
}
