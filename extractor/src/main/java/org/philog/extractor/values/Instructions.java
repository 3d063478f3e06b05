package org.philog.extractor.values;

import java.util.List;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Binary;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Select;
import org.philog.ir.Store;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.fold.ConstantFolder;
import org.philog.ir.fold.ConstantMemory;
import org.philog.ir.fold.Intrinsics;

/** Makes the node of each instruction of one function, phis and control aside. */
final class Instructions {
  private final Graph graph;
  private final Literals literals;
  private final Globals globals;
  private final Arithmetic arithmetic;
  private final Promises promises;
  private final Bindings bindings;
  private int point;

  Instructions(ValueGraph module, Promises promises, Bindings bindings) {
    graph = module.graph;
    literals = module.literals;
    globals = module.globals;
    arithmetic = module.arithmetic;
    this.promises = promises;
    this.bindings = bindings;
  }

  /** The node of an instruction at a point. For one without a result it means nothing. */
  Node translate(Instruction instruction, int at) {
    point = at;
    Node node = spell(instruction);
    // What the rules do not compute may still be a literal in disguise, such as a cast of one.
    if (node.operation == Operation.GIVEN
        && instruction.operandCount() > 0
        && instruction.operand(0) instanceof Constant) {
      Constant folded = ConstantFolder.fold(instruction);
      return folded == null ? node : literals.node(folded);
    }
    return node;
  }

  private Node spell(Instruction instruction) {
    Type type = instruction.type();
    return switch (instruction.opcode()) {
      case CALL, INVOKE, CALLBR -> call((Call) instruction);
      case LOAD -> promises.apply(load((Load) instruction), instruction);
      case STORE -> store((Store) instruction);
      case ALLOCA -> promises.excludesNull(type) ? graph.nonNull() : graph.unknown(type);
      case GETELEMENTPTR -> address((GetElementPtr) instruction);
      case ICMP -> compare((Compare) instruction);
      case SELECT -> select((Select) instruction);
      case TRUNC, ZEXT, SEXT -> resize((Cast) instruction);
      case BITCAST ->
          type == instruction.operand(0).type()
                  || (type.isPointer() && instruction.operand(0).type().isPointer())
              ? operand(instruction, 0)
              : graph.unknown(type);
      // Bounds say nothing of poison, which freeze turns into any value at all.
      case FREEZE -> graph.unknown(type);
      case EXTRACTVALUE, INSERTVALUE -> field((AggregateAccess) instruction);
      default ->
          instruction instanceof Binary binary && Graph.width(type) > 0
              ? binary(binary)
              : graph.unknown(type);
    };
  }

  private Node binary(Binary binary) {
    int width = Graph.width(binary.type());
    Node a = operand(binary, 0);
    Node b = operand(binary, 1);
    Opcode opcode = binary.opcode();
    if (opcode == Opcode.AND && (a.isLiteral() || b.isLiteral())) {
      long mask = b.isLiteral() ? b.low : a.low;
      Node lowOnes = graph.literal(mask & ~(mask + 1));
      int masked = b.isLiteral() ? 0 : 1;
      identity(binary, masked, Predicate.ULE, operand(binary, masked), lowOnes);
    } else if (opcode == Opcode.UREM || (opcode == Opcode.SREM && b.isLiteral() && b.low > 0)) {
      identity(binary, 0, Predicate.ULT, a, b);
    }
    return arithmetic.binary(opcode, width, binary.has(Flag.NSW), a, b);
  }

  private Node resize(Cast cast) {
    int from = Graph.width(cast.source().type());
    int to = Graph.width(cast.type());
    return from == 0 || to == 0
        ? graph.unknown(cast.type())
        : arithmetic.resize(cast.opcode(), from, to, operand(cast, 0));
  }

  private Node compare(Compare compare) {
    Type type = compare.left().type();
    // Wide integers are objects, whose numbers are equal just if they are.
    boolean isWideEquality = type.isInteger() && compare.predicate().isEquality();
    if (!type.isPointer() && Graph.width(type) == 0 && !isWideEquality) {
      return graph.unknown(compare.type());
    }
    Node a = operand(compare, 0);
    Node b = operand(compare, 1);
    return type.isPointer()
        ? arithmetic.compareAddresses(compare.predicate(), a, b)
        : arithmetic.compare(compare.predicate(), Graph.width(type), a, b);
  }

  private Node select(Select select) {
    if (select.condition().type().isVector()) {
      return graph.unknown(select.type());
    }
    Node condition = operand(select, 0);
    identity(select, 1, condition);
    identity(select, 2, arithmetic.compare(Predicate.EQ, 1, condition, graph.literal(0)));
    return arithmetic.select(select.type(), condition, operand(select, 1), operand(select, 2));
  }

  private Node field(AggregateAccess access) {
    if (!Graph.hasFields(access.aggregate().type())) {
      return graph.unknown(access.type());
    }
    int index = access.indices().get(0);
    Type member = ((StructType) access.aggregate().type()).fields().get(index);
    Node struct = operand(access, 0);
    if (access.opcode() == Opcode.EXTRACTVALUE) {
      return member.isAggregate() ? graph.unknown(access.type()) : struct.inputs[index];
    }
    Node[] fields = struct.inputs.clone();
    fields[index] = member.isAggregate() ? graph.unknown(0) : operand(access, 1);
    return Graph.struct(fields);
  }

