package org.philog.cli.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.philog.cli.command.Commands;
import org.philog.cli.console.Console;

/**
 * Runs the command lines of {@code training.txt}, so that the JVM can list the classes to archive.
 */
public final class Training {
  private static final Pattern ALWAYS_ARCHIVED =
      Pattern.compile(
          "org/philog/(cli/Main|engine/(plan|eval|table|store|compile|value)/[^-]*)\\.class");

  private Training() {}

  /** The argument is an empty folder to work in. The status is the worst of the commands'. */
  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    loadOwnClasses();
    System.exit(run(Path.of(arguments[0])));
  }

  /**
   * Much of the engine serves only large inputs, which the training would take too long to reach.
   */
  private static void loadOwnClasses() throws IOException, ClassNotFoundException {
    try (JarFile jar = new JarFile(System.getProperty("java.class.path"))) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (ALWAYS_ARCHIVED.matcher(name).matches()) {
          Class.forName(
              name.substring(0, name.lastIndexOf('.')).replace('/', '.'),
              false,
              Training.class.getClassLoader());
        }
      }
    }
  }

  /** Gives the worst exit status. */
  public static int run(Path folder) throws IOException {
    int worst = 0;
    for (String line : new String(resource("training.txt"), UTF_8).lines().toList()) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] words = line.split(" +");
      for (int n = 0; n < words.length; n++) {
        if (words[n].startsWith("<")) {
          String name = words[n].substring(1);
          words[n] = Files.write(folder.resolve(name), resource(name)).toString();
        } else if (words[n].startsWith(">")) {
          words[n] = folder.resolve(words[n].substring(1)).toString();
        }
      }
      OutputStream nowhere = OutputStream.nullOutputStream();
      Console console = new Console(InputStream.nullInputStream(), nowhere, System.err);
      worst = Math.max(worst, Commands.run(console, words));
    }
    return worst;
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Training.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    }
  }
}
