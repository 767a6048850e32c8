package dev.oarlock.itests.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Jazzer finds no file that makes a parser fail. {@code itests/fuzz parsers} searches for longer.
 */
class ParsersTest {
  /** A sample that is refused would leave most of its parser out of reach. */
  @Test
  void eachSampleIsSound(@TempDir Path scratch) throws IOException {
    for (Parser parser : Parser.all()) {
      for (byte[] sample : parser.samples(scratch)) {
        Path file = Files.write(scratch.resolve("input"), sample);
        assertThatCode(() -> parser.read(file, ParserTarget.ENGINE))
            .as("%s", parser)
            .doesNotThrowAnyException();
      }
    }
  }

  @Test
  void onlyOurOwnExceptionsComeOut(@TempDir Path scratch) throws IOException {
    Path corpus = Files.createDirectories(scratch.resolve("corpus"));
    for (Parser parser : Parser.all()) {
      for (byte[] sample : parser.samples(scratch)) {
        Files.write(
            corpus.resolve(parser + "-" + Arrays.hashCode(sample)),
            ParserTarget.input(parser, sample));
      }
    }
    int seconds = Integer.getInteger("fuzz.count", 0);
    Process jazzer =
        Jvm.running(
                "-XX:+EnableDynamicAgentLoading",
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + ParserTarget.class.getName(),
                "--target_args=" + Files.createDirectory(scratch.resolve("work")),
                "--instrumentation_includes=dev.oarlock.**",
                "--instrumentation_excludes=dev.oarlock.itests.**"
                    + File.pathSeparator
                    + "dev.oarlock.ops.**",
                "--reproducer_path=target",
                "-artifact_prefix=target/",
                "-timeout=120",
                "-max_len=32768",
                "-seed=" + (1 + Long.getLong("fuzz.first", 0)),
                seconds > 0 ? "-max_total_time=" + seconds : "-runs=2000",
                corpus)
            .start();
    List<String> report =
        jazzer
            .inputReader(ISO_8859_1)
            .lines()
            .filter(line -> !line.matches("(?s)INFO: .*|#\\d+\\s+(NEW|REDUCE).*|\"(?!main).*"))
            .toList();
    Files.write(Path.of("target/fuzz.txt"), report);
    assertThat(jazzer.onExit().join().exitValue()).as(String.join("\n", report)).isZero();
    assertThat(report).anyMatch(line -> line.matches("Done \\d{4,} runs.*"));
  }
}
