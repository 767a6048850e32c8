package dev.oarlock.cli;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Adds parameters to a command, in the order of its help. */
public final class Options {
  private final CommandSpec spec;

  private Options(CommandSpec spec) {
    this.spec = spec;
  }

  /** Those of this command. */
  public static Options of(CommandSpec spec) {
    return new Options(spec);
  }

  /** An option without a value. */
  public Options flag(String name, String help) {
    return add(OptionSpec.builder(name).type(boolean.class).description(help));
  }

  /** An option with one value, which the help shows as the label. */
  public Options value(String name, String label, String help) {
    return add(valued(name, label, help));
  }

  /** The same, which must be given. */
  public Options required(String name, String label, String help) {
    return add(valued(name, label, help).required(true));
  }

  /** The same, which the help leaves out. */
  public Options hidden(String name, String label) {
    return add(valued(name, label, "").hidden(true));
  }

  /** The same, which may be given several times. */
  public Options repeated(String name, String label, String help) {
    return add(listed(name, label, help));
  }

  /** A {@link #repeated} option that its caller goes on to build. */
  public static OptionSpec.Builder listed(String name, String label, String help) {
    return valued(name, label, help).type(List.class).auxiliaryTypes(String.class);
  }

  private static OptionSpec.Builder valued(String name, String label, String help) {
    return OptionSpec.builder(name).type(String.class).paramLabel(label).description(help);
  }

  /** Any other option. */
  public Options add(OptionSpec.Builder option) {
    spec.addOption(option.build());
    return this;
  }

  /** The one parameter that is no option. */
  public Options positional(String label, String help) {
    return add(PositionalParamSpec.builder().index("0").required(true), label, help);
  }

  /** The same, which may be left out. */
  public Options optionalPositional(String label, String help) {
    return add(PositionalParamSpec.builder().index("0").arity("0..1"), label, help);
  }

  /** All the parameters that are no options, from that position on, and at least so many. */
  public Options positionals(int from, int least, String label, String help) {
    PositionalParamSpec.Builder words =
        PositionalParamSpec.builder().index(from + "..*").arity(least + "..*").required(least > 0);
    return add(words.type(List.class), label, help);
  }

  private Options add(PositionalParamSpec.Builder words, String label, String help) {
    spec.addPositional(
        words.auxiliaryTypes(String.class).paramLabel(label).description(help).build());
    return this;
  }

  /** The parameter that {@link Invocation#model} reads. */
  public Options model() {
    return positional("MODEL", "A model's folder, program file or archive, or its name on a hub.");
  }

  /** The flag {@code --json}. */
  public Options json() {
    return flag("--json", "Print JSON.");
  }
}
