package dev.oarlock.program.pir.internal;

import dev.oarlock.core.DataType;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.program.BlockDesc;
import dev.oarlock.program.OpDesc;
import dev.oarlock.program.VarDesc;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one block of a region. */
final class PirBlock implements BlockDesc {
  private final PirProgram program;
  private final JsonObject json;
  private final @Nullable PirBlock parent;
  private final int depth;
  private final List<PirOp> operations = new ArrayList<>();

  private PirBlock(PirProgram program, JsonObject json, @Nullable PirBlock parent) {
    this.program = program;
    this.json = json;
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + 1;
    if (depth > Graph.MAX_DEPTH) {
      throw new LimitExceededException(
          "its blocks nest deeper than the limit of " + Graph.MAX_DEPTH);
    }
    for (Object op : json.list("ops")) {
      operations.add(new PirOp(program, this, JsonObject.of(op, "an operator")));
    }
  }

  static List<PirBlock> inRegionsOf(
      PirProgram program, JsonObject owner, @Nullable PirBlock parent) {
    List<PirBlock> blocks = new ArrayList<>();
    for (JsonObject region : owner.objects("regions")) {
      for (JsonObject block : region.objects("blocks")) {
        blocks.add(new PirBlock(program, block, parent));
      }
    }
    return blocks;
  }

  @Override
  public int index() {
    return program.blocks().indexOf(this);
  }

  @Override
  public int parentIndex() {
    return parent == null ? -1 : parent.index();
  }

  List<PirVar> arguments() {
    return json.objects("args").stream().map(argument -> new PirVar(argument, false)).toList();
  }

  @Override
  public List<VarDesc> vars() {
    List<VarDesc> variables = new ArrayList<>(arguments());
    json.objects("kwargs").forEach(argument -> variables.add(new PirVar(argument, false)));
    operations.forEach(op -> variables.addAll(op.results()));
    variables.removeIf(variable -> PirVar.id(variable.name()) == PirVar.ABSENT);
    return variables;
  }

  @Override
  public VarDesc addVar(TensorInfo tensor) {
    PirVar variable = program.newVariable();
    variable.setType(
        tensor.dataType().orElse(DataType.FLOAT32),
        tensor.shape().orElse(List.of()).stream().mapToLong(Long::longValue).toArray());
    return variable;
  }

  @Override
  public List<OpDesc> ops() {
    return List.copyOf(operations);
  }

  List<PirOp> operations() {
    return operations;
  }

  @Override
  public OpDesc insertOp(int position, String type) {
    JsonObject op = new JsonObject().put("#", type);
    List.of("A", "I", "O", "OA").forEach(key -> op.put(key, new ArrayList<>()));
    json.list("ops").add(position, op);
    operations.add(position, new PirOp(program, this, op));
    return operations.get(position);
  }

  @Override
  public void removeOp(int position) {
    json.list("ops").remove(position);
    operations.remove(position);
  }
}
