package dev.oarlock.server.internal.models;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Precision;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.spi.ModelReader;
import dev.oarlock.core.spi.Providers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One loaded version. It is freed when the repository and each request have closed it. */
public final class ServedModel implements AutoCloseable {
  private final Engine engine;
  private final String name;
  private final long version;
  private final Snapshot files;
  private final String format;
  private final Graph graph;
  private final Model model;
  private final Runnable onFreed;
  private final boolean takesBatches;
  private final Optional<Gathering> gathering;
  private final Usage usage = new Usage();
  private final long loadedMillis = System.currentTimeMillis();
  private final AtomicInteger holders = new AtomicInteger(1);
  private volatile Map<String, TensorType> lastInputs = Map.of();

  ServedModel(Engine engine, String name, long version, Snapshot files, Runnable onFreed) {
    Providers providers = engine.providers();
    ModelSource source =
        providers
            .best(ModelReader.class)
            .orElseThrow(
                () -> new ServiceUnavailableException("dev.oarlock.program is not installed"))
            .read(files.folder(), providers);
    this.engine = engine;
    this.name = name;
    this.version = version;
    this.files = files;
    this.onFreed = onFreed;
    format = source.format();
    graph = source.graph();
    model = engine.load(source);
    takesBatches = hasBatchAxis(model);
    // Elsewhere the arithmetic may depend on the batch's size.
    boolean isExact =
        engine.settings().precision() == Precision.FULL && !engine.settings().useGpu();
    gathering =
        isExact && takesBatches && DenseNetwork.isOne(graph)
            ? Optional.of(new Gathering(this::run))
            : Optional.empty();
  }

  /**
   * Runs in a batch with other requests; empty if these inputs have to {@linkplain #run run} alone.
   *
   * @param inTurn waits for a turn, and does the work in it
   */
  public Optional<Run> runGathered(Map<String, Tensor> inputs, Consumer<Runnable> inTurn) {
    return gathering
        .filter(_ -> inputs.values().stream().allMatch(Gathering::isSmallRow))
        .flatMap(rows -> rows.run(inputs, inTurn));
  }

  public Run run(Map<String, Tensor> inputs) {
    long start = System.nanoTime();
    List<Tensor> outputs = runAcrossBundleSwaps(inputs);
    lastInputs =
        inputs.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, input -> input.getValue().type()));
    return new Run(outputs, rows(inputs), true, start, System.nanoTime());
  }

  /** How many inferences Triton counts for these inputs. */
  public int rows(Map<String, Tensor> inputs) {
    return takesBatches() ? inputs.values().iterator().next().type().dim(0) : 1;
  }

  /** A run may lose a bundle half way, and then starts again with the one that has replaced it. */
  private List<Tensor> runAcrossBundleSwaps(Map<String, Tensor> inputs) {
    while (true) {
      Providers before = engine.providers();
      try {
        return model.run(inputs);
      } catch (ServiceUnavailableException e) {
        if (before.equals(engine.providers())) {
          throw e;
        }
      }
    }
  }

  public String name() {
    return name;
  }

  public long version() {
    return version;
  }

  /** Tells it from other files that have had the same version. */
  public long loadedMillis() {
    return loadedMillis;
  }

  /** Whether the first axis is the batch, as Triton decides for a model with no configuration. */
  public boolean takesBatches() {
    return takesBatches;
  }

  private static boolean hasBatchAxis(Model model) {
    return !model.inputs().isEmpty()
        && Stream.concat(model.inputs().stream(), model.outputs().stream())
            .map(tensor -> tensor.shape().orElse(List.of()))
            .allMatch(axes -> axes.size() > 1 && axes.getFirst() < 0);
  }

  Snapshot files() {
    return files;
  }

  public String format() {
    return format;
  }

  public Graph graph() {
    return graph;
  }

  public Model model() {
    return model;
  }

  public Usage usage() {
    return usage;
  }

  /** Those of the last run that succeeded. */
  public Map<String, TensorType> lastInputs() {
    return lastInputs;
  }

  /** False if it has been freed. */
  boolean tryHold() {
    return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  @Override
  public void close() {
    if (holders.decrementAndGet() == 0) {
      model.close();
      onFreed.run();
    }
  }
}
