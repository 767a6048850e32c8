import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.oarlock.core.Tensor;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One connection. It shares the processors with the server, so it does little but compare each byte. */
final class Client implements AutoCloseable {
  private static final Pattern HEAD =
      Pattern.compile("(?s)HTTP/1.1 (\\d+).*?\r\n\r\n(\\{\"error.*|.*?\"model_version\":\"(\\d+)\".*?\"binary_data_size\":(\\d+)}}]})");

  /** A whole HTTP request, and the answer that each version must give: they take turns. */
  record Question(MemorySegment request, List<MemorySegment> answers) {
    static Question of(String model, String input, Tensor tensor, List<Tensor> answers) {
      long bytes = tensor.type().byteSize();
      String json =
          """
          {"parameters": {"binary_data_output": true}, "inputs": [{"name": "%s", "datatype": "FP32", \
          "shape": %s, "parameters": {"binary_data_size": %d}}]}"""
              .formatted(input, Arrays.toString(tensor.shape()), bytes);
      byte[] head =
          """
          POST /v2/models/%s/infer HTTP/1.1\r
          Host: localhost\r
          Inference-Header-Content-Length: %d\r
          Content-Length: %d\r
          \r
          %s"""
              .formatted(model, json.length(), json.length() + bytes, json)
              .getBytes(ISO_8859_1);
      MemorySegment request = Arena.global().allocate(head.length + bytes).copyFrom(MemorySegment.ofArray(head));
      request.asSlice(head.length).copyFrom(tensor.memory());
      return new Question(request, answers.stream().map(Tensor::memory).toList());
    }
  }

  record Answer(int status, boolean right) {}

  private final SocketChannel socket;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 17);

  Client(int port) throws IOException {
    socket = SocketChannel.open(new InetSocketAddress("127.0.0.1", port));
    socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
  }

  /** After an error, the connection is of no more use. */
  Answer ask(Question question) throws IOException {
    for (ByteBuffer request = question.request.asByteBuffer(); request.hasRemaining(); ) {
      socket.write(request);
    }
    buffer.clear();
    Matcher head;
    do {
      fill();
      head = HEAD.matcher(ISO_8859_1.decode(buffer.slice(0, Math.min(2000, buffer.position()))));
    } while (!head.lookingAt());
    if (!head.group(1).equals("200")) {
      System.err.println(head.group(1) + " " + head.group(2));
      return new Answer(Integer.parseInt(head.group(1)), false);
    }
    int version = Integer.parseInt(head.group(3));
    long size = Long.parseLong(head.group(4));
    MemorySegment expected = question.answers.get(version % question.answers.size());
    boolean right = size == expected.byteSize();
    buffer.flip().position(head.end());
    for (long done = 0; ; fill(), buffer.flip()) {
      right = right && MemorySegment.ofBuffer(buffer).mismatch(expected.asSlice(done, buffer.remaining())) < 0;
      done += buffer.remaining();
      if (done == size) {
        return new Answer(200, right);
      }
      buffer.clear();
    }
  }

  private void fill() throws IOException {
    if (socket.read(buffer) < 0) {
      throw new EOFException("the server has closed the connection");
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
