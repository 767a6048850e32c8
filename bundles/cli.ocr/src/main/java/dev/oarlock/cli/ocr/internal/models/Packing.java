package dev.oarlock.cli.ocr.internal.models;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.BadInputException;
import dev.oarlock.hub.Hub;
import dev.oarlock.hub.shared.Locations;
import dev.oarlock.hub.shared.ModelJar;
import dev.oarlock.ocr.Ocr;
import dev.oarlock.ocr.OcrOptions;
import dev.oarlock.ocr.shared.ModelNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** {@code models pack}. */
final class Packing {
  private Packing() {}

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .value("--output", "FILE.jar", "The jar that pack writes.")
        .value(
            "--coordinates",
            "G:A:V",
            "For its POM; A names the set. Default: oarlock.models:FILE:1.0.");
  }

  /** Packs the models that are named, and the set that the flags choose, as {@code fetch} would. */
  static void run(Invocation call, List<String> names, OcrOptions flags, List<String> further)
      throws IOException {
    Path output =
        call.path("--output").orElseThrow(() -> new UsageException("pack needs --output FILE.jar"));
    ModelJar jar = emptyJar(call, output);
    OcrOptions options = flags;
    Map<String, String> places = new LinkedHashMap<>();
    for (String name : names) {
      String place = Locations.packedFolder(name).orElse(null);
      if (place != null && !ModelNames.isOfficialSet(name)) {
        places.put(place, name);
      } else if (options.asMap().containsKey("model")) {
        throw new UsageException(name + " is no name on a hub, and a jar holds one OCR set");
      } else {
        options = options.with("model", name);
      }
    }
    Hub hub = call.hub();
    if (places.isEmpty() || !options.asMap().isEmpty()) {
      // What does not load must not be published.
      Ocr.open(call.engine(), options, hub).close();
      ModelNames.pack(options, hub, jar);
    }
    for (String name : further) {
      places.put(Locations.packedFolder("hf:PaddlePaddle/" + name).orElseThrow(), name);
    }
    for (Map.Entry<String, String> model : places.entrySet()) {
      jar.add(model.getKey(), hub.locate(model.getValue()));
    }
    Invocation.write(output, Map.of(output, jar::writeTo));
    Listing.printDeed(call, "packed", jar.name(), Files.size(output));
  }

  private static ModelJar emptyJar(Invocation call, Path output) {
    String stem =
        String.valueOf(output.getFileName())
            .replaceFirst("(?i)\\.jar$", "")
            .replaceAll("[^\\w.+-]|^\\W", "_");
    try {
      return new ModelJar(call.value("--coordinates", "oarlock.models:" + stem + ":1.0"));
    } catch (BadInputException e) {
      throw new UsageException(e.getMessage());
    }
  }
}
