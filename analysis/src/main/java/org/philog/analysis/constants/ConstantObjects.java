package org.philog.analysis.constants;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.Facts;
import org.philog.analysis.RowWriter;
import org.philog.extractor.ValueBits;
import org.philog.ir.ArrayType;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.Load;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Select;
import org.philog.ir.StructType;
import org.philog.ir.SymbolicConstant;
import org.philog.ir.Type;
import org.philog.ir.fold.Address;
import org.philog.ir.fold.ConstantFolder;
import org.philog.ir.fold.ConstantMemory;
import org.philog.ir.fold.Evaluator;

/**
 * Gives each constant a number that rules can compute with, and reads constant memory. {@code
 * constants/cells.dl} describes the numbers.
 */
final class ConstantObjects {
  /** The rules see the first so many scalars of a constant global. */
  private static final int MAX_CONTENTS = 1024;

  private static final Bounds ANY_OBJECT = new Bounds(-1, Long.MAX_VALUE);

  private record Bounds(long low, long high) {}

  /** Offsets up to {@code size} stay with the object; those below {@code own} are in no other. */
  private record Extent(Constant object, long size, long own) {}

  private record Piece(Constant constant, long address) {}

  private final DataLayout layout;
  private final Map<Constant, Bounds> bounds = new LinkedHashMap<>();
  private final Map<Instruction, Constant> folded = new LinkedHashMap<>();
  private final Map<Constant, Integer> numbers = new HashMap<>();
  private final List<Extent> objects = new ArrayList<>();
  private final List<Piece> contents = new ArrayList<>();
  private final List<Instruction> jumps = new ArrayList<>();
  private final Set<Type> loaded = new HashSet<>();
  private final Evaluator evaluator = new Evaluator();

