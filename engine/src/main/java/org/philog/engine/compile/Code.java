package org.philog.engine.compile;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.T_LONG;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * The method being written: its instructions, its locals, and the objects that it sets up on entry.
 */
final class Code {
  static final String KERNEL = "org/philog/engine/compile/Kernel";
  static final String VALUE_SET = "org/philog/engine/store/ValueSet";
  static final String SET = "L" + VALUE_SET + ";";
  static final int SHARE = 1;
  static final int SHARES = 2;

  private enum Source {
    INPUT,
    FIELD,
    GETTER,
    NEW_OBJECT,
    SCRATCH,
    NEW_ARRAY
  }

  /** A local that is filled once, on entry. {@code from} is a position, a local or a length. */
  private record Constant(
      Source source, int local, int from, String owner, String name, String type) {}

  final Linkage linkage;
  private final MethodVisitor method;
  private final Map<String, Integer> named = new HashMap<>();
  private final List<Constant> constants = new ArrayList<>();
  private int nextLocal = SHARES + 1;

  Code(MethodVisitor method, Linkage linkage) {
    this.method = method;
    this.linkage = linkage;
  }

  /** A new local for an int or a reference. */
  int local() {
    return nextLocal++;
  }

  int longLocal() {
    nextLocal += 2;
    return nextLocal - 2;
  }

  /** The local of a plan's value or set. */
  int local(String name) {
    Integer known = named.get(name);
    if (known == null) {
      known = longLocal();
      named.put(name, known);
    }
    return known;
  }

  /** A local that holds an object of the database. */
  int input(Object object, String type) {
    for (Constant constant : constants) {
      if (constant.source == Source.INPUT && linkage.inputs.get(constant.from) == object) {
        return constant.local;
      }
    }
    linkage.inputs.add(object);
    return constant(Source.INPUT, linkage.inputs.size() - 1, type, "", "");
  }

  /**
   * A local that holds a field of the object in another such local, or of the kernel in local 0.
   */
  int field(int object, String owner, String name, String type) {
    return shared(Source.FIELD, object, owner, name, type);
  }

  /** As {@link #field}, for a method with no arguments. */
  int getter(int object, String owner, String name, String type) {
    return shared(Source.GETTER, object, owner, name, type);
  }

  int newObject(String type) {
    return constant(Source.NEW_OBJECT, 0, type, "", "");
  }

  /**
   * A local that holds a working object, which the kernel's {@code method} keeps from share to
   * share.
   */
  int scratch(String method, String type) {
    return constant(Source.SCRATCH, linkage.scratchCount++, KERNEL, method, "L" + type + ";");
  }

  int newLongArray(int length) {
    return constant(Source.NEW_ARRAY, length, "", "", "");
  }

  private int shared(Source source, int object, String owner, String name, String type) {
    Constant known = find(object, name);
    return known == null ? constant(source, object, owner, name, type) : known.local;
  }

  private @Nullable Constant find(int object, String name) {
    for (Constant constant : constants) {
      if (constant.from == object && constant.name.equals(name)) {
        return constant;
      }
    }
    return null;
  }

  private int constant(Source source, int from, String owner, String name, String type) {
    int local = local();
    constants.add(new Constant(source, local, from, owner, name, type));
    return local;
  }

  void writeSetUp() {
    for (Constant constant : constants) {
      push(constant);
      variable(constant.type.equals("I") ? ISTORE : ASTORE, constant.local);
    }
  }

  private void push(Constant constant) {
    if (constant.source == Source.INPUT) {
      load(0);
      getField(KERNEL, "inputs", "[Ljava/lang/Object;");
      pushInt(constant.from);
      op(AALOAD);
      method.visitTypeInsn(CHECKCAST, constant.owner);
    } else if (constant.source == Source.FIELD) {
      load(constant.from);
      getField(constant.owner, constant.name, constant.type);
    } else if (constant.source == Source.GETTER) {
      load(constant.from);
      call(constant.owner, constant.name, "()" + constant.type);
    } else if (constant.source == Source.SCRATCH) {
      load(0);
      pushInt(constant.from);
      call(KERNEL, constant.name, "(I)" + constant.type);
    } else if (constant.source == Source.NEW_OBJECT) {
      construct(constant.owner);
    } else {
      pushInt(constant.from);
      method.visitIntInsn(NEWARRAY, T_LONG);
    }
  }

  void construct(String type) {
    method.visitTypeInsn(NEW, type);
    op(DUP);
    method.visitMethodInsn(INVOKESPECIAL, type, "<init>", "()V", false);
  }

  void op(int opcode) {
    method.visitInsn(opcode);
  }

  void variable(int opcode, int local) {
    method.visitVarInsn(opcode, local);
  }

  /** Pushes a reference. */
  void load(int local) {
    variable(ALOAD, local);
  }

  void loadInt(int local) {
    variable(ILOAD, local);
  }

  /** Pops an int into a new local. */
  int keepInt() {
    int local = local();
    variable(ISTORE, local);
    return local;
  }

  void increment(int local, int amount) {
    method.visitIincInsn(local, amount);
  }

  void pushInt(int value) {
    if (value >= -1 && value <= 5) {
      op(ICONST_0 + value);
    } else if (value == (short) value) {
      method.visitIntInsn(SIPUSH, value);
    } else {
      method.visitLdcInsn(value);
    }
  }

  void pushLong(long value) {
    method.visitLdcInsn(value);
  }

  /** Pushes {@code local + offset}. */
  void pushSum(int local, int offset) {
    loadInt(local);
    if (offset != 0) {
      pushInt(offset);
      op(IADD);
    }
  }

  void getField(String owner, String name, String type) {
    method.visitFieldInsn(GETFIELD, owner, name, type);
  }

  void call(String owner, String name, String descriptor) {
    method.visitMethodInsn(INVOKEVIRTUAL, owner, name, descriptor, false);
  }

  void callStatic(String owner, String name, String descriptor) {
    method.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
  }

  void callInterface(String owner, String name, String descriptor) {
    method.visitMethodInsn(INVOKEINTERFACE, owner, name, descriptor, true);
  }

  void jump(int opcode, Label target) {
    method.visitJumpInsn(opcode, target);
  }

  void mark(Label label) {
    method.visitLabel(label);
  }

  /** {@code signal.check();} */
  void checkSignal() {
    String signal = "org/philog/engine/compile/StopSignal";
    load(field(0, KERNEL, "signal", "L" + signal + ";"));
    call(signal, "check", "()V");
  }
}
