package org.philog.policy.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.philog.frontend.tool.LlvmTool;
import org.philog.frontend.tool.ScratchFolder;
import org.philog.policy.compare.Workshop.Program;

/** Counts the instructions that a command executes, with Valgrind's Callgrind. */
public final class Callgrind {
  /** How many times as long a program may take under Callgrind. */
  private static final int SLOWDOWN = 100;

  private Callgrind() {}

  public static boolean isInstalled() {
    return LlvmTool.find("valgrind") != null;
  }

  /**
   * Counts the processes that run built code, libraries and all, and so not a shell around them.
   */
  static double count(
      Workshop shop, Program program, ProcessBuilder command, int status, Duration limit)
      throws IOException {
    Path profiles = Files.createDirectory(shop.file("profiles"));
    List<String> words =
        new ArrayList<>(List.of("valgrind", "-q", "--tool=callgrind", "--trace-children=yes"));
    words.add("--callgrind-out-file=" + profiles.toString().replace("%", "%%") + "/%p");
    words.addAll(command.command());
    Workshop.Ended ended =
        shop.run(
            program,
            new ProcessBuilder(words).directory(command.directory()),
            limit.multipliedBy(SLOWDOWN));
    if (ended == null || ended.status() != status) {
      throw shop.failure("the program does not run under Valgrind");
    }
    String built = new String((shop.work() + "/").getBytes(UTF_8), ISO_8859_1);
    double total = 0;
    try (Stream<Path> files = Files.list(profiles)) {
      for (Path profile : files.toList()) {
        total += total(Files.readAllLines(profile, ISO_8859_1), built);
      }
    }
    ScratchFolder.remove(profiles);
    return total;
  }

  /** A profile names each object file once, as that of a function or of a callee. */
  private static long total(List<String> profile, String built) {
    boolean ranBuiltCode = false;
    long total = 0;
    for (String line : profile) {
      ranBuiltCode |= (line.startsWith("ob=") || line.startsWith("cob=")) && line.contains(built);
      if (line.startsWith("totals: ")) {
        total = Long.parseLong(line.split(" ", -1)[1]);
      }
    }
    return ranBuiltCode ? total : 0;
  }
}
