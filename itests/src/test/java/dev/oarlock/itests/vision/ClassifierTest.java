package dev.oarlock.itests.vision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.io.Npy;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.vision.Classifier;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassifierTest {
  private static final Path SEVEN = Checkout.EXAMPLES.resolve("seven.png");
  private final Engine engine = Engine.open();
  @TempDir Path scratch;

  @AfterEach
  void close() {
    engine.close();
  }

  private Classifier describedAs(Path model, String description) throws IOException {
    Path copy = Checkout.copy(model, Files.createTempDirectory(scratch, "模型 "));
    Files.writeString(copy.resolve("inference.yml"), description);
    return Classifier.open(engine, copy);
  }

  @Test
  void givesPaddleXsAnswerWithEachWayOfResizing() throws IOException {
    byte[] picture = Files.readAllBytes(Pictures.FOLDER.resolve("colours.png"));
    for (Map<String, Object> example : Pictures.answers("paddlex.jsonl")) {
      String description = "\uFEFF" + example.get("description").toString().replace("\n", "\r\n");
      Classifier classifier = describedAs(Pictures.FOLDER.resolve("pages"), description);
      String ours = classifier.classify(picture, "colours.png").getFirst().toJson();
      // The other filters are computed in doubles, so a pixel may be one level off.
      double tolerance = description.contains("40}") ? 2e-5 : 2e-3;
      Pictures.assertSame(
          Pictures.json(ours), Pictures.as(example.get("answer")), "scores", tolerance);
    }
  }

  @Test
  void readsEachSampleDigitFromAPicture() {
    float[] samples = Npy.read(Checkout.SAMPLES).toFloatArray();
    Classifier classifier = Classifier.open(engine, Checkout.DIGITS_PDMODEL);
    for (int digit = 0; digit < 10; digit++) {
      BufferedImage image = new BufferedImage(40, 56, BufferedImage.TYPE_INT_RGB);
      for (int pixel = 0; pixel < 40 * 56; pixel++) {
        int level =
            Math.round(255 * (1 - samples[64 * digit + 8 * (pixel / 40 / 7) + pixel % 40 / 5]));
        image.setRGB(pixel % 40, pixel / 40, 0x010101 * level);
      }
      assertThat(classifier.classify(image).classIds()).hasSize(3).startsWith(digit);
    }
  }

  @Test
  void topAndLabelsCanBeSet() {
    Classifier classifier = Classifier.open(engine, Checkout.DIGITS);
    assertThat(classifier.withTop(99).classify(SEVEN).getFirst().labels())
        .hasSize(10)
        .startsWith("seven");
    List<String> chinese = List.of("零一二三四五六七八九".split(""));
    assertThat(classifier.withTop(1).withLabels(chinese).classify(SEVEN).getFirst().labels())
        .containsExactly("七");
    assertThatThrownBy(() -> classifier.withLabels(List.of("odd", "even")))
        .hasMessageContainingAll("10 classes", "2 labels");
  }

  @Test
  void aModelWithoutADescriptionIsTakenForAnImageNetOne() {
    Classifier classifier =
        Classifier.open(engine, Checkout.shared("models/shufflenet_v2_imagenet"));
    int best =
        classifier.classify(Checkout.shared("images/chelsea.png")).getFirst().classIds().getFirst();
    assertThat(best).as("one of the cats").isBetween(281, 285);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ResizeImage: | RandomErasing: | RandomErasing is a step",
        "[8, 8] | [8, 80000000] | size must hold whole numbers",
        "box | lanczos | pil lanczos",
        "std: [-1] | std: [0] | std must not be 0",
        "mean: [1] | mean: [1, 2] | must have 1 values",
        "1./255. | much | must be a number",
        "topk: 3 | topk: [3 | is not YAML",
        "zero, | '' | 9 labels"
      })
  void aBrokenDescriptionIsRefusedAtLoad(String text, String replacement, String reason)
      throws IOException {
    String description =
        Files.readString(Checkout.DIGITS.resolve("inference.yml")).replace(text, replacement);
    assertThatThrownBy(() -> describedAs(Checkout.DIGITS, description))
        .isInstanceOf(BadModelException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aDetectorIsNoClassifier() {
    assertThatThrownBy(() -> Classifier.open(engine, Checkout.EXAMPLES.resolve("starter/det")))
        .hasMessageContaining("is no classifier");
  }
}
