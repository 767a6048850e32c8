package dev.oarlock.train.internal.text;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Engine;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.gradient.Appender;
import dev.oarlock.core.graph.Attributes;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.graph.Node;
import dev.oarlock.core.graph.Value;
import dev.oarlock.ocr.training.LineModel;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.train.internal.data.Batch;
import dev.oarlock.train.internal.data.Sample;
import dev.oarlock.train.internal.ops.CrossEntropy;
import dev.oarlock.train.internal.ops.CtcAlignment;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.PictureModel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Batches in which each labelled line has a drawn one beside it. On the drawn ones the model is
 * held to the features that it started with, so that it does not forget ordinary text.
 *
 * <p>A row of labels has room for a text's classes, then the weight of holding, then the features.
 */
public final class Rehearsal implements AutoCloseable {
  /** A labelled line, with its text in the order of the model's steps. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Line(Picture picture, int[] classes) {
    static Line of(Sample sample) {
      Tensor pixels = sample.inputs().getFirst();
      return new Line(
          new Picture(
              pixels.type().dim(2), pixels.type().dim(1), pixels.memory().toArray(JAVA_BYTE)),
          sample.label().memory().toArray(JAVA_INT));
    }
  }

  /** Features that are off by their own size cost as much as this much CTC loss. */
  private static final double HOLD = 30;

  /** Widths are multiples of this, since each new one has to be planned. */
  private static final int GRID = 64;

  /** A text may reach so many steps into the padding. */
  private static final int SPARE_STEPS = 2;

  private final LineModel.Input input;
  private final Alphabet alphabet;
  private final DrawnLines drawn;
  private final Teacher teacher;
  private final double pixelsPerStep;
  private final int textRoom;

  /** The model has a class for each of the alphabet's symbols, and does not change. */
  public Rehearsal(
      Engine engine,
      ModelSource start,
      LineModel.Input input,
      Alphabet alphabet,
      DrawnLines drawn) {
    this.input = input;
    this.alphabet = alphabet;
    this.drawn = drawn;
    teacher = new Teacher(engine, start);
    pixelsPerStep =
        (double) input.usualWidth() / teacher.answer(blank(1, input.usualWidth())).steps();
    textRoom = (int) (input.maxWidth() / pixelsPerStep);
  }

  private Tensor blank(int lines, int width) {
    return PictureModel.batch(lines, 3, input.height(), width);
  }

  /** A line as a batch takes it: its pixels as they are, and the classes of its text as seen. */
  public Sample sample(Picture line, String text) {
    int[] classes = alphabet.encode(text);
    TensorType pixels = TensorType.of(DataType.UINT8, 1, line.height(), line.width(), 3);
    return new Sample(
        List.of(Tensor.wrap(pixels, MemorySegment.ofArray(line.bgr()))),
        Tensor.of(classes, 1, classes.length));
  }

  /** At the model's height. */
  public int width(Sample line) {
    TensorType pixels = line.inputs().getFirst().type();
    return width(pixels.dim(2), pixels.dim(1));
  }

  private int width(Picture line) {
    return width(line.width(), line.height());
  }

  private int width(long width, int height) {
    return (int) Math.min(input.maxWidth(), Math.ceilDiv(width * input.height(), height));
  }

  /** Says so if the model has too few steps on a line's picture for its text. */
  public Optional<String> whyTooLong(Sample line) {
    int steps = Math.min(textRoom, (int) Math.ceil(width(line) / pixelsPerStep) + SPARE_STEPS);
    int needed = CtcAlignment.stepsNeeded(line.label().memory().toArray(JAVA_INT));
    return needed <= steps
        ? Optional.empty()
        : Optional.of(
            "the text is too long for its picture: it needs %s of the model's steps, and there are %s"
                .formatted(needed, steps));
  }

