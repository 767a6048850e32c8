package dev.oarlock.ops.indexing;

import dev.oarlock.core.DataType;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.TensorType;
import dev.oarlock.core.op.Attribute.Default;
import dev.oarlock.core.op.Call;
import dev.oarlock.core.op.Operator;
import dev.oarlock.ops.shared.DynamicOperator;
import dev.oarlock.ops.shared.Lines;
import dev.oarlock.ops.shared.Shapes;
import dev.oarlock.ops.support.Copies;
import dev.oarlock.ops.support.Order;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The different elements or slices in rising order, with where and how often they occur. */
@Operator(
    name = "unique",
    outputs = {"out", "indices", "inverse", "counts"})
public record Unique(long[] axis, @Default("int64") DataType dtype) implements DynamicOperator {

  @Override
  public void compute(Call call) {
    merge(call, false);
  }

  /** If only neighbours are merged, they keep their order, and the first positions are left out. */
  void merge(Call call, boolean neighbours) {
    Tensor x = call.input(0);
    TensorType type = axis.length == 0 ? x.type().withShape(x.size()) : x.type();
    int along = axis.length == 0 ? 0 : type.axis(axis[0]);
    Lines lines = Lines.of(type, along);
    // For each first occurrence, all the positions of its equals.
    SortedMap<Integer, IntStream.Builder> groups =
        neighbours ? new TreeMap<>() : new TreeMap<>((a, b) -> compare(x, lines, a, b));
    for (int at = 0, first = 0; at < lines.length(); at++) {
      first =
          neighbours && compare(x, lines, first, at) == 0 && !holdsNan(x, lines, at) ? first : at;
      groups.computeIfAbsent(first, _ -> IntStream.builder()).add(at);
    }
    Tensor out = Tensor.zeros(Shapes.resized(type, along, groups.size()));
    Tensor firsts = Tensor.zeros(TensorType.of(dtype, groups.size()));
    Tensor inverse = Tensor.zeros(TensorType.of(dtype, lines.length()));
    Tensor counts = Tensor.zeros(firsts.type());
    Lines kept = Lines.of(out.type(), along);
    int place = 0;
    for (IntStream.Builder group : groups.values()) {
      int[] members = group.build().toArray();
      for (int line = 0; line < lines.count(); line++) {
        Copies.copy(x, lines.index(line, members[0]), out, kept.index(line, place), 1);
      }
      for (int member : members) {
        inverse.setLong(member, place);
      }
      firsts.setLong(place, members[0]);
      counts.setLong(place++, members.length);
    }
    List<Tensor> results =
        neighbours ? List.of(out, inverse, counts) : List.of(out, firsts, inverse, counts);
    for (int at = 0; at < results.size(); at++) {
      call.setOutput(at, results.get(at));
    }
  }

  private static boolean holdsNan(Tensor x, Lines lines, int slice) {
    return IntStream.range(0, lines.count())
        .anyMatch(line -> Double.isNaN(x.getDouble(lines.index(line, slice))));
  }

  private static int compare(Tensor x, Lines lines, int first, int second) {
    int order = 0;
    for (int line = 0; line < lines.count() && order == 0; line++) {
      order = Order.compare(x, lines.index(line, first), x, lines.index(line, second));
    }
    return order;
  }
}
