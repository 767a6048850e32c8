package dev.oarlock.ops.cpu.micro;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelCacheTest {
  private static final byte[] OLD = {1, 2, 3};
  private static final byte[] NEW = {4, 5};

  @TempDir Path folder;

  private KernelCache ofProcess(String build) {
    return new KernelCache(folder.toString(), build, 1 << 20);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  @Test
  void aLaterProcessOfTheSameBuildFindsWhatWasKept() {
    assertThat(ofProcess("a").bytes("tile", () -> OLD)).isEqualTo(OLD);
    assertThat(ofProcess("a").bytes("tile", () -> NEW)).isEqualTo(OLD);
    assertThat(ofProcess("a").bytes("other tile", () -> NEW)).isEqualTo(NEW);
    assertThat(ofProcess("b").bytes("tile", () -> NEW)).isEqualTo(NEW);
  }

  @Test
  void aFileThatIsDamagedOrCutAnywhereIsMadeAgain() throws IOException {
    ofProcess("a").bytes("tile", () -> OLD);
    Path file = files().getFirst();
    byte[] sound = Files.readAllBytes(file);
    for (int at = 0; at < sound.length; at++) {
      byte[] flipped = sound.clone();
      flipped[at] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, at))) {
        Files.write(file, damaged);
        assertThat(ofProcess("a").bytes("tile", () -> NEW)).as("at byte %d", at).isEqualTo(NEW);
        assertThat(ofProcess("a").bytes("tile", () -> OLD)).isEqualTo(NEW);
      }
    }
  }

  @Test
  void dataThatOnlyShareAFileNameAreToldApart() throws IOException {
    float[] values = new float[100_000];
    MemorySegment zeros = MemorySegment.ofArray(values.clone());
    values[values.length - 1] = 1;
    MemorySegment twin = MemorySegment.ofArray(values);
    KernelCache cache = ofProcess("a");
    cache.entry("weights", zeros).orElseThrow().write(MemorySegment.ofArray(OLD));
    assertThat(cache.entry("weights", zeros).orElseThrow().read(_ -> {})).isTrue();
    assertThat(cache.entry("weights", twin).orElseThrow().read(_ -> {})).isFalse();
    cache.entry("weights", twin).orElseThrow().write(MemorySegment.ofArray(NEW));
    assertThat(files()).hasSize(1);
  }

  @Test
  void staysWithinTwiceItsLimitAndDropsTheOldest() throws IOException {
    Path strangers = Files.write(folder.resolve("notes.txt"), new byte[2 << 20]);
    for (int process = 0; process < 3; process++) {
      for (Path file : files()) {
        long time = Files.getLastModifiedTime(file).toMillis();
        Files.setLastModifiedTime(file, FileTime.fromMillis(time - 10_000));
      }
      KernelCache cache = ofProcess("build " + process);
      for (int tile = 0; tile < 20; tile++) {
        cache.bytes("tile " + tile, () -> new byte[100_000]);
      }
    }
    assertThat(files()).hasSize(2 * 10 + 1).contains(strangers);
    assertThat(ofProcess("build 1").bytes("tile 0", () -> NEW)).hasSize(100_000);
    assertThat(ofProcess("build 0").bytes("tile 0", () -> NEW)).isEqualTo(NEW);
  }

  @Test
  void worksWithoutAFolder() throws IOException {
    String file = Files.createFile(folder.resolve("file")).toString();
    for (String none : Arrays.asList(null, file, file + "/below", "no\0path")) {
      KernelCache cache = new KernelCache(none, "a", 1 << 20);
      assertThat(cache.bytes("tile", () -> OLD)).isEqualTo(OLD);
      assertThat(cache.bytes("tile", () -> NEW)).isEqualTo(NEW);
    }
  }
}