  ConstantObjects(Facts facts) {
    IrModule module = facts.module();
    layout = module.dataLayout();
    number(Constant.zero(module.types().bytePointer(0)), 0, 0);
    for (Function function : facts.functions()) {
      for (Block block : function.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          visit(at);
        }
      }
    }
    for (GlobalValue global : module.globals()) {
      Constant first = global instanceof GlobalVariable variable ? variable.initializer() : null;
      if (first != null && !first.type().isAggregate()) {
        add(first);
      }
    }
    // What an object holds may name further objects.
    for (int number = 0; number < objects.size(); number++) {
      Constant content =
          objects.get(number).object instanceof GlobalVariable variable
              ? ConstantMemory.contentOf(variable)
              : null;
      if (content != null) {
        addScalars(content, address(number));
      }
    }
  }

  private void visit(Instruction instruction) {
    int operands = instruction.operandCount() - (instruction instanceof Call ? 1 : 0);
    for (int i = 0; i < operands; i++) {
      if (instruction.operand(i) instanceof Constant constant) {
        add(constant);
      }
    }
    if (instruction.opcode() == Opcode.INDIRECTBR) {
      jumps.add(instruction);
      for (Block target : instruction.successors()) {
        number(addressOf(target), 0, 0);
      }
    } else if (operands > 0 && instruction.operand(0) instanceof Constant) {
      fold(instruction);
    } else if (instruction instanceof Load) {
      loaded.add(instruction.type());
    }
  }

  private void fold(Instruction instruction) {
    boolean isForRules =
        instruction instanceof Phi
            || instruction instanceof Select
            || (ValueBits.of(instruction.type()) > 0
                && ValueBits.of(instruction.operand(0).type()) > 0
                && !(instruction instanceof Call)
                && instruction.opcode() != Opcode.FREEZE);
    Constant result = isForRules ? null : evaluator.constant(instruction);
    // An atomic load must stay, but its value is known all the same.
    if (result == null && instruction instanceof Load load && !load.isVolatile()) {
      result = ConstantMemory.load((Constant) load.pointer(), load.type());
    }
    if (result != null) {
      folded.put(instruction, result);
      add(result);
    }
  }

  private void add(Constant constant) {
    if (!bounds.containsKey(constant)) {
      bounds.put(constant, boundsOf(constant));
      for (Constant field : fields(constant)) {
        add(field);
      }
    }
  }

  private static List<Constant> fields(Constant constant) {
    List<Constant> fields = new ArrayList<>();
    for (Type type : ValueBits.fields(constant.type())) {
      Constant field = constant.element(fields.size());
      fields.add(field != null ? field : Constant.undef(type));
    }
    return fields;
  }

  private Bounds boundsOf(Constant constant) {
    int bits = ValueBits.of(constant.type());
    if (bits > 0) {
      return constant instanceof IntConstant integer
          ? exactly(integer.longValue())
          : new Bounds(~ValueBits.greatest(bits), ValueBits.greatest(bits));
    }
    if (bits == 0) {
      return ofPointer(constant);
    }
    return constant.mentionsGlobal() || !ConstantFolder.isWellDefined(constant)
        ? ANY_OBJECT
        : exactly(number(constant, 0, 0));
  }

  private Bounds ofPointer(Constant pointer) {
    if (pointer.isZero()) {
      return exactly(0);
    }
    Address address = Address.of(pointer);
    if (!address.isNonNull()) {
      return ANY_OBJECT;
    }
    if (address.isThreadLocal() || address.size() > Integer.MAX_VALUE) {
      return new Bounds(1, Long.MAX_VALUE);
    }
    Block block = address.base() instanceof SymbolicConstant symbolic ? symbolic.block() : null;
    Constant base = block == null ? address.base() : addressOf(block);
    return exactly(number(base, address.size(), address.exclusiveSize()) + address.offset());
  }

  private static Bounds exactly(long number) {
    return new Bounds(number, number);
  }

  private static Constant addressOf(Block block) {
    return SymbolicConstant.of(
        SymbolicConstant.Kind.BLOCKADDRESS,
        block.type().types().bytePointer(block.function().addressSpace()),
        List.of(block.function(), block));
  }

  /** Gives the object's address. */
  private long number(Constant object, long size, long own) {
    Integer number = numbers.get(object);
    if (number == null) {
      number = objects.size();
      numbers.put(object, number);
      objects.add(new Extent(object, size, own));
    }
    return address(number);
  }

  private static long address(int number) {
    return (long) number << Integer.SIZE;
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
        if (loaded.contains(type)) {
          contents.add(piece);
          add(piece.constant);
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

  void write(String relation, RowWriter out) {
    switch (relation) {
      case "constant_bounds" -> {
        for (Map.Entry<Constant, Bounds> each : bounds.entrySet()) {
          out.put(each.getKey()).put(each.getValue().low).put(each.getValue().high).end();
        }
      }
      case "undefined_constant" -> {
        for (Constant constant : bounds.keySet()) {
          if (constant.isUndefOrPoison()) {
            out.put(constant).end();
          }
        }
      }
      case "constant_field" -> {
        for (Constant constant : bounds.keySet()) {
          int n = 0;
          for (Constant field : fields(constant)) {
            out.put(constant).put(n++).put(field).end();
          }
        }
      }
      case "folded_constant" -> {
        for (Map.Entry<Instruction, Constant> each : folded.entrySet()) {
          out.put(each.getKey()).put(each.getValue()).end();
        }
      }
      case "object_content" -> {
        for (Piece piece : contents) {
          out.put(piece.address).put(piece.constant.type()).put(piece.constant).end();
        }
      }
      case "computed_jump" -> {
        for (Instruction jump : jumps) {
          for (Block to : jump.successors()) {
            out.put(jump.block())
                .put(jump.operand(0))
                .put(number(addressOf(to), 0, 0))
                .put(to)
                .end();
          }
        }
      }
      default -> {
        for (int number = 0; number < objects.size(); number++) {
          write(relation, number, objects.get(number), out);
        }
      }
    }
  }

  private static void write(String relation, int number, Extent extent, RowWriter out) {
    switch (relation) {
      case "object_constant" -> out.put(number).putConstant(extent.object).end();
      case "object_extent" -> out.put(number).put(extent.size).put(extent.own).end();
      case "function_address" -> {
        if (extent.object instanceof Function function) {
          out.put(address(number)).put(function.functionType()).put(function).end();
        }
      }
      default -> throw new AssertionError(relation);
    }
  }
}
