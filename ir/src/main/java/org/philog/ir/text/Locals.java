package org.philog.ir.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.UnknownInstruction;
import org.philog.ir.User;
import org.philog.ir.Value;
import org.philog.ir.ValueMetadata;

/** The arguments, blocks and values of the function being parsed, with forward references. */
final class Locals {
  /** Numbers may skip, so those far beyond the ones in use are kept in a map. */
  private static final int DENSE_LIMIT = 1 << 22;

  private final Lexer in;
  private final Types types;
  private @Nullable Function function;
  private @Nullable Value[] numbered = new Value[1024];
  private final Map<Integer, Value> sparse = new HashMap<>();
  private int highestNumber;
  private int nextNumber;

  /** The stand-ins and blocks that were mentioned before their definition, and where. */
  private final List<Value> awaited = new ArrayList<>();

  private int[] awaitedOffsets = new int[64];
  private int undefinedCount;
  private final List<User> usersOfStandIns = new ArrayList<>();
  private boolean gaveStandIn;

  Locals(Lexer in, Types types) {
    this.in = in;
    this.types = types;
  }

  void begin(Function function) {
    this.function = function;
    Arrays.fill(numbered, 0, highestNumber + 1, null);
    sparse.clear();
    awaited.clear();
    usersOfStandIns.clear();
    highestNumber = 0;
    nextNumber = 0;
    undefinedCount = 0;
  }

  /** The type that an unknown instruction has until a use says more. */
  Type unknownType() {
    return types.special("unknown");
  }

  private @Nullable Value find(Word word, int number) {
    if (number < 0) {
      return word.localOwner == function ? word.local : null;
    }
    return number < numbered.length ? numbered[number] : sparse.get(number);
  }

  private void put(Word word, int number, Value value) {
    if (number < 0) {
      word.local = value;
      word.localOwner = function;
    } else if (number >= DENSE_LIMIT) {
      sparse.put(number, value);
    } else {
      if (number >= numbered.length) {
        numbered = Arrays.copyOf(numbered, Integer.highestOneBit(number) * 2);
      }
      numbered[number] = value;
      highestNumber = Math.max(highestNumber, number);
    }
  }

  /** The value named here, which must have this type; moves on. */
  Value use(Type type) {
    if (function == null) {
      throw in.expected("a constant");
    }
    Value value = find(in.word, (int) in.number);
    if (value == null) {
      value = await(function, type);
    } else if (value.type() != type) {
      reconcile(value, type);
    }
    gaveStandIn |= value instanceof Instruction instruction && !instruction.isPlaced();
    in.next();
    return value;
  }

  private void reconcile(Value value, Type type) {
    if (!(value instanceof UnknownInstruction unknown) || value.type() != unknownType()) {
      throw new SyntaxError(
          in.start,
          in.slice(in.start, in.end)
              + " has the type "
              + value.type()
              + ", but is used as "
              + type);
    }
    unknown.setType(type);
  }

  /** A stand-in is an unplaced instruction, whose operand will be the real value. */
  private Value await(Function owner, Type type) {
    Value value =
        type == types.label() ? new Block(owner) : Instruction.of(Opcode.UNKNOWN, type, owner);
    put(in.word, (int) in.number, value);
    if (awaited.size() == awaitedOffsets.length) {
      awaitedOffsets = Arrays.copyOf(awaitedOffsets, 2 * awaited.size());
    }
    awaitedOffsets[awaited.size()] = in.start;
    awaited.add(value);
    undefinedCount++;
    return value;
  }

  /** Notes something whose operands were just parsed, in case a stand-in is among them. */
  void noteUser(User user) {
    if (gaveStandIn) {
      usersOfStandIns.add(user);
      gaveStandIn = user instanceof ValueMetadata;
    }
  }

  /** {@code written} is the number in the text, -1 for the name {@code word}, or -2 for neither. */
  private int claim(long written, int offset) {
    if (written == -1) {
      return -1;
    }
    if (written >= 0 && written < nextNumber) {
      throw new SyntaxError(
          offset, "%" + written + " is out of order: the next number is %" + nextNumber);
    }
    int number = written >= 0 ? (int) written : nextNumber;
    nextNumber = number + 1;
    return number;
  }

  void define(Value value, Word word, long written, int offset) {
    int number = claim(written, offset);
    Value known = find(word, number);
    if (known != null) {
      resolve(known, value, number < 0 ? word.text : Integer.toString(number), offset);
    }
    put(word, number, value);
    value.setSpelling(number < 0 ? word.text : null, number);
  }

  private void resolve(Value known, Value value, String spelling, int offset) {
    if (known instanceof Argument || isDefined(known)) {
      throw new SyntaxError(offset, "%" + spelling + " is defined twice");
    }
    if (value instanceof UnknownInstruction unknown && !(known instanceof Block)) {
      unknown.setType(known.type());
    }
    if (!(known instanceof Instruction standIn) || known.type() != value.type()) {
      throw new SyntaxError(
          offset,
          "%" + spelling + " has the type " + value.type() + ", but was used as " + known.type());
    }
    standIn.setOperand(0, value);
    undefinedCount--;
  }

  private static boolean isDefined(Value value) {
    return value instanceof Block block ? block.isPlaced() : ((Instruction) value).isPlaced();
  }

  /** Adds the block with this label to the function. */
  Block defineBlock(Word word, long written, int offset) {
    Function owner = requireNonNull(function);
    int number = claim(written, offset);
    Value known = find(word, number);
    Block block =
        known instanceof Block awaitedBlock && !awaitedBlock.isPlaced()
            ? awaitedBlock
            : new Block(owner);
    if (block == known) {
      undefinedCount--;
    } else if (known != null) {
      resolve(known, block, number < 0 ? word.text : Integer.toString(number), offset);
    }
    put(word, number, block);
    block.setSpelling(number < 0 ? word.text : null, number);
    owner.insert(block, null);
    return block;
  }

  /** Puts the real values in their stand-ins' places. */
  void end() {
    for (int i = 0; undefinedCount > 0; i++) {
      Value value = awaited.get(i);
      if (value instanceof Block block
          ? !block.isPlaced()
          : ((Instruction) value).operand(0) == function) {
        in.seek(awaitedOffsets[i]);
        throw new SyntaxError(
            in.start,
            (value instanceof Block ? "undefined label " : "undefined value ")
                + in.slice(in.start, in.end));
      }
    }
    for (int i = 0; i < usersOfStandIns.size(); i++) {
      patch(usersOfStandIns.get(i));
    }
    function = null;
  }

  private static void patch(User user) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Instruction standIn && !standIn.isPlaced()) {
        user.setOperand(i, standIn.operand(0));
      }
    }
  }
}
