package org.philog.extractor.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.extractor.Output;
import org.philog.ir.ArrayType;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.FunctionType;
import org.philog.ir.GlobalVariable;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.PointerType;
import org.philog.ir.StructType;
import org.philog.ir.SymbolicConstant;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.fold.Address;
import org.philog.ir.fold.ConstantFolder;
import org.philog.ir.fold.ConstantMemory;

/** The nodes of constants, the objects that they number, and what those objects hold. */
final class Literals {
  /** The rules see the first so many scalars of a constant global. */
  private static final int MAX_CONTENTS = 1024;

  private record Piece(Constant constant, long address) {}

  private final Graph graph;
  private final DataLayout layout;
  private final Map<Constant, Node> nodes = new HashMap<>();
  private final Map<Value, Integer> numbers = new HashMap<>();
  private final List<Value> objects = new ArrayList<>();

  /** The first kind of lookup for each type that is loaded or called. A call has one a field. */
  private final Map<Type, Integer> kinds = new HashMap<>();

  Literals(Graph graph, IrModule module) {
    this.graph = graph;
    layout = module.dataLayout();
    number(Constant.zero(module.types().bytePointer(0)), 0, 0);
  }

  Node node(Constant constant) {
    Node node = nodes.get(constant);
    if (node == null) {
      node = Graph.hasFields(constant.type()) ? struct(constant) : whole(constant);
      nodes.put(constant, node);
    }
    return node;
  }

  /** What an {@code indirectbr} must be given to go to the block. */
  long address(Block block) {
    return number(block, 0, 0);
  }

  /** A load of {@code type}, which is no struct, through a pointer. */
  Node load(Node pointer, Type type) {
    return lookup(pointer, kind(type), Graph.width(type));
  }

  /** The result of a call through a pointer. */
  Node call(Node callee, FunctionType type) {
    if (!Graph.hasFields(type.result())) {
      return lookup(callee, kind(type), Graph.width(type.result()));
    }
    List<Type> types = ((StructType) type.result()).fields();
    Node[] fields = new Node[types.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = lookup(callee, kind(type) + i, Graph.width(types.get(i)));
    }
    return Graph.struct(fields);
  }

  /** Lists what lookups can find in each object, which may name further objects. */
  void addContents(Globals globals) {
    for (int object = 0; object < objects.size(); object++) {
      long address = (long) object << Integer.SIZE;
      if (objects.get(object) instanceof Function function) {
        Globals.Signature signature = globals.signature(function);
        Node result = signature == null ? null : signature.result();
        Integer kind = kinds.get(function.functionType());
        for (int i = 0; result != null && kind != null && i < result.partCount(); i++) {
          graph.objectContent.put(address).put(kind + i).put(result.part(i));
        }
      } else if (objects.get(object) instanceof GlobalVariable variable) {
        Constant content = ConstantMemory.contentOf(variable);
        if (content != null) {
          addScalars(content, address);
        }
      }
    }
  }

  void writeConstants(Output out) {
    for (int object = 0; object < objects.size(); object++) {
      Value value = objects.get(object);
      out.put(object)
          .putConstant(value instanceof Block block ? addressOf(block) : (Constant) value);
      out.end();
    }
  }

  private static Constant addressOf(Block block) {
    int space = ((PointerType) block.function().type()).addressSpace();
    return SymbolicConstant.of(
        SymbolicConstant.Kind.BLOCKADDRESS,
        block.type().types().bytePointer(space),
        List.of(block.function(), block));
  }

  private void addScalars(Constant content, long start) {
    Deque<Piece> work = new ArrayDeque<>();
    work.push(new Piece(content, start));
    int seen = 0;
    while (!work.isEmpty() && seen < MAX_CONTENTS) {
      Piece piece = work.pop();
      Type type = piece.constant.type();
      if (!type.isAggregate()) {
        seen++;
        Integer kind = kinds.get(type);
        if (kind != null) {
          graph.objectContent.put(piece.address).put(kind).put(node(piece.constant));
        }
        continue;
      }
      long count =
          type instanceof ArrayType array ? array.length() : ((StructType) type).fields().size();
      for (int i = (int) Math.min(count, MAX_CONTENTS - seen) - 1; i >= 0; i--) {
        Constant member = piece.constant.element(i);
        long offset =
            type instanceof ArrayType array
                ? i * layout.allocSize(array.element())
                : layout.fieldOffset((StructType) type, i);
        if (member != null && layout.allocSize(member.type()) > 0) {
          work.push(new Piece(member, piece.address + offset));
        }
      }
    }
  }

  private Node lookup(Node pointer, int kind, int width) {
    Node unknown = graph.unknown(width);
    return pointer.neverConstant
        ? unknown
        : graph.apply(Operation.LOOKUP, width, kind, pointer, unknown);
  }

  private int kind(Type type) {
    kinds.putIfAbsent(type, kinds.size() * Graph.MAX_FIELDS);
    return requireNonNull(kinds.get(type));
  }

  private Node struct(Constant constant) {
    List<Type> types = ((StructType) constant.type()).fields();
    Node[] fields = new Node[types.size()];
    for (int i = 0; i < fields.length; i++) {
      Constant field = constant.element(i);
      fields[i] = field == null ? graph.unknown(Graph.width(types.get(i))) : whole(field);
    }
    return Graph.struct(fields);
  }

  private Node whole(Constant constant) {
    int width = Graph.width(constant.type());
    if (width > 0) {
      return constant instanceof IntConstant integer
          ? graph.literal(integer.longValue())
          : graph.unknown(width);
    }
    if (constant.type().isPointer()) {
      return pointer(constant);
    }
    return (constant.mentionsGlobal() || !ConstantFolder.isWellDefined(constant))
        ? graph.unknown(0)
        : graph.literal(number(constant, 0, 0));
  }

  private Node pointer(Constant pointer) {
    if (pointer.isZero()) {
      return graph.literal(0);
    }
    Address address = Address.of(pointer);
    if (!address.isNonNull()) {
      return graph.unknown(0);
    }
    if (address.isThreadLocal() || address.size() > Integer.MAX_VALUE) {
      return graph.nonNull();
    }
    Block block = address.base() instanceof SymbolicConstant symbolic ? symbolic.block() : null;
    return graph.literal(
        block != null
            ? address(block)
            : number(address.base(), address.size(), address.exclusiveSize()) + address.offset());
  }

  private long number(Value object, long size, long exclusive) {
    Integer number = numbers.get(object);
    if (number == null) {
      number = objects.size();
      numbers.put(object, number);
      objects.add(object);
      graph.objectExtent.put(number).put(size).put(exclusive);
    }
    return (long) number << Integer.SIZE;
  }
}