  private Node address(GetElementPtr address) {
    if (!address.type().isPointer()) {
      return graph.unknown(0);
    }
    Node node = operand(address, 0);
    boolean staysNonNull =
        address.has(Flag.NUW)
            || (address.has(Flag.INBOUNDS) && promises.excludesNull(address.type()));
    if (node.neverConstant) {
      return staysNonNull ? node : graph.unknown(0);
    }
    DataLayout.Offset offset = address.module().dataLayout().offset(address);
    if (offset == null) {
      return graph.unknown(0);
    }
    int mode = staysNonNull ? 1 : 0;
    if (offset.constant() != 0) {
      node = graph.apply(Operation.OFFSET, 1, mode, node, graph.literal(offset.constant()));
    }
    for (DataLayout.ScaledIndex step : offset.variable()) {
      Node index =
          Graph.width(step.index().type()) > 0
              ? bindings.get(step.index())
              : graph.unknown(Long.SIZE);
      node = graph.apply(Operation.OFFSET, step.scale(), mode, node, index);
    }
    return node;
  }

  private Node load(Load load) {
    Type type = load.type();
    if (load.isVolatile()) {
      return graph.unknown(type);
    }
    Node content = globals.content(load.pointer(), literals);
    if (content != null) {
      return content;
    }
    if (load.pointer() instanceof Constant pointer) {
      Constant value = ConstantMemory.load(pointer, type);
      return value == null ? graph.unknown(type) : literals.node(value);
    }
    return type.isAggregate() ? graph.unknown(type) : literals.load(operand(load, 0), type);
  }

  private Node store(Store store) {
    Node content = globals.content(store.pointer(), literals);
    if (content != null) {
      graph.flow(point, operand(store, 0), content);
    }
    return graph.unknown(0);
  }

  private Node call(Call call) {
    Function callee = call.calledFunction();
    Globals.Signature signature = callee == null ? null : globals.signature(callee);
    if (callee != null && signature != null && callee.linkage().isLocal()) {
      pass(call, signature);
    }
    Type type = call.type();
    if (type.isVoid()) {
      return graph.unknown(0);
    }
    Node node = signature == null ? null : signature.result();
    if (callee == null) {
      node = literals.call(bindings.get(call.callee()), call.functionType());
    } else if (callee.isIntrinsic()) {
      node = intrinsic(call);
    }
    for (int i = 0; i < call.argumentCount(); i++) {
      if (call.argument(i).type() == type && call.argumentHas(i, "returned")) {
        node = operand(call, i);
      }
    }
    node = promises.apply(node == null ? graph.unknown(type) : node, type, call.resultAttributes());
    if (callee != null) {
      node = promises.apply(node, type, callee.resultAttributes());
    }
    return promises.apply(node, call);
  }

  private void pass(Call call, Globals.Signature signature) {
    graph.pointLeads.put(point).put(signature.entry());
    List<Node> parameters = signature.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Node parameter = parameters.get(i);
      if (parameter.partCount() > 0 && parameter.part(0).operation == Operation.MERGE) {
        graph.flow(point, operand(call, i), parameter);
      }
    }
  }

  private Node intrinsic(Call call) {
    String name = Intrinsics.nameOf(call);
    int result = Graph.width(call.type());
    if (name.equals("vscale") && result > 0) {
      return promises.vectorScale(result);
    }
    int width = call.argumentCount() == 0 ? 0 : Graph.width(call.argument(0).type());
    if (width == 0) {
      return graph.unknown(call.type());
    }
    Node a = operand(call, 0);
    Node b = operand(call, Math.min(1, call.argumentCount() - 1));
    boolean signed = name.startsWith("s");
    Opcode checked = Intrinsics.checkedOpcode(name);
    if (checked != null) {
      return Graph.struct(
          arithmetic.binary(checked, width, false, a, b),
          arithmetic.overflows(checked, signed, width, a, b));
    }
    return switch (name) {
      case "expect", "expect.with.probability", "ssa.copy" -> a;
      case "smin" -> extreme(call, Predicate.SLE, a, b);
      case "smax" -> extreme(call, Predicate.SGE, a, b);
      case "umin" -> extreme(call, Predicate.ULE, a, b);
      case "umax" -> extreme(call, Predicate.UGE, a, b);
      case "abs" -> {
        identity(call, 0, Predicate.SGE, a, graph.literal(0));
        yield arithmetic.absolute(width, b.isLiteral() && b.low != 0, a);
      }
      case "sadd.sat", "uadd.sat" -> arithmetic.saturate(Opcode.ADD, signed, width, a, b);
      case "ssub.sat", "usub.sat" -> arithmetic.saturate(Opcode.SUB, signed, width, a, b);
      case "ctpop", "ctlz", "cttz" -> width > 2 ? graph.given(0, width, 0) : graph.unknown(width);
      case "scmp", "ucmp" -> result > 1 ? graph.given(-1, 1, 0) : graph.unknown(call.type());
      default -> graph.unknown(call.type());
    };
  }

  private Node extreme(Call call, Predicate predicate, Node a, Node b) {
    identity(call, 0, predicate, a, b);
    identity(call, 1, predicate, b, a);
    return arithmetic.extreme(predicate, Graph.width(call.type()), a, b);
  }

  private void identity(Instruction instruction, int operand, Predicate predicate, Node a, Node b) {
    int width = Graph.width(instruction.type());
    identity(instruction, operand, arithmetic.compare(predicate, width, a, b));
  }

  private void identity(Instruction instruction, int operand, Node test) {
    graph.identityTest.put(instruction).put(operand).put(test).put(point);
  }

  private Node operand(Instruction instruction, int index) {
    return bindings.get(instruction.operand(index));
  }
}
