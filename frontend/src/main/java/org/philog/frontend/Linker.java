package org.philog.frontend;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.frontend.tool.LlvmTool;
import org.philog.ir.GlobalValue;
import org.philog.ir.IrException;
import org.philog.ir.IrModule;
import org.philog.ir.Linkage;
import org.philog.ir.text.IrPrinter;

/**
 * Makes one module of many, through {@code llvm-link}. It finds clashes itself, since that tool
 * stops at the first and names no file.
 */
public final class Linker implements AutoCloseable {
  /** What errors and outputs call the result. */
  public static final String NAME = "linked.ll";

  /**
   * A module that waits on disk.
   *
   * @param symbols what it defines that no other may define
   * @param offers all that it defines for others
   * @param needs what it uses and leaves to others
   */
  public record Part(
      String name,
      Path text,
      String triple,
      List<String> symbols,
      Set<String> offers,
      Set<String> needs) {}

  private final Path folder;
  private final Thread onInterrupt = new Thread(this::deleteFiles);
  private final List<Part> parts = new ArrayList<>();
  private final Map<String, String> definers = new HashMap<>();
  private String triple = "";
  private String tripleFrom = "";

  public Linker() throws IOException {
    folder = Files.createTempDirectory("philog-link");
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /** Sets a module aside, so that it need not stay in memory. Any thread may call this. */
  public Part prepare(String name, IrModule module) throws IOException {
    Path text = Files.createTempFile(folder, "part", ".ll");
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(text), 1 << 16)) {
      IrPrinter.write(module, false, out);
    }
    List<String> symbols = new ArrayList<>();
    Set<String> offers = new HashSet<>();
    Set<String> needs = new LinkedHashSet<>();
    for (GlobalValue global : module.globals()) {
      Linkage linkage = global.linkage();
      // As for a linker, a weak reference brings nothing in.
      if (global.name().isEmpty() || linkage.isLocal() || linkage == Linkage.EXTERN_WEAK) {
        continue;
      }
      if (global.isDeclaration() || linkage == Linkage.AVAILABLE_EXTERNALLY) {
        needs.add(global.identifier());
      } else {
        offers.add(global.identifier());
        if (linkage == Linkage.EXTERNAL && !global.properties().has("comdat")) {
          symbols.add(global.identifier());
        }
      }
    }
    return new Part(name, text, module.triple(), symbols, offers, needs);
  }

  /**
   * Adds the next part.
   *
   * @throws IrException if it is for another architecture, or defines what an earlier part does
   */
  public void add(Part part) {
    if (triple.isEmpty()) {
      triple = part.triple();
      tripleFrom = part.name();
    } else if (!part.triple().isEmpty() && !machine(part.triple()).equals(machine(triple))) {
      String cause = "it is for " + part.triple() + ", but " + tripleFrom + " is for " + triple;
      throw new IrException(part.name(), 0, 0, "cannot link: " + cause);
    }
    List<String> clashes = new ArrayList<>();
    for (String symbol : part.symbols()) {
      String first = definers.putIfAbsent(symbol, part.name());
      if (first != null) {
        clashes.add(symbol + " is also defined in " + first);
      }
    }
    if (!clashes.isEmpty()) {
      String more = clashes.size() == 1 ? "" : ", and " + (clashes.size() - 1) + " more clash";
      boolean isSecondMain =
          part.symbols().contains("@main") && !part.name().equals(definers.get("@main"));
      String hint = isSecondMain ? "; --main FILE links one program of several" : "";
      throw new IrException(part.name(), 0, 0, "cannot link: " + clashes.get(0) + more + hint);
    }
    parts.add(part);
  }

  /** The architecture, with one name for those whose code is linked together. */
  static String machine(String triple) {
    return triple
        .split("-", 2)[0]
        .replaceAll("^i\\d86$", "x86")
        .replaceAll("^arm64e?$", "aarch64")
        .replaceAll("^(arm|thumb)(eb)?(v.*)?$", "arm$2");
  }

  /** Links the parts in the order in which they were added. */
  public IrModule link() throws IOException {
    // A project's files could be too many for a command line.
    Files.write(
        folder.resolve("parts"),
        parts.stream().map(part -> String.valueOf(part.text().getFileName())).toList());
    try {
      return ModuleReader.read(
          NAME, LlvmTool.run("llvm-link", List.of("-S", "-o", "-", "@parts"), folder, NAME));
    } catch (IrException e) {
      throw new IrException(named(e.file()), e.line(), e.column(), named(e.reason()));
    }
  }

  private String named(String message) {
    String text = message;
    for (Part part : parts) {
      text = text.replace(String.valueOf(part.text().getFileName()), part.name());
    }
    return text;
  }

  @Override
  public void close() {
    deleteFiles();
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }

  private void deleteFiles() {
    File[] files = folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    folder.toFile().delete();
  }
}
