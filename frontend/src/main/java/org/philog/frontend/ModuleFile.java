package org.philog.frontend;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.tool.FileKinds;
import org.philog.ir.IrException;

/**
 * A file that gives one module.
 *
 * @param name the path, with {@code #2} and so on after it where other flags give more modules
 * @param flags for clang, if the file is source
 * @param fault why the module cannot be had, if its compile command already shows that
 * @param content what came on standard input, which can be read only once; null for any other file
 */
public record ModuleFile(
    String name,
    Path path,
    List<String> flags,
    @Nullable IrException fault,
    byte @Nullable [] content) {
  public static ModuleFile of(Path path, List<String> flags) {
    return new ModuleFile(path.toString(), path, flags, null, null);
  }

  public static ModuleFile piped(byte[] content, List<String> flags) {
    return new ModuleFile("<stdin>", Path.of("<stdin>"), flags, null, content);
  }

  static ModuleFile faulty(String name, Path path, IrException fault) {
    return new ModuleFile(name, path, List.of(), fault, null);
  }

  public ModuleFile named(String other) {
    return new ModuleFile(other, path, flags, fault, content);
  }

  /** Whether it is C or C++, by its name or else because the flags begin with its language. */
  public boolean isSource() {
    return FileKinds.isSource(path)
        || (!FileKinds.isInput(path) && !flags.isEmpty() && flags.get(0).startsWith("-x"));
  }
}
