package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Alloca;
import org.philog.ir.Atomic;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.Fence;
import org.philog.ir.Flag;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Load;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Predicate;
import org.philog.ir.Return;
import org.philog.ir.Select;
import org.philog.ir.Store;
import org.philog.ir.Switch;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.Value;

/** Parses an instruction from its opcode up to its attachments. */
final class InstructionParser {
  private static final int ACCESS_FLAGS =
      Flag.ATOMIC.mask() | Flag.WEAK.mask() | Flag.VOLATILE.mask();
  private static final int SLOT_FLAGS = Flag.INALLOCA.mask() | Flag.SWIFTERROR.mask();
  private static final int TAIL_FLAGS =
      Flag.TAIL.mask() | Flag.MUSTTAIL.mask() | Flag.NOTAIL.mask();
  private static final Set<String> ORDERINGS =
      Set.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");

  private final ValueParser values;
  private final Lexer in;
  private final TypeParser types;
  private final Types table;
  private final CallParser calls;
  private final List<Value> operands = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private int start;
  private int flags;

  InstructionParser(ValueParser values) {
    this.values = values;
    in = values.in;
    types = values.types;
    table = values.reading.module.types();
    calls = new CallParser(values);
  }

  Instruction instruction(boolean named) {
    start = in.start;
    flags = in.flags(TAIL_FLAGS);
    Opcode opcode = in.word.opcode;
    if (in.token != Lexer.WORD || (flags != 0 && opcode != Opcode.CALL)) {
      throw in.expected(flags == 0 ? "an instruction" : "'call'");
    }
    if (opcode == null) {
      return UnknownParser.instruction(values, named);
    }
    in.next();
    flags |= in.flags(ConstantParser.OPERATION_FLAGS);
    Instruction instruction = afterOpcode(opcode);
    instruction.setFlags(flags);
    return instruction;
  }

  private Instruction afterOpcode(Opcode opcode) {
    return switch (opcode) {
      case LOAD -> load();
      case STORE -> store();
      case GETELEMENTPTR -> getElementPtr();
      case CALL, INVOKE, CALLBR -> calls.call(opcode);
      case BR -> branch();
      case PHI -> phi();
      case ICMP, FCMP -> compare(opcode);
      case ALLOCA -> alloca();
      case RET -> ret();
      case SWITCH -> multiway();
      case UNREACHABLE -> Instruction.of(opcode, table.voidType());
      default -> opcode.isBinary() ? binary(opcode) : opcode.isCast() ? cast(opcode) : rare(opcode);
    };
  }

  private Instruction rare(Opcode opcode) {
    operands.clear();
    return switch (opcode) {
      case FENCE -> new Fence(table, ordering());
      case CMPXCHG, ATOMICRMW -> atomic(opcode);
      case RESUME -> Instruction.of(opcode, table.voidType(), values.typedValue());
      case VA_ARG -> {
        Value list = values.typedValue();
        in.expect(',');
        yield Instruction.of(opcode, types.valueType(), list);
      }
      case INDIRECTBR -> {
        operands.add(values.typedValue());
        in.expect(',');
        calls.labels(operands);
        yield Instruction.of(opcode, table.voidType(), collected());
      }
      case LANDINGPAD -> landingPad();
      case CATCHSWITCH, CATCHRET, CLEANUPRET, CATCHPAD, CLEANUPPAD -> funclet(opcode);
      default -> plain(opcode);
    };
  }

  private Value[] collected() {
    return operands.toArray(new Value[operands.size()]);
  }

  /** Passes a comma, and says whether more than attachments follows it. */
  private boolean more() {
    if (!in.accept(',')) {
      return false;
    }
    return in.token != Lexer.METADATA_NAME;
  }

  private Instruction binary(Opcode opcode) {
    Value left = values.typedValue();
    in.expect(',');
    return new Binary(opcode, left, values.value(left.type()));
  }

  private Instruction compare(Opcode opcode) {
    Predicate predicate = values.constants.predicate(opcode);
    Value left = values.typedValue();
    in.expect(',');
    return new Compare(predicate, left, values.value(left.type()));
  }

  private Instruction cast(Opcode opcode) {
    Value source = values.typedValue();
    in.expect("to");
    return new Cast(opcode, source, types.valueType());
  }

  /** An instruction that is a list of typed operands, and perhaps indices. */
  private Instruction plain(Opcode opcode) {
    List<Integer> indices = new ArrayList<>();
    do {
      if (in.token == Lexer.INTEGER && !operands.isEmpty()) {
        indices.add((int) in.expectUnsigned());
      } else {
        operands.add(values.typedValue());
      }
    } while (more());
    Value[] all = collected();
    Type type = ResultTypes.of(opcode, all, null, indices, start);
    return switch (opcode) {
      case SELECT -> new Select(all[0], all[1], all[2]);
      case EXTRACTVALUE, INSERTVALUE -> new AggregateAccess(opcode, type, indices, all);
      default -> Instruction.of(opcode, type, all);
    };
  }

  private Instruction getElementPtr() {
    Type sourceType = types.type();
    in.expect(',');
    operands.clear();
    do {
      operands.add(values.typedValue());
    } while (more());
    Value[] all = collected();
    return new GetElementPtr(ResultTypes.address(sourceType, all, start), sourceType, all);
  }

