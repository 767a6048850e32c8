package dev.oarlock.itests.fuzz;

import dev.oarlock.core.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One kind of bytes that Oarlock reads: sound samples of it, and a way to read one. */
interface Parser {
  List<byte[]> samples(Path scratch) throws IOException;

  /** May write beside the file. */
  void read(Path file, Engine engine) throws IOException;

  static List<Parser> all() {
    return Stream.<Parser[]>of(FileParser.values(), TrainingParser.values(), MessageParser.values())
        .flatMap(Stream::of)
        .toList();
  }

  static List<byte[]> contents(Path... files) throws IOException {
    List<byte[]> contents = new ArrayList<>();
    for (Path file : files) {
      contents.add(Files.readAllBytes(file));
    }
    return contents;
  }
}
