package dev.oarlock.cli;

import java.util.List;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Short ways to declare parameters. */
public final class Options {
  private Options() {}

  public static OptionSpec flag(String name, String help) {
    return OptionSpec.builder(name).type(boolean.class).description(help).build();
  }

  public static OptionSpec value(String name, String label, String help) {
    return OptionSpec.builder(name).type(String.class).paramLabel(label).description(help).build();
  }

  public static OptionSpec required(String name, String label, String help) {
    return value(name, label, help).toBuilder().required(true).build();
  }

  public static OptionSpec repeated(String name, String label, String help) {
    return OptionSpec.builder(name)
        .type(List.class)
        .auxiliaryTypes(String.class)
        .paramLabel(label)
        .description(help)
        .build();
  }

  public static PositionalParamSpec positional(String label, String help) {
    return PositionalParamSpec.builder()
        .index("0")
        .required(true)
        .type(String.class)
        .paramLabel(label)
        .description(help)
        .build();
  }

  public static PositionalParamSpec model() {
    return positional("MODEL", "A model's folder, program file or archive, or its name on a hub.");
  }

  public static OptionSpec json() {
    return flag("--json", "Print JSON.");
  }
}
