package org.philog.analysis.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Facts;
import org.philog.ir.IrModule;

/** Finds targets: built in, by a module's triple, or in a user's file. */
public final class Targets {
  public static final List<String> BUILT_IN = List.of("generic", "x86-64", "aarch64", "riscv64");

  private static final Map<String, Target> LOADED = new HashMap<>();

  private Targets() {}

  /** The built-in target for the module's triple; {@code generic} if there is none. */
  public static Target of(IrModule module) {
    return builtIn(
        switch (module.triple().split("-", 2)[0]) {
          case "x86_64", "x86_64h", "amd64" -> "x86-64";
          case "aarch64", "aarch64_be", "arm64", "arm64e" -> "aarch64";
          case "riscv64" -> "riscv64";
          default -> "generic";
        });
  }

  /** The target that was chosen for an analysis, or else the one for its module. */
  public static Target of(Facts facts) {
    return facts.shared(
        Target.class,
        new Facts.Factory<>() {
          @Override
          public Target make(Facts all) {
            return of(all.module());
          }
        });
  }

  /** One of {@link #BUILT_IN}. */
  public static synchronized Target builtIn(String name) {
    Target target = LOADED.get(name);
    if (target == null) {
      target = read(name, name.equals("generic") ? "format 1" : text(name), true);
      LOADED.put(name, target);
    }
    return target;
  }

  /**
   * A built-in target by its name, or else the target in a file.
   *
   * @throws TargetException if there is no such file, or it has an error
   */
  public static Target find(String nameOrFile) {
    if (BUILT_IN.contains(nameOrFile)) {
      return builtIn(nameOrFile);
    }
    Path file = Path.of(nameOrFile);
    if (!Files.isRegularFile(file)) {
      String known = String.join(", ", BUILT_IN);
      throw new TargetException(nameOrFile, "no such file, and not one of " + known);
    }
    try {
      return parse(nameOrFile, Files.readString(file));
    } catch (CharacterCodingException e) {
      throw new TargetException(nameOrFile, "not UTF-8 text");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the text of a target file. What it leaves unsaid is as in {@code generic}. */
  public static Target parse(String name, String text) {
    return read(name, text.replace("\r\n", "\n").replace('\r', '\n'), false);
  }

  /** The file of one of {@link #BUILT_IN}. */
  public static String text(String name) {
    try (InputStream in = Targets.class.getResourceAsStream(name + ".target")) {
      if (in == null) {
        throw new IllegalArgumentException("no built-in target " + name);
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Target read(String name, String text, boolean trusted) {
    TargetFile file = new TargetFile();
    file.read("generic", text("generic"), true);
    file.settings.put("name", name);
    file.read(name, text, trusted);
    return new DescribedTarget(file);
  }
}
