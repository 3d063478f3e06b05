package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes instructions and places them, with the debug location of their surroundings. */
public final class Builder {
  private final Block block;
  private final @Nullable Instruction position;
  private @Nullable MetadataNode location;

  private Builder(Block block, @Nullable Instruction position) {
    this.block = block;
    this.position = position;
    location = position == null ? null : position.debugLocation();
  }

  public static Builder before(Instruction position) {
    return new Builder(position.block(), position);
  }

  public static Builder atEnd(Block block) {
    return new Builder(block, null);
  }

  /** Gives later instructions this DILocation. */
  public Builder located(@Nullable MetadataNode location) {
    this.location = location;
    return this;
  }

  /** Places any instruction. An empty hint leaves it numbered. */
  public <T extends Instruction> T add(T instruction, String nameHint) {
    if (instruction.hasResult()) {
      instruction.setName(nameHint);
    }
    if (instruction.debugLocation() == null) {
      instruction.setMetadata("dbg", location);
    }
    block.insert(instruction, position);
    return instruction;
  }

  public Binary binary(Opcode opcode, Value left, Value right, String nameHint) {
    return add(new Binary(opcode, left, right), nameHint);
  }

  /** A cast; the value itself if it already has the type. */
  public Value cast(Opcode opcode, Value source, Type type, String nameHint) {
    return source.type == type ? source : add(new Cast(opcode, source, type), nameHint);
  }

  public Compare compare(Predicate predicate, Value left, Value right, String nameHint) {
    return add(new Compare(predicate, left, right), nameHint);
  }

  public Select select(Value condition, Value ifTrue, Value ifFalse, String nameHint) {
    return add(new Select(condition, ifTrue, ifFalse), nameHint);
  }

  public Instruction freeze(Value value, String nameHint) {
    return add(Instruction.of(Opcode.FREEZE, value.type, value), nameHint);
  }

  /** An empty phi at the top of the block, wherever the builder is. */
  public Phi phi(Type type, String nameHint) {
    Phi phi = new Phi(type);
    phi.setName(nameHint);
    block.prepend(phi);
    return phi;
  }

  public GetElementPtr getElementPtr(
      Type sourceType, Value pointer, List<? extends Value> indices, String nameHint) {
    List<Value> all = new ArrayList<>(indices);
    all.add(0, pointer);
    Value[] operands = all.toArray(User.NO_OPERANDS);
    Type type = requireNonNull(GetElementPtr.resultType(sourceType, operands), "invalid indices");
    return add(new GetElementPtr(type, sourceType, operands), nameHint);
  }

  /**
   * The pointer plus a number of bytes, in the pointer's own type also where pointers are typed.
   */
  public Value addBytes(Value pointer, Value bytes, String nameHint) {
    Types types = pointer.type.table;
    Type raw = types.bytePointer(((PointerType) pointer.type).addressSpace());
    Value sum =
        getElementPtr(
            types.integer(8), cast(Opcode.BITCAST, pointer, raw, ""), List.of(bytes), nameHint);
    return cast(Opcode.BITCAST, sum, pointer.type, "");
  }

  public Load load(Type type, Value pointer, long alignment, String nameHint) {
    Load load = new Load(type, pointer);
    load.setAlignment(alignment);
    return add(load, nameHint);
  }

  public Store store(Value value, Value pointer, long alignment) {
    Store store = new Store(value, pointer);
    store.setAlignment(alignment);
    return add(store, "");
  }

  public Call call(Function callee, List<? extends Value> arguments, String nameHint) {
    return add(Call.of(callee, arguments), nameHint);
  }

  public Branch branch(Block target) {
    return add(new Branch(target), "");
  }

  public Branch branch(Value condition, Block ifTrue, Block ifFalse) {
    return add(new Branch(condition, ifTrue, ifFalse), "");
  }

  public Instruction unreachable() {
    return add(Instruction.of(Opcode.UNREACHABLE, block.type.table.voidType()), "");
  }
}
