package org.philog.cli.shell;

import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Analyzer;
import org.philog.analysis.RuleSet;
import org.philog.analysis.Session;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.OutputLost;
import org.philog.cli.console.Status;
import org.philog.cli.graph.IrText;
import org.philog.cli.report.Format;
import org.philog.engine.explain.Extent;
import org.philog.engine.schema.Declaration;
import org.philog.ir.Value;

/** Carries out the lines that a person types or a pipe brings. A mistake ends only its own line. */
public final class Shell {
  /** Each command, what follows it, and what it does. */
  static final List<List<String>> COMMANDS =
      List.of(
          List.of(
              "why",
              "GOAL",
              "Prove it, or show where its rules fail. why --private folds nothing."),
          List.of(":show", "IDENTIFIER", "Print the IR of a function, block, value or global."),
          List.of(":schema", "[WORD]", "List the relations that have this in their name."),
          List.of(":load", "FILE", "Add a rule file."),
          List.of(":reload", "", "Check the rule files as they are now saved."),
          List.of(":undo", "", "Drop the rule or declaration that was typed last."),
          List.of(
              ":format", "NAME", "Print rows as one of " + String.join(", ", Format.names()) + "."),
          List.of(":time", "", "Start or stop printing how long each line takes."),
          List.of(":help", "", "Show this."),
          List.of(":quit", "", "Leave; so does Ctrl-D."));

  private static final String PRIVATE = "--private ";

  private final Questions questions;
  private final Session session;
  private final List<String> typedRules = new ArrayList<>();
  private final Console console;
  private final StringBuilder unfinished = new StringBuilder();
  private Format format = Format.TABLE;
  private boolean timed;
  private boolean ended;
  private int status = Status.DONE;

  public Shell(Questions questions, Console console) {
    this.questions = questions;
    this.session = questions.session();
    this.console = console;
  }

  public boolean hasEnded() {
    return ended;
  }

  /** The worst status of any line. */
  public int status() {
    return status;
  }

  boolean awaitsMore() {
    return !unfinished.isEmpty();
  }

  void dropUnfinished() {
    unfinished.setLength(0);
  }

  /**
   * Takes one line. A rule goes on to its full stop, and anything else while a bracket or comma is
   * open.
   */
  public void accept(String line) {
    unfinished.append(line.startsWith("\uFEFF") ? line.substring(1) : line).append('\n');
    if (line.isBlank() || !new TypedText(unfinished.toString()).isUnfinished()) {
      finishInput();
    }
  }

  /** Carries out what has been typed, finished or not. */
  public void finishInput() {
    TypedText typed = new TypedText(unfinished.toString());
    dropUnfinished();
    if (typed.isEmpty()) {
      return;
    }
    long start = System.nanoTime();
    try {
      carryOut(typed);
    } catch (OutputLost lost) {
      throw lost;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
      console.out().flush();
      status = Math.max(status, Failures.report(failure, Failures.PROGRAM, console));
    }
    console.out().flush();
    if (timed) {
      console.err().println(Math.rint((System.nanoTime() - start) / 1e5) / 10 + " ms");
    }
  }

  private void carryOut(TypedText typed) {
    String text = typed.text();
    if (text.startsWith(":") || text.startsWith("why ")) {
      String word = typed.firstWord();
      command(word, text.substring(word.length()).strip());
    } else if (typed.isRules()) {
      adopt(savedRules().with(typedName(typedRules.size()), text));
      // A relation that was just declared has no rules yet, which is no mistake.
      if (!text.startsWith(".")) {
        questions.warn(session.rules().program(), typedName(typedRules.size()));
      }
      typedRules.add(text);
    } else {
      questions.answer(text, format, null);
    }
  }

  private void command(String word, String argument) {
    switch (word) {
      case "why", ":why" -> explain(argument);
      case ":show" -> show(argument);
      case ":schema" -> schema(argument);
      case ":load" -> {
        adopt(savedRules().with(Option.toPath(argument)));
        questions.warn(session.rules().program(), null);
      }
      case ":reload" ->
          console
              .out()
              .println("the rules declare " + savedRules().declarations().size() + " relations");
      case ":undo" -> undo();
      case ":format" -> format = formatNamed(argument);
      case ":time" -> timed = !timed;
      case ":help" -> help();
      case ":quit", ":exit" -> ended = true;
      default ->
          throw new BadInputException(
              Failures.PROGRAM, "no command " + word + "; :help lists them");
    }
  }

  private void explain(String argument) {
    boolean showsPrivate = argument.startsWith(PRIVATE);
    questions.explain(
        argument.substring(showsPrivate ? PRIVATE.length() : 0),
        new Extent(ProofPrinter.ANSWERS, ProofPrinter.DEPTH, showsPrivate));
  }

  private void show(String identifier) {
    boolean quoted =
        identifier.length() > 1 && identifier.startsWith("\"") && identifier.endsWith("\"");
    Value value =
        session.valueOf(
            quoted
                ? identifier.substring(1, identifier.length() - 1).replace("\\\"", "\"")
                : identifier);
    if (value == null) {
      throw new BadInputException(
          Failures.PROGRAM, "nothing in the module is called " + identifier);
    }
    console.out().println(IrText.whole(value));
  }

  /** The user's relations and the library's public ones. */
  List<Declaration> relations() {
    List<Declaration> all = new ArrayList<>(savedRules().declarations());
    all.addAll(Analyzer.library().declarations());
    all.removeIf(Declaration::isPrivate);
    return all;
  }

  private void schema(String word) {
    for (Declaration relation : relations()) {
      if (relation.shortName().contains(word)) {
        console.out().println(relation.signature());
        console
            .out()
            .print(
                relation.shortName().equals(word) && !relation.doc().isBlank()
                    ? relation.doc().stripIndent().indent(4)
                    : "");
      }
    }
  }

  private void undo() {
    if (typedRules.isEmpty()) {
      console.out().println("no rule has been typed");
      return;
    }
    console.out().println("dropped " + typedRules.remove(typedRules.size() - 1));
    session.use(session.rules().without(typedName(typedRules.size())));
  }

  private RuleSet savedRules() {
    return session.rules().reread();
  }

  /** Rules with an error are not taken. */
  private void adopt(RuleSet rules) {
    rules.check();
    session.use(rules);
  }

  private static String typedName(int index) {
    return "<typed " + (index + 1) + ">";
  }

  private static Format formatNamed(String name) {
    Format named = Format.named(name);
    if (named == null) {
      throw new BadInputException(
          Failures.PROGRAM, "the formats are " + String.join(", ", Format.names()));
    }
    return named;
  }

  private void help() {
    console.out().println("A goal has no full stop:       loop_depth(l, n), n > 1");
    console.out().println("A rule or fact ends with one:  .decl deep(l: Loop)");
    console.out().println("                               deep(l) :- loop_depth(l, 3).");
    for (List<String> command : COMMANDS) {
      console.out().printf("  %-18s %s%n", command.get(0) + " " + command.get(1), command.get(2));
    }
  }
}
