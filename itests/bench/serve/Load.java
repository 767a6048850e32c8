import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.Settings;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.Npy;
import dev.oarlock.hub.Hub;
import dev.oarlock.program.PaddleModel;
import dev.oarlock.program.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * The server's throughput on a detector, over that of the same engine in this process. The two take
 * turns, since a shared machine's speed drifts. Each answer must equal this process's to the bit.
 */
final class Load {
  private static final int ROUNDS = 5;
  private static final int PICTURES = 3;
  private static final int SECONDS_TO_A_SWAP = 15;
  private static final int QUESTIONS_TO_A_SNAKE = 8;

  private final LongAdder wrong = new LongAdder();
  private final LongAdder failed = new LongAdder();
  private final LongAdder answers = new LongAdder();
  private final List<Client.Question> questions = new ArrayList<>();
  private final List<Map<String, Tensor>> inputs = new ArrayList<>();
  private Client.Question snake;
  private long mostResident;
  private int secondsServed;

  /** What one thread does until the time is up, and how many pictures that was. */
  private interface Caller {
    long work(int number, long endNanos) throws Exception;
  }

  void main(String[] arguments) throws Exception {
    Path home = Path.of(arguments[0]);
    Map<String, String> flags =
        new HashMap<>(Map.of("--seconds", "300", "--clients", "64", "--size", "736x960", "--model", "PP-OCRv6_small_det"));
    for (int at = 2; at < arguments.length; at += 2) {
      if (at + 1 == arguments.length || flags.put(arguments[at], arguments[at + 1]) == null) {
        System.err.println("the flags are " + flags.keySet() + ", each with a value");
        System.exit(2);
      }
    }
    Path work = Files.createTempDirectory("oarlock-load");
    prepare(Hub.fromEnvironment().locate(flags.get("--model")), flags.get("--size"), work);
    prepareSnake(home.resolve("examples/custom-op/model"));
    try (Served server = new Served(home, work, Path.of(arguments[1]));
        Engine engine = Engine.open(Settings.fromEnvironment().withTrainerCount(server.trainers()));
        Model model = engine.load(work.resolve("0"))) {
      compare(server, model, Integer.parseInt(flags.get("--seconds")), Integer.parseInt(flags.get("--clients")));
      System.out.printf(
          "%d answers, %d wrong, %d failed, across %d swaps of the model and %d of the bundle%n",
          answers.sum(), wrong.sum(), failed.sum(), server.said("detector: serving"), server.said("snake.jar: running"));
    }
    System.exit(wrong.sum() + failed.sum() == 0 ? 0 : 1);
  }

  /** Odd and even versions have other weights, so that an answer from the wrong one shows. */
  private void prepare(Path detector, String size, Path work) throws IOException {
    int[] sides = Arrays.stream(size.split("x")).mapToInt(Integer::parseInt).toArray();
    try (Engine engine = Engine.open()) {
      PaddleModel model = Programs.of(engine).read(detector);
      model.export(work.resolve("0"));
      for (Tensor weight : model.weights().values()) {
        IntStream.range(0, weight.size()).forEach(at -> weight.setDouble(at, weight.getDouble(at) * 0.999));
      }
      model.export(work.resolve("1"));
      List<Model> versions = List.of(engine.load(work.resolve("0")), engine.load(work.resolve("1")));
      String name = versions.getFirst().inputs().getFirst().name();
      Random random = new Random(1);
      while (inputs.size() < PICTURES) {
        Tensor picture = Tensor.of(new float[3 * sides[0] * sides[1]], 1, 3, sides[0], sides[1]);
        IntStream.range(0, picture.size()).forEach(at -> picture.setDouble(at, random.nextGaussian()));
        List<Tensor> expected = versions.stream().map(version -> version.run(Map.of(name, picture)).getFirst()).toList();
        if (expected.getFirst().contentEquals(expected.getLast())) {
          throw new IllegalStateException("the two versions give the same answer");
        }
        inputs.add(Map.of(name, picture));
        questions.add(Client.Question.of("detector", name, picture, expected));
      }
    }
  }

  /** The bundle is on this process's class path too. */
  private void prepareSnake(Path folder) {
    Tensor x = Npy.read(folder.resolve("x.npy"));
    try (Engine engine = Engine.open()) {
      snake = Client.Question.of("snake", "x", x, engine.load(folder).run(Map.of("x", x)));
    }
  }

  private void compare(Served server, Model model, int seconds, int clients) throws Exception {
    int trainers = server.trainers();
    int round = Math.max(1, seconds / ROUNDS);
    Caller remote = (number, end) -> ask(server, number, end);
    Caller local =
        (_, end) -> {
          long count = 0;
          for (; System.nanoTime() < end; count++) {
            model.run(inputs.get((int) (count % PICTURES)));
          }
          return count;
        };
    rate(trainers, 3, local, () -> null);
    rate(2 * trainers, 5, remote, () -> null);
    System.out.println("round  in process /s  served /s  share  most resident MB");
    double allLocal = 0;
    double allServed = 0;
    double before = rate(trainers, Math.max(2, round / 8), local, () -> null);
    for (int number = 1; number <= ROUNDS; number++) {
      mostResident = 0;
      double served = rate(clients, round, remote, () -> watch(server));
      double after = rate(trainers, Math.max(2, round / 8), local, () -> null);
      double around = (before + after) / 2;
      System.out.printf("%5d %14.2f %10.2f %5.1f%% %17d%n", number, around, served, 100 * served / around, mostResident);
      allLocal += around / ROUNDS;
      allServed += served / ROUNDS;
      before = after;
    }
    System.out.printf("  all %14.2f %10.2f %5.1f%%%n", allLocal, allServed, 100 * allServed / allLocal);
  }

  private Object watch(Served server) throws IOException {
    mostResident = Math.max(mostResident, server.residentMegabytes());
    if (secondsServed++ % SECONDS_TO_A_SWAP == SECONDS_TO_A_SWAP / 2) {
      server.swap();
    }
    return null;
  }

  /** Pictures a second, until the last caller has its last answer. */
  private static double rate(int callers, int seconds, Caller caller, Callable<?> eachSecond) throws Exception {
    long start = System.nanoTime();
    long end = start + seconds * 1_000_000_000L;
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Future<Long>> counts = IntStream.range(0, callers).mapToObj(number -> threads.submit(() -> caller.work(number, end))).toList();
      for (int second = 0; second < seconds; second++) {
        eachSecond.call();
        Thread.sleep(Math.clamp((end - System.nanoTime()) / 1_000_000, 0, 1000));
      }
      long pictures = 0;
      for (Future<Long> count : counts) {
        pictures += count.get();
      }
      return pictures * 1e9 / (System.nanoTime() - start);
    }
  }

  /** A client that has met an error leaves the round. */
  private long ask(Served server, int number, long end) throws IOException {
    long pictures = 0;
    try (Client client = new Client(server.port)) {
      for (int turn = number; System.nanoTime() < end; turn++) {
        boolean isSnake = turn % QUESTIONS_TO_A_SNAKE == 0;
        Client.Answer answer = client.ask(isSnake ? snake : questions.get(turn % PICTURES));
        answers.increment();
        if (answer.status() != 200) {
          failed.increment();
          break;
        }
        wrong.add(answer.right() ? 0 : 1);
        pictures += isSnake ? 0 : 1;
      }
    }
    return pictures;
  }
}
