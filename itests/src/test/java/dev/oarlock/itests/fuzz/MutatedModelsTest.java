package dev.oarlock.itests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Mutated models end in an answer or in a refusal of ours. {@code itests/fuzz models} runs many.
 */
class MutatedModelsTest {
  private static final Pattern OUTCOME = Pattern.compile("(\\d+) ([\\w-]+).*");
  private static final long MOST_RESIDENT_KIB = 640 << 10;

  private final Map<String, Integer> outcomes = new TreeMap<>();
  private final List<String> faults = new ArrayList<>();
  private long residentKib;

  @Test
  void noneCrashesHangsOrThrowsAForeignException(@TempDir Path scratch) throws IOException {
    long first = Long.getLong("fuzz.first", 0);
    long end = first + Long.getLong("fuzz.count", 600);
    for (long next = first; next < end; ) {
      next = runFrom(next, end, Files.createTempDirectory(scratch, "run"));
    }
    String summary = outcomes + ", at most " + (residentKib >> 10) + " MiB resident";
    Files.write(
        Path.of("target/fuzz.txt"), Stream.concat(faults.stream(), Stream.of(summary)).toList());
    assertThat(faults).isEmpty();
    assertThat(residentKib).isLessThan(MOST_RESIDENT_KIB);
    assertThat(outcomes).containsKeys("answered", "refused-loading", "refused-running");
  }

  /** Returns the first seed that the process has not dealt with. */
  private long runFrom(long first, long end, Path scratch) throws IOException {
    Process process = Jvm.running(MutantRunner.class.getName(), scratch, first, end).start();
    long next = first;
    String last = "";
    StringJoiner said = new StringJoiner("\n");
    try (BufferedReader lines = process.inputReader()) {
      for (String line; (line = lines.readLine()) != null; ) {
        Matcher outcome = OUTCOME.matcher(line);
        if (outcome.matches()) {
          next = Long.parseLong(outcome.group(1)) + 1;
          last = outcome.group(2);
          count(last, line);
        } else if (line.startsWith("VmHWM")) {
          residentKib = Math.max(residentKib, Long.parseLong(line.replaceAll("\\D", "")));
        } else {
          said.add(line);
        }
      }
    }
    if (process.onExit().join().exitValue() != 0 && !last.equals("HANG")) {
      assertThat(next).as("no mutant ran: %s", said).isGreaterThan(first);
      count("CRASH", next++ + " CRASH " + said);
    }
    return next;
  }

  private void count(String outcome, String line) {
    outcomes.merge(outcome, 1, Integer::sum);
    if (Character.isUpperCase(outcome.charAt(0))) {
      faults.add(line);
    }
  }
}
