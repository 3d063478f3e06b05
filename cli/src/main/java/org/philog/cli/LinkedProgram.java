package org.philog.cli;

import java.io.IOException;
import org.philog.ir.IrModule;
import org.philog.ir.input.Linker;

/** Loads the files of {@code --link} in parallel, and makes one module of them. */
final class LinkedProgram {
  private LinkedProgram() {}

  /** Each bad file is reported. Then nothing is linked, since a part would pass for the whole. */
  static IrModule load(Input program, ModuleOptions options, Console console) throws IOException {
    try (Linker linker = new Linker()) {
      int status =
          Batch.run(
              Inputs.eachAlone(program.files()),
              options.jobs(),
              console,
              (input, own) -> {
                Linker.Part part = linker.prepare(input.name(), options.load(input, own));
                return () -> {
                  linker.add(part);
                  return Status.DONE;
                };
              });
      if (status != Status.DONE) {
        throw new BadInputException(Failures.PROGRAM, "nothing was linked");
      }
      return linker.link();
    }
  }
}
