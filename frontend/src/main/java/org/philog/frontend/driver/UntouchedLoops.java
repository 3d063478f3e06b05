package org.philog.frontend.driver;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.philog.ir.Attribute;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;

/**
 * The back end's strength reduction can only be switched off for a whole file. So that functions
 * which philog left alone do not lose it, {@code opt} runs it on those beforehand. The others are
 * marked {@code optnone} for that one run.
 */
final class UntouchedLoops {
  private UntouchedLoops() {}

  /** Marks the reduced functions in a file, and gives opt's flags; none if no loop is left. */
  static List<String> prepare(Path ir, Set<String> reduced) throws IOException {
    IrModule module = IrReader.read(ir.toString(), Files.readAllBytes(ir));
    if (module.definitions().stream()
        .noneMatch(function -> !reduced.contains(function.name()) && function.mayLoop())) {
      return List.of();
    }
    List<String> flags = new ArrayList<>();
    for (Function function : module.definitions()) {
      // The flag could not name any other, which LLVM then reduces again.
      if (reduced.contains(function.name())
          && function.name().matches("[^:]+")
          && !function.attributes().has("optnone")) {
        function.setAttributes(function.attributes().with(Attribute.of("optnone")));
        flags.add("-force-remove-attribute=" + function.name() + ":optnone");
      }
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(ir))) {
      IrPrinter.write(module, false, out);
    }
    flags.add("-passes=function(loop(canon-freeze,loop-reduce)),forceattrs");
    // That upgrade verifies the module, which does not allow optnone beside every attribute.
    flags.add("-disable-upgrade-debug-info");
    return flags;
  }
}
