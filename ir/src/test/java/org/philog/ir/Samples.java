package org.philog.ir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.philog.ir.text.IrReader;

/** Modules that the tests share. */
public final class Samples {
  private Samples() {}

  /** {@code opaque.ll} or {@code typed.ll}, which between them hold every form of the text. */
  public static String text(String name) {
    try (InputStream in = requireNonNull(Samples.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static IrModule module(String name) {
    return IrReader.parse(text(name));
  }

  /** The argument, block or instruction written {@code %spelling}. */
  public static Value local(Function function, String spelling) {
    List<Value> values = new ArrayList<>(function.arguments());
    for (Block block : function.blocks()) {
      values.add(block);
      values.addAll(block.instructions().stream().filter(Instruction::hasResult).toList());
    }
    return values.stream()
        .filter(value -> value.spelling().equals(spelling))
        .findFirst()
        .orElseThrow();
  }

  /**
   * A function whose blocks branch at random. Some are unreachable, and some cycles irreducible.
   */
  public static Function randomGraph(Random random, int size) {
    StringBuilder text = new StringBuilder().append("define void @f(i1 %c) {\n");
    for (int i = 0; i < size; i++) {
      String one = "label %b" + (1 + random.nextInt(size - 1));
      String other = "label %b" + (1 + random.nextInt(size - 1));
      List<String> ends = List.of("ret void", "br " + one, "br i1 %c, " + one + ", " + other);
      text.append("b" + i + ":\n" + ends.get(Math.min(2, random.nextInt(7))) + "\n");
    }
    return IrReader.parse(text + "}").function("f");
  }
}
