package dev.oarlock.server.internal.kserve;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.server.internal.http.Body;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.http.HttpError;
import dev.oarlock.server.internal.http.JsonField;
import dev.oarlock.server.internal.http.Router;
import dev.oarlock.server.internal.models.Repository;
import dev.oarlock.server.internal.models.Run;
import dev.oarlock.server.internal.models.ServedModel;
import dev.oarlock.server.internal.models.Usage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** KServe's {@code infer}, with Triton's binary tensors. */
public record Inference(Repository repository) {
  static final String JSON_LENGTH = "Inference-Header-Content-Length";

  private record Request(Optional<String> id, List<Output> outputs, Map<String, Tensor> inputs) {}

  private record Answer(Output output, Payload payload, List<List<Integer>> lod) {}

  public void addTo(Router router) {
    ModelRoutes.PREFIXES.forEach(prefix -> router.post(prefix + "/infer", this::infer));
  }

  private void infer(Exchange exchange) throws IOException {
    try (ServedModel served = ModelRoutes.hold(repository, exchange)) {
      Body body = exchange.body();
      long arrived = System.nanoTime();
      Request request;
      List<Answer> answers;
      try {
        request = read(exchange, body, served.model());
        long decoded = System.nanoTime();
        answers = compute(exchange, served, request, arrived, decoded);
      } catch (RuntimeException e) {
        served.usage().noteFailure(System.nanoTime() - arrived);
        throw e;
      }
      request.inputs.clear();
      exchange.keepOnly(answers.stream().mapToLong(answer -> answer.payload.byteSize()).sum());
      if (answers.stream().anyMatch(answer -> answer.output.binary())) {
        sendBinary(exchange, served, request.id, answers);
      } else {
        writeJson(exchange.stream(Exchange.JSON, -1), served, request.id, answers);
      }
    }
  }

  private static Request read(Exchange exchange, Body body, Model model) throws IOException {
    Optional<byte[]> framed = framedJson(exchange, body);
    boolean raw = framed.isPresent() && framed.get().length == 0;
    JsonField request = JsonField.parse(framed.isPresent() ? framed.get() : body.readAllBytes());
    Optional<String> id =
        Optional.of(request.get("id")).filter(JsonField::isPresent).map(JsonField::text);
    List<Output> outputs = Output.requested(request, model.outputs(), raw);
    InputReader reader = new InputReader(model.inputs(), body);
    return new Request(id, outputs, new HashMap<>(raw ? reader.readRaw() : reader.read(request)));
  }

  /** The JSON that stands before binary tensors, if the request has that form. */
  private static Optional<byte[]> framedJson(Exchange exchange, Body body) throws IOException {
    Optional<String> header = exchange.header(JSON_LENGTH);
    if (header.isEmpty()) {
      return Optional.empty();
    }
    int length = header.get().matches("[0-9]{1,9}") ? Integer.parseInt(header.get()) : -1;
    byte[] json = body.readNBytes(Math.max(0, length));
    if (json.length != length) {
      throw HttpError.badRequest(
          JSON_LENGTH + " is '" + header.get() + "', but must be a length within the body");
    }
    return Optional.of(json);
  }

  static void refuseSharedMemory(JsonField parameters) {
    JsonField region = parameters.get("shared_memory_region");
    if (region.isPresent()) {
      throw region.refuse("is not supported; use binary tensors");
    }
  }

  private static List<Answer> compute(
      Exchange exchange, ServedModel served, Request request, long arrived, long decoded) {
    Function<Run, List<Answer>> answering = run -> answers(served, request, run, arrived, decoded);
    return served
        .runGathered(request.inputs, exchange::doInTurn)
        .map(answering)
        .orElseGet(() -> exchange.inTurn(() -> answering.apply(served.run(request.inputs))));
  }

  private static List<Answer> answers(
      ServedModel served, Request request, Run run, long arrived, long decoded) {
    long begun = System.nanoTime();
    boolean isBatch = served.takesBatches();
    List<Answer> answers = new ArrayList<>();
    for (Output output : request.outputs) {
      Tensor tensor = run.outputs().get(output.position());
      Payload payload = Payload.of(output, tensor, isBatch && tensor.type().rank() > 0);
      answers.add(new Answer(output, payload, tensor.type().lod()));
    }
    Usage.Times times =
        new Usage.Times(
            decoded - arrived,
            run.start() - decoded,
            run.end() - run.start(),
            System.nanoTime() - begun);
    served.usage().noteSuccess(served.rows(request.inputs), times);
    if (run.isOwn()) {
      served.usage().noteExecution(run.rows(), times);
    }
    return answers;
  }

  private static void sendBinary(
      Exchange exchange, ServedModel served, Optional<String> id, List<Answer> answers)
      throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    writeJson(json, served, id, answers);
    List<Payload> binary =
        answers.stream().filter(answer -> answer.output.binary()).map(Answer::payload).toList();
    exchange.setHeader(JSON_LENGTH, json.size());
    OutputStream out =
        exchange.stream(
            "application/octet-stream",
            json.size() + binary.stream().mapToLong(Payload::byteSize).sum());
    json.writeTo(out);
    for (Payload payload : binary) {
      payload.asBinary().writeTo(out);
    }
  }

  private static void writeJson(
      OutputStream out, ServedModel served, Optional<String> id, List<Answer> answers)
      throws IOException {
    try (JsonGenerator json = JsonField.FORMAT.createGenerator(out)) {
      json.writeStartObject();
      json.writeStringField("model_name", served.name());
      json.writeStringField("model_version", Long.toString(served.version()));
      if (id.isPresent()) {
        json.writeStringField("id", id.get());
      }
      json.writeArrayFieldStart("outputs");
      for (Answer answer : answers) {
        write(answer, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void write(Answer answer, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", answer.output.name());
    json.writeStringField("datatype", answer.payload.datatype());
    json.writeFieldName("shape");
    int[] shape = answer.payload.shape();
    json.writeArray(shape, 0, shape.length);
    if (answer.output.binary() || !answer.lod.isEmpty()) {
      json.writeObjectFieldStart("parameters");
      if (answer.output.binary()) {
        json.writeNumberField("binary_data_size", answer.payload.byteSize());
      }
      if (!answer.lod.isEmpty()) {
        json.writeStringField(
            "lod",
            answer.lod.stream()
                .map(level -> level.stream().map(String::valueOf).collect(Collectors.joining(",")))
                .collect(Collectors.joining(";")));
      }
      json.writeEndObject();
    }
    if (!answer.output.binary()) {
      json.writeFieldName("data");
      answer.payload.asJson().writeTo(json);
    }
    json.writeEndObject();
  }
}
