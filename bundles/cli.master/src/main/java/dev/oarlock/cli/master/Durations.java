package dev.oarlock.cli.master;

import dev.oarlock.cli.Invocation;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time on the command line. */
public final class Durations {
  private static final Pattern FORM = Pattern.compile("([0-9]{1,6}(?:\\.[0-9]{1,6})?)(ms|s|m|h|)");

  private Durations() {}

  /** An option's time, such as {@code 1.5h}; without a unit, seconds. */
  public static Duration read(Invocation call, String option, Duration fallback) {
    if (!call.has(option)) {
      return fallback;
    }
    Matcher parts = FORM.matcher(call.value(option));
    long millis =
        parts.matches()
            ? Math.round(Double.parseDouble(parts.group(1)) * millisOf(parts.group(2)))
            : 0;
    if (millis < 100) {
      throw call.mustBe(option, "a time of 100ms or more, such as 10s, 20m or 1.5h");
    }
    return Duration.ofMillis(millis);
  }

  private static double millisOf(String unit) {
    return switch (unit) {
      case "ms" -> 1;
      case "m" -> 60_000;
      case "h" -> 3_600_000;
      default -> 1000;
    };
  }
}
