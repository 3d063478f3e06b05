package org.philog.frontend.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.ir.IrException;

/** Finds and runs LLVM's programs, which distributions install under names such as clang-19. */
public final class LlvmTool {
  private static final int NEWEST = 22;
  private static final int OLDEST = 14;
  private static final int MAX_MESSAGE_LINES = 20;

  private LlvmTool() {}

  /** The newest supported version of a tool on PATH, else the one without a version, else null. */
  public static @Nullable Path find(String tool) {
    String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator);
    for (int version = NEWEST; version >= OLDEST - 1; version--) {
      for (String folder : folders) {
        Path candidate = Path.of(folder, version < OLDEST ? tool : tool + "-" + version);
        if (!folder.isEmpty() && Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
          return candidate.toAbsolutePath();
        }
      }
    }
    return null;
  }

  /**
   * Runs a tool, and gives what it wrote to standard output.
   *
   * @param input the file that errors name
   * @throws IrException if the tool is missing or fails, with what it said
   */
  public static byte[] run(
      String tool, List<String> arguments, @Nullable Path directory, String input) {
    return succeeded(attempt(tool, arguments, directory, new byte[0], input), tool, input).output();
  }

  /** What a tool wrote to standard output and to standard error, and its exit status. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Written(byte[] output, String messages, int status) {}

  /** As {@link #run}, with {@code bytes} on standard input, and giving the tool's messages too. */
  public static Written exchange(String tool, List<String> arguments, byte[] bytes, String input) {
    return succeeded(attempt(tool, arguments, null, bytes, input), tool, input);
  }

  /** What a tool says on standard error, whether it succeeds or not. */
  public static String messages(String tool, List<String> arguments) {
    return attempt(tool, arguments, null, new byte[0], tool).messages();
  }

  /** A text that changes when another version of the tool would be run. */
  public static String identity(String tool) {
    Path found = find(tool);
    return found == null
        ? ""
        : found + " " + found.toFile().length() + " " + found.toFile().lastModified();
  }

  /** A path that a tool cannot take for an option or a response file. */
  public static String argument(Path file) {
    String name = file.toString();
    return name.startsWith("-") || name.startsWith("@") ? "./" + name : name;
  }

  private static Written succeeded(Written written, String tool, String input) {
    if (written.status() != 0) {
      throw failure(tool + " failed", written.messages(), input);
    }
    return written;
  }

  private static Written attempt(
      String tool, List<String> arguments, @Nullable Path directory, byte[] bytes, String input) {
    Path program = find(tool);
    if (program == null) {
      String names = "neither %1$s nor %1$s-%2$d to %1$s-%3$d".formatted(tool, OLDEST, NEWEST);
      throw new IrException(
          input, 0, 0, "this file needs " + tool + ", but " + names + " is on PATH");
    }
    List<String> command = new ArrayList<>(arguments);
    command.add(0, program.toString());
    try {
      return output(
          new ProcessBuilder(command).directory(directory == null ? null : directory.toFile()),
          bytes);
    } catch (IOException e) {
      throw new IrException(input, 0, 0, "cannot run " + program + ": " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IrException(input, 0, 0, tool + " was interrupted");
    }
  }

  private static Written output(ProcessBuilder builder, byte[] bytes)
      throws IOException, InterruptedException {
    Path output = Files.createTempFile("philog", ".out");
    Path messages = Files.createTempFile("philog", ".err");
    Process process = null;
    try {
      process = builder.redirectOutput(output.toFile()).redirectError(messages.toFile()).start();
      // Opened so, they lose their names at once, and an interrupted philog leaves nothing behind.
      try (InputStream written = Files.newInputStream(output, DELETE_ON_CLOSE);
          InputStream errors = Files.newInputStream(messages, DELETE_ON_CLOSE)) {
        try (OutputStream in = process.getOutputStream()) {
          in.write(bytes);
        } catch (IOException stoppedReading) {
          // Its status and messages tell why.
        }
        int status = process.waitFor();
        return new Written(
            written.readAllBytes(), new String(errors.readAllBytes(), UTF_8), status);
      }
    } finally {
      if (process != null) {
        process.destroyForcibly();
      }
      Files.deleteIfExists(output);
      Files.deleteIfExists(messages);
    }
  }

  /** The tool's own first error where it has a place, and else all that the tool said. */
  private static IrException failure(String what, String messages, String input) {
    Matcher placed =
        Pattern.compile("(?m)^(.+?):(\\d{1,9}):(\\d{1,9}): (?:fatal )?error: (.*)$")
            .matcher(messages);
    if (placed.find()) {
      String where = placed.group(1).equals(input) ? "" : " (while compiling " + input + ")";
      return new IrException(
          placed.group(1),
          Integer.parseInt(placed.group(2)),
          Integer.parseInt(placed.group(3)),
          placed.group(4) + where);
    }
    return new IrException(
        input,
        0,
        0,
        what
            + ": "
            + String.join("\n", messages.strip().lines().limit(MAX_MESSAGE_LINES).toList()));
  }
}
