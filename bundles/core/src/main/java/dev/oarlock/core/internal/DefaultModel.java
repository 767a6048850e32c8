package dev.oarlock.core.internal;

/** Keeps a graph and its weights, and compiles them again whenever the registry has changed. */
final class DefaultModel implements Model {
  private final DefaultEngine engine;
  private final Graph graph;
  private final Map<Value, Tensor> weights = new HashMap<>();
  private final ReentrantLock compiling = new ReentrantLock();
  private final AtomicReference<@Nullable CompiledModel> compiled = new AtomicReference<>();
  private volatile boolean closed;

  DefaultModel(DefaultEngine engine, ModelSource source) {
    this.engine = engine;
    this.graph = source.graph();
    Map<String, Tensor> byName = source.weights().get();
    for (Value parameter : source.parameters()) {
      Tensor tensor = byName.get(parameter.name());
      if (tensor == null) {
        throw new BadModelException("the weight " + parameter + " has no value");
      }
      weights.put(parameter, tensor);
    }
  }

  @Override
  public List<TensorInfo> inputs() {
    return graph.inputs().stream().map(Value::info).toList();
  }

  @Override
  public List<TensorInfo> outputs() {
    return graph.outputs().stream().map(Value::info).toList();
  }

  @Override
  public List<Tensor> run(Map<String, Tensor> inputs) {
    return execute(inputs, null);
  }

  @Override
  public List<Tensor> run(Map<String, Tensor> inputs, Profiler profiler) {
    return execute(inputs, profiler);
  }

  private List<Tensor> execute(Map<String, Tensor> inputs, @Nullable Profiler profiler) {
    List<Datum> arguments = Inputs.checked(graph.inputs(), inputs);
    try (CompiledModel lease = lease()) {
      return lease.run(arguments, engine.workers(), profiler);
    } catch (BadInputException e) {
      throw e.at("the model cannot run on " + new TreeMap<>(inputs));
    }
  }

  @Override
  public String kernels() {
    try (CompiledModel lease = lease()) {
      return lease.kernels();
    }
  }

  void compile() {
    lease().close();
  }

  private CompiledModel lease() {
    CompiledModel current = tryLease();
    if (current != null) {
      return current;
    }
    compiling.lock();
    try {
      current = tryLease();
      if (current == null) {
        current = CompiledModel.compile(graph, weights, engine.settings(), engine.providers());
        current.tryRetain();
        release(compiled.getAndSet(current));
        dropIfStale();
      }
      return current;
    } finally {
      compiling.unlock();
    }
  }

  private @Nullable CompiledModel tryLease() {
    if (closed) {
      throw new ServiceUnavailableException("the model is closed");
    }
    CompiledModel current = compiled.get();
    return current != null && current.isFor(engine.providers()) && current.tryRetain() ? current : null;
  }

  /** Lets go at once, so that an idle model pins no class of a bundle that has left. */
  void dropIfStale() {
    CompiledModel current = compiled.get();
    if (current != null && (closed || !current.isFor(engine.providers())) && compiled.compareAndSet(current, null)) {
      release(current);
    }
  }

  private static void release(@Nullable CompiledModel model) {
    if (model != null) {
      model.close();
    }
  }

  @Override
  public void close() {
    closed = true;
    dropIfStale();
    engine.forget(this);
  }
}
