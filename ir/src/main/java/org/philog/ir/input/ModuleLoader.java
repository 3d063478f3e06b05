package org.philog.ir.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.IrException;
import org.philog.ir.IrModule;
import org.philog.ir.edit.SlotPromotion;
import org.philog.ir.text.IrReader;
import org.philog.ir.verify.Verifier;

/** Loads a module from a {@code .ll}, {@code .bc}, C or C++ file. */
public final class ModuleLoader {
  /** The largest text that is read, since offsets into it are ints. */
  public static final long MAX_BYTES = 2_000_000_000;

  private static final List<String> SOURCE_ENDINGS =
      List.of(".c", ".i", ".cc", ".cpp", ".cxx", ".c++", ".C", ".ii");

  private ModuleLoader() {}

  /** Whether the name ends as that of a file which {@link #load} takes from a folder. */
  public static boolean isInput(Path file) {
    return file.toString().endsWith(".ll") || file.toString().endsWith(".bc") || isSource(file);
  }

  /** Whether the name ends as that of a C or C++ file. */
  public static boolean isSource(Path file) {
    String name = file.toString();
    return SOURCE_ENDINGS.contains(name.substring(Math.max(0, name.lastIndexOf('.'))));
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
    return load(ModuleFile.of(file, cflags), null);
  }

  private static IrModule read(Path file, byte[] bytes) {
    String name = file.toString();
    if (IrReader.isBitcode(bytes)) {
      return verified(
          name, LlvmTool.run("llvm-dis", List.of("-o", "-", LlvmTool.argument(file)), null, name));
    }
    return read(name, bytes);
  }

  /**
   * Reads and verifies text IR or bitcode that is already in memory. Errors call it {@code name}.
   *
   * @throws IrException if it is bad, or is bitcode and there is no {@code llvm-dis}
   */
  public static IrModule read(String name, byte[] bytes) {
    if (IrReader.isBitcode(bytes)) {
      return verified(name, LlvmTool.filter("llvm-dis", List.of("-o", "-"), bytes, name));
    }
    if (name.endsWith(".bc")) {
      throw new IrException(
          name, 1, 1, "this is not LLVM bitcode; if it is text IR, name the file .ll");
    }
    return verified(name, bytes);
  }

  /** Analyses rely on well-formed IR, and might state false facts of any other. */
  private static IrModule verified(String name, byte[] text) {
    IrModule module = IrReader.read(name, text);
    Verifier.check(module);
    return module;
  }

  /** Internal. As {@link #load(Path, List)}, with source compiled only if the cache lacks it. */
  public static IrModule load(ModuleFile file, @Nullable SourceCache cache) {
    if (file.fault() != null) {
      throw file.fault();
    }
    byte[] bytes = bytesOf(file.path());
    if (!file.isSource()) {
      return read(file.path(), bytes);
    }
    return promoted(file, cache == null ? Clang.compile(file) : cache.compile(file, bytes));
  }

  private static IrModule promoted(ModuleFile file, byte[] text) {
    IrModule compiled = IrReader.read(file.name(), text);
    for (Function function : compiled.definitions()) {
      if (SlotPromotion.hasSlots(function)) {
        SlotPromotion.run(function, DominatorTree.of(function).frontiers());
      }
    }
    return compiled;
  }

  static byte[] bytesOf(Path file) {
    String reason;
    try {
      if (Files.isDirectory(file)) {
        reason = "this is a folder, not a file";
      } else if (Files.size(file) > MAX_BYTES) {
        reason = "the file is larger than the limit of " + MAX_BYTES + " bytes";
      } else {
        return Files.readAllBytes(file);
      }
    } catch (NoSuchFileException e) {
      reason = "no such file";
    } catch (AccessDeniedException e) {
      reason = "permission denied";
    } catch (IOException e) {
      reason = "cannot read the file: " + e.getMessage();
    }
    throw new IrException(file.toString(), 0, 0, reason);
  }
}
