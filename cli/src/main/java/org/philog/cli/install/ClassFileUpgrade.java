package org.philog.cli.install;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Java 17 archives no class file that lacks stack map frames, so this adds them. */
final class ClassFileUpgrade {
  private static final int MAJOR_VERSION_OFFSET = 6;

  private ClassFileUpgrade() {}

  /** The same class as one of Java 8, if it is older. */
  static byte[] raised(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    if (reader.readUnsignedShort(MAJOR_VERSION_OFFSET) >= Opcodes.V1_8) {
      return bytes;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    ClassVisitor raiser =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int version,
              int access,
              String name,
              @Nullable String signature,
              @Nullable String superName,
              String[] interfaces) {
            super.visit(Opcodes.V1_8, access, name, signature, superName, interfaces);
          }
        };
    reader.accept(raiser, ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }
}
