package org.philog.policy.compare;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.philog.frontend.tool.LlvmTool;
import org.philog.ir.Function;
import org.philog.ir.IrException;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.transforms.PassDefinition;

/**
 * Builds a module with clang, and times it. The program runs in the working directory with the
 * user's rights, on empty input.
 *
 * @param flags for clang, after the module
 * @param arguments for the program
 * @param repeats how many runs to take the fastest of
 */
public record Runner(List<String> flags, List<String> arguments, int repeats, Duration limit) {
  /**
   * How a program ran.
   *
   * @param seconds NaN if it passed the limit
   * @param behaviour its exit status and a hash of its standard output; empty if runs differed
   */
  public record Result(double seconds, String behaviour) {}

  /** The flags that show what these passes did, and keep LLVM from doing it over. */
  public static List<String> usualFlags(List<PassDefinition> passes) {
    boolean reduced = passes.stream().anyMatch(pass -> pass.name().equals("lsr"));
    return reduced
        ? List.of("-O2", "-Xclang", "-disable-llvm-passes", "-mllvm", "-disable-lsr")
        : List.of("-O2");
  }

  /** {@code name} is what errors call the module. */
  Result run(IrModule module, String name) throws IOException {
    Function main = module.function("main");
    if (main == null && flags.stream().allMatch(flag -> flag.startsWith("-"))) {
      throw new IrException(name, 0, 0, "--run needs a main; --run-flags can name more files");
    }
    Path folder = Files.createTempDirectory("philog-compare");
    try {
      Path binary = build(module, name, folder);
      double fastest = Double.POSITIVE_INFINITY;
      Set<String> behaviours = new HashSet<>();
      for (int i = 0; i < repeats; i++) {
        Result once = runOnce(binary, folder.resolve("output"));
        if (Double.isNaN(once.seconds())) {
          return once;
        }
        fastest = Math.min(fastest, once.seconds());
        behaviours.add(once.behaviour());
      }
      return new Result(fastest, behaviours.size() == 1 ? behaviours.iterator().next() : "");
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private Path build(IrModule module, String name, Path folder) throws IOException {
    Path source = folder.resolve("program.ll");
    try (OutputStream out = Files.newOutputStream(source)) {
      IrPrinter.write(module, false, out);
    }
    Path binary = folder.resolve("program");
    List<String> words = new ArrayList<>(List.of("-w", source.toString(), "-o", binary.toString()));
    words.addAll(flags);
    words.add("-lm");
    if (module.globals().stream().anyMatch(global -> global.name().matches("_Z.*|__cxa_.*"))) {
      words.add("-lstdc++");
    }
    LlvmTool.run("clang", words, null, name);
    return binary;
  }

  private Result runOnce(Path binary, Path output) throws IOException {
    List<String> command = new ArrayList<>(List.of(binary.toString()));
    command.addAll(arguments);
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS)) {
        return new Result(Double.NaN, "");
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      return new Result(seconds, process.exitValue() + " " + hash(output));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static String hash(Path file) throws IOException {
    try (DigestInputStream in =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
