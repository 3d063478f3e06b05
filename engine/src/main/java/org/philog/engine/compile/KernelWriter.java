package org.philog.engine.compile;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_5;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.philog.engine.plan.Plan;

/** Writes the class file of a plan. */
final class KernelWriter {
  private KernelWriter() {}

  static byte[] write(Plan plan, Linkage linkage) {
    ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    // This class file version needs no stack map frames, which are slow to compute in a cold JVM.
    file.visit(
        V1_5, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, Code.KERNEL + "Rule", null, Code.KERNEL, null);
    writeConstructor(file.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null));
    writeRun(file.visitMethod(ACC_PUBLIC, "run", "(II)V", null, null), plan, linkage);
    try {
      return file.toByteArray();
    } catch (MethodTooLargeException tooLarge) {
      throw new CompiledPlan.TooLarge(tooLarge);
    }
  }

  private static void writeConstructor(MethodVisitor method) {
    method.visitVarInsn(ALOAD, 0);
    method.visitMethodInsn(INVOKESPECIAL, Code.KERNEL, "<init>", "()V", false);
    method.visitInsn(RETURN);
    method.visitMaxs(0, 0);
  }

  /** The set-up runs first but is written last, when the steps have said what they need. */
  private static void writeRun(MethodVisitor method, Plan plan, Linkage linkage) {
    Code code = new Code(method, linkage);
    Label setUp = new Label();
    Label body = new Label();
    Label end = new Label();
    code.jump(GOTO, setUp);
    code.mark(body);
    int shared = plan.sharedLoop();
    new StepWriter(code, shared < 0 ? null : plan.steps().get(shared)).block(plan.steps(), end);
    code.mark(end);
    code.op(RETURN);
    code.mark(setUp);
    code.writeSetUp();
    code.jump(GOTO, body);
    method.visitMaxs(0, 0);
  }
}
