package dev.oarlock.ocr.internal.models;

import dev.oarlock.core.Engine;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.PictureModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The small models for printed English that lie in this jar. */
final class Starter {
  static final String DETECTOR = "starter:det";
  static final String RECOGNIZER = "starter:rec";

  private static final List<String> FILES =
      List.of("inference.json", "inference.pdiparams", Description.FILE);

  private Starter() {}

  static boolean has(String name) {
    return name.equals(DETECTOR) || name.equals(RECOGNIZER);
  }

  /** By way of a temporary folder, since a bundle's resources have no paths. */
  static PictureModel load(Engine engine, String name, UnaryOperator<Graph> edit) {
    try {
      Path folder = Files.createTempDirectory("oarlock-starter");
      try {
        for (String file : FILES) {
          String resource = "/" + name.replace(':', '/') + "/" + file;
          try (InputStream in =
              Objects.requireNonNull(Starter.class.getResourceAsStream(resource), resource)) {
            Files.copy(in, folder.resolve(file));
          }
        }
        return PictureModel.load(engine, folder, edit).named(Path.of(name.replace(':', '-')));
      } finally {
        for (String file : FILES) {
          Files.deleteIfExists(folder.resolve(file));
        }
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw new ServiceUnavailableException(
          "cannot unpack the starter into the temporary folder: " + AtomicFiles.reason(e), e);
    }
  }
}
