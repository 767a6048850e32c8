package dev.oarlock.cli.ocr.internal.models;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.ocr.OcrFlags;
import dev.oarlock.core.BadModelException;
import dev.oarlock.hub.CachedModel;
import dev.oarlock.hub.Hub;
import dev.oarlock.hub.shared.Locations;
import dev.oarlock.ocr.OcrOptions;
import dev.oarlock.ocr.shared.ModelNames;
import dev.oarlock.vision.structure.LayoutModel;
import dev.oarlock.vision.structure.TableModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine.Model.CommandSpec;

/** Prepares a machine, or a jar, for working offline. */
@Component(service = Command.class)
public final class ModelsCommand extends Command {
  public ModelsCommand() {
    super("models", "List, fetch or remove models, or pack them as a jar.");
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.usageMessage()
        .customSynopsis(
            "oarlock models [list] [--json]",
            "       oarlock models fetch [NAME...] [ocr's flags] [--parse] [--json]",
            "       oarlock models remove NAME... | --all",
            "       oarlock models pack [NAME...] [ocr's flags] [--parse] --output FILE.jar [--coordinates G:A:V]")
        .longOptionsMaxWidth(32)
        .width(110);
    Options.of(spec)
        .positionals(0, 0, "NAME", "An official model or OCR set, or hf:OWNER/NAME.")
        .json()
        .flag("--all", "Remove everything that is in the cache.")
        .flag("--parse", "Also the default models for layout and tables.");
    Packing.describe(spec);
    OcrFlags.describe(spec);
  }

  @Override
  public void run(Invocation call) throws IOException {
    List<String> words = call.arguments().matchedPositionalValue(0, List.of("list"));
    List<String> names = words.subList(1, words.size());
    OcrOptions options = OcrFlags.read(call.arguments());
    String action = words.getFirst();
    refuseUnless(call, "--all", action, "remove");
    refuseUnless(call, "--output", action, "pack");
    refuseUnless(call, "--coordinates", action, "pack");
    if (action.matches("list|remove") && (call.has("--parse") || !options.asMap().isEmpty())) {
      throw new UsageException("--parse and ocr's flags are for fetch and pack");
    }
    List<String> forParse =
        call.has("--parse") ? List.of(LayoutModel.DEFAULT, TableModel.DEFAULT) : List.of();
    switch (action) {
      case "list" -> list(call, names);
      case "fetch" ->
          fetch(call, Stream.concat(wanted(names, options).stream(), forParse.stream()).toList());
      case "remove" -> remove(call, names);
      case "pack" -> Packing.run(call, names, options, forParse);
      default -> throw new UsageException("'" + action + "' is not list, fetch, remove or pack");
    }
  }

  private static void refuseUnless(Invocation call, String flag, String action, String its) {
    if (call.has(flag) && !action.equals(its)) {
      throw new UsageException(flag + " is for " + its);
    }
  }

  private static void list(Invocation call, List<String> names) {
    if (!names.isEmpty()) {
      throw new UsageException("list takes no names");
    }
    Listing.print(call, call.hub().list());
  }

  /** Those named, and those that {@code ocr} would need with these flags, or with none at all. */
  private static Set<String> wanted(List<String> names, OcrOptions options) {
    Set<String> models = new LinkedHashSet<>();
    boolean flagsChoose =
        names.stream().anyMatch(ModelsCommand::isSet)
            ? options.asMap().containsKey("model")
            : names.isEmpty() || !options.asMap().isEmpty();
    if (flagsChoose) {
      models.addAll(ModelNames.toFetch(options));
    }
    for (String name : names) {
      models.addAll(isSet(name) ? ModelNames.toFetch(options.with("model", name)) : List.of(name));
    }
    return models;
  }

  private static boolean isSet(String name) {
    return ModelNames.isOfficialSet(name) || name.equals("starter");
  }

  private static void fetch(Invocation call, List<String> models) {
    for (String model : models) {
      if (Locations.packedFolder(model).isEmpty() && !Files.exists(Locations.path(model))) {
        throw new BadModelException(
            model + " is no file, no official model's name, and no hf:OWNER/NAME");
      }
    }
    Hub hub = call.hub();
    List<Path> folders = models.stream().map(hub::locate).toList();
    Listing.print(
        call, hub.list().stream().filter(model -> folders.contains(model.folder())).toList());
  }

  private static void remove(Invocation call, List<String> names) {
    if (call.has("--all") != names.isEmpty()) {
      throw new UsageException("remove takes either names or --all");
    }
    Hub hub = call.hub();
    List<String> chosen =
        call.has("--all")
            ? hub.list().stream()
                .filter(model -> model.kind() != CachedModel.Kind.PADDLEX)
                .map(CachedModel::name)
                .toList()
            : names;
    for (String name : new LinkedHashSet<>(chosen)) {
      Listing.printDeed(call, "removed", name, hub.remove(name));
    }
  }
}
