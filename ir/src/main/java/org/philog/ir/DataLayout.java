package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sizes, alignments and offsets, as a {@code target datalayout} string gives them. */
public final class DataLayout {
  private record PointerSpec(int bits, int alignment, int indexBits) {}

  /** The offsets of a struct's fields, then its size and its alignment. */
  private final ConcurrentHashMap<StructType, long[]> structs = new ConcurrentHashMap<>();

  private final String text;
  private final TreeMap<Integer, Integer> integerAlignments =
      new TreeMap<>(Map.of(1, 1, 8, 1, 16, 2, 32, 4, 64, 4));
  private final Map<Integer, Integer> floatAlignments = new HashMap<>();
  private final Map<Integer, Integer> vectorAlignments = new HashMap<>();
  private final Map<Integer, PointerSpec> pointers = new HashMap<>();
  private final List<Integer> nativeWidths = new ArrayList<>();
  private final List<Integer> nonIntegralSpaces = new ArrayList<>();
  private PointerSpec defaultPointer = new PointerSpec(64, 8, 64);
  private int aggregateAlignment = 1;
  private boolean bigEndian;
  private int programAddressSpace;
  private int allocaAddressSpace;
  private int globalAddressSpace;

  private DataLayout(String text) {
    this.text = text;
  }

  /**
   * Reads a layout string. Parts that bear on no size or offset are passed over.
   *
   * @throws IllegalArgumentException if a part is malformed
   */
  public static DataLayout parse(String text) {
    DataLayout layout = new DataLayout(text);
    for (String part : text.split("-")) {
      try {
        if (!part.isEmpty()) {
          layout.read(part.charAt(0), part.substring(1).split(":"));
        }
      } catch (NumberFormatException | IndexOutOfBoundsException e) {
        throw new IllegalArgumentException("malformed part '" + part + "' in the data layout", e);
      }
    }
    return layout;
  }

  /** The layout of a module that states none. As in LLVM, it follows from the triple. */
  public static DataLayout ofTriple(String triple) {
    return parse(triple.isEmpty() ? "" : TripleLayouts.of(triple));
  }

  private void read(char letter, String[] fields) {
    switch (letter) {
      case 'E' -> bigEndian = true;
      case 'e' -> bigEndian = false;
      case 'P' -> programAddressSpace = Integer.parseInt(fields[0]);
      case 'A' -> allocaAddressSpace = Integer.parseInt(fields[0]);
      case 'G' -> globalAddressSpace = Integer.parseInt(fields[0]);
      case 'i' -> integerAlignments.put(Integer.parseInt(fields[0]), bytes(fields[1]));
      case 'f' -> floatAlignments.put(Integer.parseInt(fields[0]), bytes(fields[1]));
      case 'v' -> vectorAlignments.put(Integer.parseInt(fields[0]), bytes(fields[1]));
      case 'a' -> aggregateAlignment = bytes(fields[1]);
      case 'p' -> readPointer(fields);
      case 'n' -> {
        boolean nonIntegral = fields[0].equals("i");
        for (int i = nonIntegral ? 1 : 0; i < fields.length; i++) {
          (nonIntegral ? nonIntegralSpaces : nativeWidths).add(Integer.parseInt(fields[i]));
        }
      }
      default -> {}
    }
  }

  private void readPointer(String[] fields) {
    // Letters before the address space mark pointers whose bits are not a plain address.
    int letters = 0;
    while (letters < fields[0].length() && Character.isLetter(fields[0].charAt(letters))) {
      letters++;
    }
    int space = letters == fields[0].length() ? 0 : Integer.parseInt(fields[0].substring(letters));
    int bits = Integer.parseInt(fields[1]);
    int indexBits = fields.length > 4 ? Integer.parseInt(fields[4]) : bits;
    if (indexBits < 1 || indexBits > bits || bits > IntType.MAX_BITS) {
      throw new NumberFormatException();
    }
    PointerSpec spec = new PointerSpec(bits, bytes(fields[2]), indexBits);
    pointers.put(space, spec);
    defaultPointer = space == 0 ? spec : defaultPointer;
    if (letters > 0) {
      nonIntegralSpaces.add(space);
    }
  }

