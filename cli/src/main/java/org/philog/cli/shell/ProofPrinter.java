package org.philog.cli.shell;

import java.io.PrintStream;
import java.util.List;
import org.philog.analysis.Session;
import org.philog.cli.console.Colours;
import org.philog.cli.console.Console;
import org.philog.cli.graph.IrText;
import org.philog.engine.explain.Proof;
import org.philog.engine.explain.Proof.Grounds;
import org.philog.extractor.Symbols;
import org.philog.ir.Value;

/** Draws explanations as trees, with the IR behind each leaf. */
public final class ProofPrinter {
  /** How many levels of a tree, and how many answers, are shown unless more are asked for. */
  public static final int DEPTH = 8;

  public static final int ANSWERS = 1;

  private final Session session;
  private final PrintStream out;
  private final Colours colours;

  public ProofPrinter(Session session, Console console) {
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
            + (fails(proof.grounds()) ? colours.red(claim) : claim)
            + (claim.isEmpty() || note.isEmpty() ? "" : "  ")
            + colours.faint(note));
    List<Proof> premises = proof.premises();
    for (long symbol : proof.symbols()) {
      Value value = session.valueOf(symbol);
      String ir = value == null ? "" : IrText.line(value);
      if (!ir.isEmpty()) {
        out.println(indent + (premises.isEmpty() ? "    " : "│   ") + colours.faint(ir));
        break;
      }
    }
    for (int at = 0; at < premises.size(); at++) {
      boolean last = at == premises.size() - 1;
      print(premises.get(at), indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
    }
  }

  private static boolean fails(Grounds grounds) {
    return grounds == Grounds.MISSING
        || grounds == Grounds.MISSING_CUT
        || grounds == Grounds.FALSE_CONDITION;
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
    };
  }
}
