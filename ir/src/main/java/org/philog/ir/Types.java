package org.philog.ir;

import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the types of one module. Several threads may use it at once. */
public final class Types {
  final IrModule module;
  private final boolean typedPointers;
  private final ConcurrentHashMap<String, Type> byText = new ConcurrentHashMap<>();
  private final @Nullable IntType[] narrowIntegers = new IntType[129];
  private final SpecialType voidType = special("void");
  private final SpecialType label = special("label");
  private final SpecialType metadata = special("metadata");
  private final SpecialType token = special("token");
  private final PointerType opaquePointer = (PointerType) unique(new PointerType(this, null, 0));

  Types(IrModule module, boolean typedPointers) {
    this.module = module;
    this.typedPointers = typedPointers;
  }

  public IrModule module() {
    return module;
  }

  /** Whether pointers are written {@code i8*}, as up to LLVM 14, and so need casts. */
  public boolean hasTypedPointers() {
    return typedPointers;
  }

  public Type voidType() {
    return voidType;
  }

  public Type label() {
    return label;
  }

  public Type metadata() {
    return metadata;
  }

  public Type token() {
    return token;
  }

  public SpecialType special(String text) {
    return (SpecialType) unique(new SpecialType(this, text));
  }

  public IntType bool() {
    return integer(1);
  }

  public IntType integer(int bits) {
    IntType type = bits < narrowIntegers.length ? narrowIntegers[bits] : null;
    if (type == null) {
      type = (IntType) byText.get("i" + bits);
      if (type == null) {
        type = (IntType) unique(new IntType(this, bits));
      }
      if (bits < narrowIntegers.length) {
        narrowIntegers[bits] = type;
      }
    }
    return type;
  }

  public FloatType floating(FloatType.Format format) {
    return (FloatType) unique(new FloatType(this, format));
  }

  /** A pointer in the module's dialect: the pointee is ignored where pointers are opaque. */
  public PointerType pointer(Type pointee, int addressSpace) {
    if (addressSpace != 0) {
      return (PointerType)
          unique(new PointerType(this, typedPointers ? pointee : null, addressSpace));
    }
    if (!typedPointers) {
      return opaquePointer;
    }
    PointerType type = pointee.pointer;
    if (type == null) {
      type = (PointerType) unique(new PointerType(this, pointee, 0));
      pointee.pointer = type;
    }
    return type;
  }

  /** {@code ptr}, or {@code i8*} where pointers are typed. */
  public PointerType bytePointer(int addressSpace) {
    return pointer(integer(8), addressSpace);
  }

  public ArrayType array(Type element, long length) {
    return (ArrayType) unique(new ArrayType(element, length));
  }

  public VectorType vector(Type element, int length, boolean scalable) {
    return (VectorType) unique(new VectorType(element, length, scalable));
  }

  public StructType struct(List<Type> fields, boolean packed) {
    return (StructType) unique(new StructType(this, fields, packed));
  }

  /** The struct called {@code %spelling}, made opaque if it is new. */
  public StructType namedStruct(String spelling) {
    return (StructType) unique(new StructType(this, spelling));
  }

  public FunctionType function(Type result, List<Type> parameters, boolean variadic) {
    return (FunctionType) unique(new FunctionType(result, parameters, variadic));
  }

  /** The type with exactly this text, if the module has made it. */
  public @Nullable Type find(String text) {
    return byText.get(text);
  }

  private Type unique(Type type) {
    Type known = byText.putIfAbsent(type.toString(), type);
    return known == null ? type : known;
  }

  static String join(List<Type> types) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < types.size(); i++) {
      text.append(i == 0 ? "" : ", ").append(types.get(i).toString());
    }
    return text.toString();
  }

  static int deepest(List<Type> types) {
    int depth = 0;
    for (int i = 0; i < types.size(); i++) {
      depth = Math.max(depth, types.get(i).depth());
    }
    return depth;
  }
}
