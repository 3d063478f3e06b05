package org.philog.ir.input;

import java.nio.file.Path;
import java.util.List;
import org.philog.frontend.ModuleFile;
import org.philog.frontend.ModuleReader;
import org.philog.frontend.tool.FileKinds;
import org.philog.ir.IrException;
import org.philog.ir.IrModule;

/** Loads a module from a {@code .ll}, {@code .bc}, C or C++ file. */
public final class ModuleLoader {
  /** The largest text that is read, since offsets into it are ints. */
  public static final long MAX_BYTES = ModuleReader.MAX_BYTES;

  private ModuleLoader() {}

  /** Whether the name ends as that of a file which {@link #load} takes from a folder. */
  public static boolean isInput(Path file) {
    return FileKinds.isInput(file);
  }

  /** Whether the name ends as that of a C or C++ file. */
  public static boolean isSource(Path file) {
    return FileKinds.isSource(file);
  }

  public static IrModule load(Path file) {
    return load(file, List.of());
  }

  /**
   * Loads and verifies a module. Source is compiled with debug information and value names,
   * unoptimized, with {@code cflags} added, and its stack slots are promoted.
   *
   * @throws IrException if the file is missing or bad, or a tool that it needs is
   */
  public static IrModule load(Path file, List<String> cflags) {
    return ModuleReader.load(ModuleFile.of(file, cflags), null);
  }

  /**
   * Reads and verifies text IR or bitcode that is already in memory. Errors call it {@code name}.
   *
   * @throws IrException if it is bad, or is bitcode and there is no {@code llvm-dis}
   */
  public static IrModule read(String name, byte[] bytes) {
    return ModuleReader.read(name, bytes);
  }
}
