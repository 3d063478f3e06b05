package org.philog.cli.shell;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Session;
import org.philog.cli.console.Colours;
import org.philog.cli.console.Console;
import org.philog.cli.graph.IrText;
import org.philog.cli.report.SourceLines;
import org.philog.engine.explain.Proof;
import org.philog.engine.explain.Proof.Grounds;
import org.philog.extractor.Symbols;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/** Draws explanations as trees, with the IR behind each leaf and the source lines. */
public final class ProofPrinter {
  /** How many levels of a tree, and how many answers, are shown unless more are asked for. */
  public static final int DEPTH = 8;

  public static final int ANSWERS = 1;

  /** How many instructions stand for folded steps. */
  private static final int MOST_FOLDED_SHOWN = 8;

  private final Session session;
  private final PrintStream out;
  private final Colours colours;
  private final SourceLines source;
  private String lastSourceLine = "";

  /** {@code input} names the module, beside which source files are sought. */
  public ProofPrinter(Session session, String input, Console console) {
    this.source = new SourceLines(session, input);
    this.session = session;
    this.out = console.out();
    this.colours = new Colours(console);
  }

  public void print(List<Proof> proofs) {
    for (int at = 0; at < proofs.size(); at++) {
      out.print(at == 0 ? "" : "\n");
      print(proofs.get(at), "", "");
    }
  }

  private void print(Proof proof, String lead, String indent) {
    String claim = Symbols.printable(proof.claim());
    String note = note(proof);
    out.println(
        lead
            + (proof.grounds().fails() ? colours.red(claim) : claim)
            + (claim.isEmpty() || note.isEmpty() ? "" : "  ")
            + colours.faint(note));
    List<Proof> premises = proof.premises();
    for (String line : context(proof)) {
      out.println(indent + (premises.isEmpty() ? "    " : "│   ") + colours.faint(line));
    }
    for (int at = 0; at < premises.size(); at++) {
      boolean last = at == premises.size() - 1;
      print(premises.get(at), indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
    }
  }

  /**
   * The IR that a leaf or folded steps speak of, and for any fact its source line, if that is new.
   */
  private List<String> context(Proof proof) {
    boolean isFolded = proof.grounds() == Grounds.FOLDED;
    List<String> lines = new ArrayList<>();
    int left = isFolded ? MOST_FOLDED_SHOWN : 1;
    for (long symbol : proof.symbols()) {
      Value value = session.valueOf(symbol);
      String ir =
          value == null || (isFolded && !(value instanceof Instruction)) ? "" : IrText.line(value);
      if (value == null || ir.isEmpty()) {
        continue;
      } else if (left-- == 0) {
        lines.addAll(isFolded ? List.of("...") : List.of());
        break;
      }
      if (proof.grounds() != Grounds.RULE) {
        lines.add(ir);
      }
      String line = source.of(value);
      if (!line.isEmpty() && !line.equals(lastSourceLine)) {
        lastSourceLine = line;
        lines.add(line);
      }
    }
    return lines;
  }

  private static String note(Proof proof) {
    String rule = proof.rule() == null ? "" : proof.rule().file() + ":" + proof.rule().line();
    return switch (proof.grounds()) {
      case RULE -> "by " + rule;
      case INPUT -> "given";
      case PROVIDER -> "computed in Java";
      case EQUIVALENCE -> "by equivalence";
      case JOIN -> "the join of what its rules gave";
      case CONDITION -> "";
      case REPEATED -> "as above";
      case CUT -> "holds; ask why for more";
      case MISSING ->
          proof.premises().isEmpty()
              ? "does not hold: not given, and no rule could give it"
              : "does not hold";
      case MISSING_CUT -> "does not hold; ask why for more";
      case FAILING_RULE -> "the rule at " + rule + " fails";
      case DISPLACED ->
          "the rule at "
              + rule
              + " gives it, but a choice, subsumption, lattice or size limit keeps it out";
      case FALSE_CONDITION -> "does not hold";
      case FOLDED -> "and private steps of the library; --private shows them";
      case FOLDED_FAILURE -> "a private step of the library fails; --private shows it";
    };
  }
}