  /** The lines should be of like width. */
  public Batch batch(List<Sample> samples, RandomGenerator random) {
    List<Line> lines = samples.stream().map(Line::of).toList();
    int count = lines.size();
    int[] widths = lines.stream().mapToInt(line -> stretched(line, random)).toArray();
    int canvas = canvas(Arrays.stream(widths).max().orElseThrow(), random);
    Tensor pixels = blank(2 * count, canvas);
    int[][] texts = new int[2 * count][];
    for (int at = 0; at < count; at++) {
      DrawnLines.Line ordinary = drawn.draw((double) canvas / input.height(), random);
      write(ordinary.picture(), Math.min(canvas, width(ordinary.picture())), pixels, at, random);
      write(lines.get(at).picture(), widths[at], pixels, count + at, random);
      texts[at] = alphabet.encode(ordinary.text());
      texts[count + at] = lines.get(at).classes();
    }
    Tensor drawnHalf =
        Tensor.wrap(
            Shapes.resized(pixels.type(), 0, count),
            pixels.memory().asSlice(0, pixels.type().byteSize() / 2));
    return new Batch(Map.of(teacher.inputName(), pixels), labels(texts, teacher.answer(drawnHalf)));
  }

  private int stretched(Line line, RandomGenerator random) {
    double needed = pixelsPerStep * CtcAlignment.stepsNeeded(line.classes());
    double width = Math.max(needed, width(line.picture()) * random.nextDouble(0.8, 1.15));
    return Math.clamp((long) Math.ceil(width), 1, input.maxWidth());
  }

  /** PaddleOCR pads a short line to the usual width, and {@code ocr} tries it first without. */
  private int canvas(int widest, RandomGenerator random) {
    boolean padded = input.usualWidth() == input.maxWidth() || random.nextInt(3) > 0;
    int least = Math.ceilDiv(widest, GRID) * GRID;
    return Math.clamp(least, padded ? input.usualWidth() : 0, input.maxWidth());
  }

  private void write(Picture line, int width, Tensor pixels, int row, RandomGenerator random) {
    input.normalization().write(Augmentation.of(line, width, input.height(), random), pixels, row);
  }

  private Tensor labels(int[][] texts, Teacher.Answer answer) {
    float[] features = answer.features().toFloatArray();
    int drawnRows = texts.length / 2;
    int each = features.length / drawnRows;
    int length = textRoom + 1 + each;
    double squares = Double.MIN_NORMAL;
    for (float feature : features) {
      squares += feature * feature;
    }
    float[] labels = new float[texts.length * length];
    for (int row = 0; row < texts.length; row++) {
      if (row < drawnRows) {
        labels[row * length + textRoom] = (float) Math.sqrt(HOLD / squares);
        System.arraycopy(features, row * each, labels, row * length + textRoom + 1, each);
      }
      // A drawn line's text counts where the start reads it so. It keeps new classes off old text.
      if ((row < drawnRows && !Arrays.equals(texts[row], answer.reading(row)))
          || texts[row].length == 0) {
        labels[row * length] = CrossEntropy.IGNORED;
      } else {
        for (int at = 0; at < texts[row].length; at++) {
          labels[row * length + at] = texts[row][at];
        }
      }
    }
    return Tensor.of(labels, texts.length, length);
  }

  /**
   * The part of the labels that holds the texts, and the loss of holding the features.
   *
   * @param texts as CTC takes them
   */
  public record Terms(Value texts, Value holding) {}

  /** Appends what takes the labels apart. */
  public Terms terms(Appender graph, Value features, Value labels) {
    List<Value> parts = List.of(Value.named("texts"), Value.named("weight"), Value.named("held"));
    graph.append(
        new Node(
            "split",
            List.of(List.of(labels), List.of(numbers(textRoom, 1, -1)), List.of(numbers(1))),
            List.of(parts),
            Attributes.NONE,
            List.of()));
    Value rows = graph.apply("reshape", features, graph.shapeOf(parts.get(2)));
    Value errors =
        graph.apply("multiply", graph.apply("subtract", rows, parts.get(2)), parts.get(1));
    Value squares = graph.apply("reshape", graph.apply("multiply", errors, errors), numbers(-1));
    return new Terms(
        parts.get(0), graph.apply("sum", Attributes.NONE.with("keepdim", true), squares));
  }

  private static Value numbers(long... values) {
    return Value.literal(Tensor.of(values, values.length));
  }

  @Override
  public void close() {
    teacher.close();
  }
}
