package org.philog.frontend;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.tool.LlvmTool;
import org.philog.ir.Function;
import org.philog.ir.IrException;
import org.philog.ir.IrModule;
import org.philog.ir.edit.SlotPromotion;
import org.philog.ir.text.IrReader;
import org.philog.ir.verify.Verifier;

/** Loads a module from a {@code .ll}, {@code .bc}, C or C++ file. */
public final class ModuleReader {
  /** The largest text that is read, since offsets into it are ints. */
  public static final long MAX_BYTES = 2_000_000_000;

  private ModuleReader() {}

  /**
   * Reads and verifies text IR or bitcode that is already in memory. Errors call it {@code name}.
   *
   * @throws IrException if it is bad, or is bitcode and there is no {@code llvm-dis}
   */
  public static IrModule read(String name, byte[] bytes) {
    if (IrReader.isBitcode(bytes)) {
      return verified(
          name, LlvmTool.exchange("llvm-dis", List.of("-o", "-"), bytes, name).output());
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

  /** Loads and verifies a module. Source is compiled only if the cache lacks it. */
  public static IrModule load(ModuleFile file, @Nullable SourceCache cache) {
    if (file.fault() != null) {
      throw file.fault();
    }
    byte[] bytes = file.content() == null ? bytesOf(file.path()) : file.content();
    if (!file.isSource()) {
      return read(file.path().toString(), bytes);
    }
    return promoted(file, cache == null ? Clang.compile(file) : cache.compile(file, bytes));
  }

  private static IrModule promoted(ModuleFile file, byte[] text) {
    IrModule compiled = IrReader.read(file.name(), text);
    for (Function function : compiled.definitions()) {
      if (SlotPromotion.hasSlots(function)) {
        SlotPromotion.run(function);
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
