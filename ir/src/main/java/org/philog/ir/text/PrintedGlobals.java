package org.philog.ir.text;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.GlobalValue;
import org.philog.ir.IrModule;
import org.philog.ir.ParallelLoop;

/** The text of some globals, printed from the model on all cores. */
final class PrintedGlobals extends ParallelLoop {
  private final List<GlobalValue> globals;
  private final String newline;

  /** By the global's index in its module; null for those that were not asked for. */
  private final @Nullable String[] texts;

  PrintedGlobals(IrModule module, List<GlobalValue> globals, String newline) {
    super(globals.size());
    this.globals = globals;
    this.newline = newline;
    texts = new String[module.globals().size()];
  }

  @Nullable String textOf(GlobalValue global) {
    return texts[global.index()];
  }

  @Override
  protected Worker newWorker() {
    StringBuilder text = new StringBuilder();
    GlobalPrinter printer = new GlobalPrinter(text, newline);
    return new Worker() {
      @Override
      public void work(int job) {
        text.setLength(0);
        printer.print(globals.get(job));
        texts[globals.get(job).index()] = text.toString();
      }
    };
  }
}
