package org.philog.policy.compare;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.frontend.tool.Fingerprint;
import org.philog.frontend.tool.LlvmTool;
import org.philog.ir.IrException;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.policy.compare.Workshop.Program;
import org.philog.transforms.PassDefinition;

/**
 * Builds modules with clang, and runs them in the working directory.
 *
 * @param flags for clang, after the module
 * @param arguments for the program
 */
public record Runner(List<String> flags, List<String> arguments, Bench bench) {
  private static final String PROGRAM = "program";

  /** The flags that show what these passes did, and keep LLVM from doing it over. */
  public static List<String> usualFlags(List<PassDefinition> passes) {
    boolean reduced = passes.stream().anyMatch(pass -> pass.name().equals("lsr"));
    return reduced
        ? List.of("-O2", "-Xclang", "-disable-llvm-passes", "-mllvm", "-disable-lsr")
        : List.of("-O2");
  }

  /** {@code name} is what errors call the module. */
  Program build(Workshop shop, IrModule module, String name) throws IOException {
    if (module.function("main") == null && flags.stream().allMatch(flag -> flag.startsWith("-"))) {
      throw new IrException(name, 0, 0, "--run needs a main; --run-flags can name more files");
    }
    Path source = shop.file("program.ll");
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(source))) {
      IrPrinter.write(module, false, out);
    }
    Path binary = Files.createDirectory(shop.work()).resolve(PROGRAM);
    List<String> words = new ArrayList<>(List.of("-w", source.toString(), "-o", binary.toString()));
    words.addAll(flags);
    words.add("-lm");
    if (module.globals().stream().anyMatch(global -> global.name().matches("_Z.*|__cxa_.*"))) {
      words.add("-lstdc++");
    }
    LlvmTool.run("clang", words, null, name);
    return shop.shelve(new Fingerprint().add(binary).finish());
  }

  List<Measurement> measure(Workshop shop, List<Program> programs) throws IOException {
    List<String> command = new ArrayList<>(List.of(shop.work().resolve(PROGRAM).toString()));
    command.addAll(arguments);
    return bench.measure(shop, programs, new ProcessBuilder(command));
  }
}
