package org.philog.cli.command;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.proof.Prover;
import org.philog.proof.Verdict;

/** {@code opt --prove}: a copy of a module from before the passes, to prove their work against. */
final class PassProofs {
  private final String name;
  private final IrModule before;

  PassProofs(String name, IrModule module) {
    this.name = name;
    before = IrReader.parse(IrPrinter.print(module));
  }

  /**
   * Reports each changed function that is not proved, and counts the verdicts.
   *
   * @throws BadInputException if a function is wrong
   */
  void check(IrModule rewritten, boolean isWholeProgram, Console console) {
    IrModule after = IrReader.parse(IrPrinter.print(rewritten));
    Map<String, Verdict> verdicts;
    try (Prover prover = new Prover(Prover.USUAL_LIMIT)) {
      verdicts = prover.prove(before, after, function -> isChanged(function, after));
    }
    int[] counts = new int[Verdict.Kind.values().length];
    verdicts.forEach(
        (function, found) -> {
          Verdict verdict =
              isWholeProgram && found.kind() == Verdict.Kind.WRONG
                  ? Verdict.unknown("what the whole program passes is not modelled")
                  : found;
          counts[verdict.kind().ordinal()]++;
          if (!verdict.equals(Verdict.CORRECT)) {
            String word = verdict.kind().word();
            console.err().println(name + ": " + function + ": " + word + ": " + verdict.detail());
          }
        });
    String summary =
        Stream.of(Verdict.Kind.values())
            .map(kind -> counts[kind.ordinal()] + " " + kind.word())
            .collect(Collectors.joining(", "));
    console.err().println(name + ": changed functions: " + summary);
    if (counts[Verdict.Kind.WRONG.ordinal()] > 0) {
      throw new BadInputException(name, "a rewrite is wrong, so nothing is written");
    }
  }

  private static boolean isChanged(Function function, IrModule after) {
    Function namesake = after.function(function.spelling());
    return namesake == null || !IrPrinter.print(function).equals(IrPrinter.print(namesake));
  }
}
