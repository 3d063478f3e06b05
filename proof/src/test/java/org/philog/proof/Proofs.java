package org.philog.proof;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;
import org.philog.ir.verify.Verifier;

/** What the tests share. */
final class Proofs {
  private Proofs() {}

  /** A prover with time to spare. Without z3 this skips the test, but not in CI. */
  static Prover prover() {
    boolean isInstalled =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "z3")));
    assumeTrue(isInstalled || "true".equals(System.getenv("CI")), "z3 is not on PATH");
    return new Prover(Duration.ofMinutes(2));
  }

  static IrModule module(String text) {
    IrModule module = IrReader.parse(text);
    Verifier.check(module);
    return module;
  }

  /** A function such as {@code i8 @(i8 %x)}, with a semicolon between the lines of its body. */
  static String define(String name, String header, String body) {
    return "define " + header.replace("@", "@" + name) + " {\n" + body.replace(';', '\n') + "\n}\n";
  }

  static Verdict prove(Prover prover, String text) {
    IrModule module = module(text);
    return prover.prove(module.function("src"), module.function("tgt"));
  }
}