  private Instruction load() {
    flags |= in.flags(ACCESS_FLAGS);
    Type type = types.valueType();
    in.expect(',');
    return access(new Load(type, values.typedValue()));
  }

  private Instruction store() {
    flags |= in.flags(ACCESS_FLAGS);
    Value value = values.typedValue();
    in.expect(',');
    return access(new Store(value, values.typedValue()));
  }

  private Instruction atomic(Opcode opcode) {
    flags |= in.flags(ACCESS_FLAGS);
    boolean exchange = opcode == Opcode.CMPXCHG;
    String operation = exchange ? "" : in.take();
    operands.add(values.typedValue());
    while (operands.size() < (exchange ? 3 : 2)) {
      in.expect(',');
      operands.add(values.typedValue());
    }
    Type type = operands.get(1).type();
    return access(
        new Atomic(
            opcode,
            operation,
            exchange ? table.struct(List.of(type, table.bool()), false) : type,
            collected()));
  }

  private Instruction access(MemoryAccess access) {
    TypeParser.checkPointer(access.pointer(), access.accessedType(), start);
    if (access instanceof Atomic || (flags & Flag.ATOMIC.mask()) != 0) {
      access.setOrdering(ordering());
    }
    if (more()) {
      access.setAlignment(alignment());
    }
    return access;
  }

  private long alignment() {
    in.expect("align");
    int offset = in.start;
    long alignment = in.expectUnsigned();
    if (Long.bitCount(alignment) != 1 || alignment >>> 33 != 0) {
      throw new SyntaxError(offset, "an alignment is a power of two up to 2^32");
    }
    return alignment;
  }

  private String ordering() {
    StringBuilder text = new StringBuilder();
    if (in.accept("syncscope")) {
      in.expect('(');
      text.append("syncscope(").append(in.expectString()).append(") ");
      in.expect(')');
    }
    if (!atOrdering()) {
      throw in.expected("a memory ordering");
    }
    text.append(in.take());
    return (atOrdering() ? text.append(' ').append(in.take()) : text).toString();
  }

  private boolean atOrdering() {
    return in.token == Lexer.WORD && ORDERINGS.contains(in.word.text);
  }

  private Instruction alloca() {
    flags |= in.flags(SLOT_FLAGS);
    Type type = types.valueType();
    Value count = IntConstant.of(table.integer(32), 1);
    long alignment = 0;
    int addressSpace = 0;
    while (more()) {
      if (in.at("align")) {
        alignment = alignment();
      } else if (in.at("addrspace")) {
        addressSpace = types.addressSpace(0);
      } else {
        count = values.typedValue();
      }
    }
    return new Alloca(type, count, alignment, addressSpace);
  }

  private Instruction phi() {
    Type type = types.valueType();
    operands.clear();
    blocks.clear();
    if (in.token == '[') {
      do {
        in.expect('[');
        operands.add(values.value(type));
        in.expect(',');
        blocks.add(values.block());
        in.expect(']');
      } while (more());
    }
    return new Phi(type, collected(), blocks.toArray(new Block[blocks.size()]));
  }

  private Instruction branch() {
    Value first = values.typedValue();
    if (first instanceof Block target) {
      return new Branch(target);
    }
    in.expect(',');
    Block ifTrue = values.label();
    in.expect(',');
    return new Branch(first, ifTrue, values.label());
  }

  private Instruction ret() {
    Type type = types.type();
    return new Return(table, type.isVoid() ? null : values.value(type));
  }

  private Instruction multiway() {
    operands.clear();
    Value condition = values.typedValue();
    operands.add(condition);
    in.expect(',');
    operands.add(values.label());
    in.expect('[');
    while (!in.accept(']')) {
      int offset = in.start;
      Constant value = values.constants.typedConstant();
      if (!(value instanceof IntConstant) || value.type() != condition.type()) {
        throw new SyntaxError(
            offset, "a case must be an integer constant of type " + condition.type());
      }
      operands.add(value);
      in.expect(',');
      operands.add(values.label());
    }
    return new Switch(collected());
  }

  private Instruction landingPad() {
    Type type = types.valueType();
    flags |= in.flags(Flag.CLEANUP.mask());
    while (in.accept("catch") || in.accept("filter")) {
      operands.add(values.typedValue());
    }
    return Instruction.of(Opcode.LANDINGPAD, type, collected());
  }

  private Instruction funclet(Opcode opcode) {
    boolean returns = opcode == Opcode.CATCHRET || opcode == Opcode.CLEANUPRET;
    in.expect(returns ? "from" : "within");
    operands.add(values.value(table.token()));
    if (opcode == Opcode.CATCHRET) {
      in.expect("to");
      operands.add(values.label());
    } else if (opcode.isTerminator()) {
      if (opcode == Opcode.CATCHSWITCH) {
        calls.labels(operands);
      }
      in.expect("unwind");
      if (in.accept("to")) {
        in.expect("caller");
      } else {
        operands.add(values.label());
      }
    } else {
      in.expect('[');
      if (in.token != ']') {
        do {
          operands.add(values.typedValue());
        } while (in.accept(','));
      }
      in.expect(']');
    }
    return Instruction.of(opcode, returns ? table.voidType() : table.token(), collected());
  }
}