  private static int bytes(String bits) {
    return Math.max(1, Integer.parseInt(bits) / 8);
  }

  public boolean isBigEndian() {
    return bigEndian;
  }

  public int programAddressSpace() {
    return programAddressSpace;
  }

  public int allocaAddressSpace() {
    return allocaAddressSpace;
  }

  public int globalAddressSpace() {
    return globalAddressSpace;
  }

  /** The widths of the processor's integers; empty if the layout does not say. */
  public List<Integer> nativeIntegerWidths() {
    return Collections.unmodifiableList(nativeWidths);
  }

  /** Whether pointers in this space have no stable integer value. */
  public boolean isNonIntegral(int addressSpace) {
    return nonIntegralSpaces.contains(addressSpace);
  }

  public int pointerBits(int addressSpace) {
    return pointer(addressSpace).bits;
  }

  /** The width in which getelementptr computes offsets. */
  public int indexBits(int addressSpace) {
    return pointer(addressSpace).indexBits;
  }

  public IntType indexType(PointerType pointer) {
    return pointer.table.integer(indexBits(pointer.addressSpace()));
  }

  private PointerSpec pointer(int addressSpace) {
    return addressSpace == 0 ? defaultPointer : pointers.getOrDefault(addressSpace, defaultPointer);
  }

  /** The bits of a value; -1 where that is no known constant, as for scalable or opaque types. */
  public long sizeInBits(Type type) {
    if (type instanceof IntType integer) {
      return integer.bits();
    } else if (type instanceof PointerType pointer) {
      return pointerBits(pointer.addressSpace());
    } else if (type instanceof FloatType floating) {
      return floating.bits();
    } else if (type instanceof VectorType vector) {
      return vector.isScalable() ? -1 : product(sizeInBits(vector.element()), vector.length());
    } else if (type instanceof ArrayType array) {
      return product(product(allocSize(array.element()), array.length()), 8);
    } else if (type instanceof StructType struct) {
      return product(layout(struct)[struct.fields().size()], 8);
    }
    return type.toString().equals("x86_mmx") ? 64 : -1;
  }

  private static long product(long left, long right) {
    return left < 0 || right < 0 || Math.multiplyHigh(left, right) != 0 || left * right < 0
        ? -1
        : left * right;
  }

  /** The bytes that a store writes; -1 where that is no known constant. */
  public long storeSize(Type type) {
    long bits = sizeInBits(type);
    return bits < 0 ? -1 : (bits + 7) >>> 3;
  }

  /**
   * The bytes between the elements of an array of this type; -1 where that is no known constant.
   */
  public long allocSize(Type type) {
    return roundUp(storeSize(type), alignment(type));
  }

  /**
   * The bytes that an index into an array or vector steps over; -1 where that is no known constant.
   * A vector packs elements that an array would pad, and versions of LLVM step over those in
   * different ways.
   */
  public long stride(Type sequence) {
    Type element = requireNonNull(sequence.member(0));
    long bytes = allocSize(element);
    return sequence instanceof VectorType && sizeInBits(element) != 8 * bytes ? -1 : bytes;
  }

  private static long roundUp(long size, long alignment) {
    return size < 0 ? -1 : Math.max(-1, (size + alignment - 1) / alignment * alignment);
  }

