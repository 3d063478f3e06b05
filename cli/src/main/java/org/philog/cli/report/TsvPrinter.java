package org.philog.cli.report;

import java.io.PrintStream;
import java.util.List;
import org.philog.engine.io.DelimitedText;
import org.philog.extractor.Symbols;

/** Prints tab-separated rows without a header. A control character is written as in LLVM. */
final class TsvPrinter implements Format.Printer {
  private final DelimitedText out;

  TsvPrinter(PrintStream out) {
    this.out = new DelimitedText(out, "\t");
  }

  @Override
  public void row(List<String> cells) {
    for (String cell : cells) {
      out.field(Symbols.printable(cell), false);
    }
    out.endRow();
    out.flush();
  }

  @Override
  public void end() {}
}
