package org.philog.policy.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.philog.frontend.tool.Fingerprint;
import org.philog.frontend.tool.LlvmTool;
import org.philog.policy.compare.Workshop.Program;

/**
 * A program with a build system of its own. Each variant is built in a copy of its folder.
 *
 * @param command a shell command that builds with {@code $CC} or {@code $CXX}
 * @param programs the files whose size counts; if none, all that the build links
 */
public record Project(Path folder, String command, List<Path> programs, Toolchain toolchain) {
  private static final Duration NO_LIMIT = Duration.ofDays(365);

  /** Among a build's output, what philog says of profiles, passes and rule files. */
  private static final Pattern OWN_WARNING =
      Pattern.compile(": warning: (the profile is stale|-flto leaves)|\\.dl:[\\d:]+ warning: ");

  /** A project as one variant built it, with the file of its decisions, if it made any. */
  record Build(Program program, Outcome outcome, Path decisions, List<String> warnings) {}

  Build build(Workshop shop, Variant variant) throws IOException {
    ProjectCopy copy = new ProjectCopy(folder.toRealPath(), shop.work());
    // Within the copy, so that a workload that compiles more does so under the same variant.
    Path own = Files.createDirectories(shop.work().resolve(".philog"));
    Path log = own.resolve("decisions");
    Path trace = own.resolve("compiled");
    ProcessBuilder shell = shell(shop, command);
    for (Map.Entry<String, List<String>> compiler :
        Map.of("CC", toolchain.c(), "CXX", toolchain.cxx()).entrySet()) {
      Path script = own.resolve(compiler.getKey().equals("CC") ? "cc" : "c++");
      Files.writeString(script, toolchain.script(compiler.getValue(), variant, log, trace));
      Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
      shell.environment().put(compiler.getKey(), script.toString());
    }
    Workshop.Ended ended = shop.run(shell, NO_LIMIT);
    if (ended == null || ended.status() != 0) {
      throw shop.failure("the build failed under " + variant.label());
    }
    if (!Files.exists(trace)) {
      throw new IOException(
          "the build ran neither $CC nor $CXX; it must start clean and use them, as in"
              + " --build 'make clean && make CC=\"$CC\"'");
    }
    List<String> warnings =
        Stream.concat(shop.said("err").stream(), shop.said("out").stream())
            .filter(OWN_WARNING.asPredicate())
            .toList();
    List<Path> linked = linked(copy);
    List<Path> counted =
        programs.isEmpty() ? linked : programs.stream().map(shop.work()::resolve).toList();
    long size = codeBytes(counted);
    Fingerprint code = new Fingerprint();
    for (Path file : Stream.concat(linked.stream(), counted.stream()).distinct().toList()) {
      code.add(file);
    }
    Program program = shop.shelve(code.finish());
    Path decisions = program.shelf().resolve(shop.work().relativize(log));
    return new Build(program, outcome(variant, size, decisions), decisions, warnings);
  }

  static ProcessBuilder shell(Workshop shop, String command) throws IOException {
    return new ProcessBuilder("sh", "-c", command).directory(shop.work().toFile());
  }

  private static List<Path> linked(ProjectCopy copy) throws IOException {
    List<Path> linked = new ArrayList<>();
    for (Path file : copy.built()) {
      if (ProjectCopy.isLinked(file)) {
        linked.add(file);
      }
    }
    return linked;
  }

  /** What {@code size} calls text: the code and its read-only data. */
  private long codeBytes(List<Path> files) throws IOException {
    if (files.isEmpty()) {
      throw new IOException(
          "the build linked no ELF file in its folder; --program names what it made");
    }
    List<String> arguments = new ArrayList<>(List.of("-B", "--totals"));
    for (Path file : files) {
      if (!Files.isRegularFile(file)) {
        throw new IOException("the build made no " + file.getFileName());
      }
      arguments.add(file.toString());
    }
    List<String> lines =
        new String(LlvmTool.run("llvm-size", arguments, null, folder.toString()), UTF_8)
            .lines()
            .toList();
    return Long.parseLong(lines.get(lines.size() - 1).strip().split("\\s+", -1)[0]);
  }

  private static Outcome outcome(Variant variant, long size, Path decisions) throws IOException {
    long candidates = 0;
    long accepted = 0;
    long applied = 0;
    if (Files.exists(decisions)) {
      try (BufferedReader log = Files.newBufferedReader(decisions)) {
        List<String> columns = List.of(log.readLine().split("\t", -1));
        for (String line = log.readLine(); line != null; line = log.readLine()) {
          String[] cells = line.split("\t", -1);
          candidates++;
          accepted += cells[columns.indexOf("verdict")].equals("accepted") ? 1 : 0;
          applied += cells[columns.indexOf("outcome")].equals("applied") ? 1 : 0;
        }
      }
    }
    return new Outcome(variant, candidates, accepted, applied, size, Double.NaN, null);
  }
}