  /** The alignment in bytes that the ABI demands. */
  public long alignment(Type type) {
    if (type instanceof IntType integer) {
      Map.Entry<Integer, Integer> wider = integerAlignments.ceilingEntry(integer.bits());
      return (wider != null ? wider : integerAlignments.lastEntry()).getValue();
    } else if (type instanceof PointerType pointer) {
      return pointer(pointer.addressSpace()).alignment;
    } else if (type instanceof ArrayType array) {
      return alignment(array.element());
    } else if (type instanceof StructType struct) {
      return struct.isPacked()
          ? 1
          : Math.max(aggregateAlignment, layout(struct)[struct.fields().size() + 1]);
    }
    long bits =
        type instanceof VectorType vector
            ? sizeInBits(vector.element()) * vector.length()
            : sizeInBits(type);
    Integer stated = (type.isFloat() ? floatAlignments : vectorAlignments).get((int) bits);
    return stated != null ? stated : bits <= 8 ? 1 : Long.highestOneBit((bits + 7) / 8 - 1) * 2;
  }

  /** Where a field begins; -1 where that is no known constant. */
  public long fieldOffset(StructType struct, int field) {
    return layout(struct)[field];
  }

  /** The last field that begins at or before an offset; -1 if there is none. */
  public int fieldAt(StructType struct, long offset) {
    long[] offsets = layout(struct);
    int field = struct.fields().size() - 1;
    while (field >= 0 && (offsets[field] > offset || offsets[field] < 0)) {
      field--;
    }
    return field;
  }

  private long[] layout(StructType struct) {
    long[] layout = structs.get(struct);
    if (layout == null) {
      int count = struct.fields().size();
      layout = new long[count + 2];
      long end = struct.isOpaque() ? -1 : 0;
      long widest = 1;
      for (int i = 0; i < count; i++) {
        Type field = struct.fields().get(i);
        long alignment = struct.isPacked() ? 1 : alignment(field);
        long size = allocSize(field);
        layout[i] = roundUp(end, alignment);
        end = layout[i] < 0 || size < 0 ? -1 : layout[i] + size;
        widest = Math.max(widest, alignment);
      }
      layout[count] = roundUp(end, widest);
      layout[count + 1] = widest;
      structs.put(struct, layout);
    }
    return layout;
  }

  /** An index that is not constant, and the bytes that each unit of it adds. */
  public record ScaledIndex(Value index, long scale) {}

  /** What a getelementptr adds to its pointer: a constant and each sign-extended index, scaled. */
  public record Offset(long constant, List<ScaledIndex> variable) {}

  /**
   * The offset of a getelementptr instruction or expression, wrapped to the index width. Null for
   * any other value, and where a step is no known constant.
   */
  public @Nullable Offset offset(Value address) {
    Type reached;
    if (address instanceof GetElementPtr instruction) {
      reached = instruction.sourceType();
    } else if (address instanceof ConstantExpression expression
        && expression.opcode() == Opcode.GETELEMENTPTR) {
      reached = expression.sourceType();
    } else {
      return null;
    }
    Value[] operands = ((User) address).operands;
    long constant = 0;
    List<ScaledIndex> variable = new ArrayList<>(1);
    for (int i = 1; i < operands.length; i++) {
      Value index = operands[i];
      long bytes;
      if (i > 1 && reached instanceof StructType struct) {
        int field = (int) GetElementPtr.fieldNumber(index);
        bytes = fieldOffset(struct, field);
        constant += bytes;
        reached = struct.fields().get(field);
      } else {
        Type whole = reached;
        reached = i == 1 ? whole : requireNonNull(whole.member(0));
        boolean isZero = index instanceof Constant known && known.isZero();
        bytes = isZero ? 0 : i == 1 ? allocSize(whole) : stride(whole);
        if (index instanceof IntConstant known) {
          constant += known.longValue() * bytes;
        } else if (bytes != 0) {
          variable.add(new ScaledIndex(index, bytes));
        }
      }
      if (bytes < 0) {
        return null;
      }
    }
    int spare = Math.max(0, 64 - indexBits(((PointerType) address.type.scalar()).addressSpace()));
    return new Offset((constant << spare) >> spare, variable);
  }

  @Override
  public String toString() {
    return text;
  }
}
