package org.philog.cli.filetest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.cli.filetest.Directive.Kind;
import org.philog.engine.schema.Declaration;
import org.philog.ir.GlobalValue;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;

/**
 * Runs the directives of one file, in order. Reading the file is the first step, and each goal and
 * each OPT is another. A step that an ERROR follows must fail with that message.
 */
public final class FileTest {
  /** One step. It gives the error that the product reported, or null. */
  private interface Step {
    @Nullable String run() throws IOException, UnmetExpectation;
  }

  private final Path file;
  private final TestHost product;
  private final boolean withInvariants;
  private final List<Directive> directives;
  private final List<String> faults = new ArrayList<>();
  private final List<Directive> checks = new ArrayList<>();
  private int next;

  /** The RULE lines, each at its own line and column. */
  private String rules = "";

  /** What the last OPT printed, though it succeeded. */
  private String warnings = "";

  /** How many faults came before the last OPT. */
  private int earlierFaults;

  private @Nullable Analyzer analyzer;
  private @Nullable IrModule original;

  /** Of the module as read, or as the last OPT left it; null if that step failed. */
  private @Nullable Analysis current;

  private FileTest(Path file, TestHost product, boolean withInvariants) throws IOException {
    this.file = file;
    this.product = product;
    this.withInvariants = withInvariants;
    directives = Directive.read(new String(Files.readAllBytes(file), UTF_8).lines().toList());
  }

  /** Gives an error message for each expectation that is not met. */
  public static List<String> run(Path file, TestHost product, boolean withInvariants)
      throws IOException {
    FileTest test = new FileTest(file, product, withInvariants);
    test.run();
    return test.faults;
  }

  private void run() throws IOException {
    List<Directive> settings = directives.stream().filter(FileTest::isSetting).toList();
    directives.removeIf(FileTest::isSetting);
    if (directives.stream().allMatch(directive -> directive.kind() == Kind.OPT)) {
      faults.add(file + ": error: expects nothing; add a comment such as '; HOLDS: loop(_)'");
      return;
    }
    attempt(new Directive(Kind.OPTIONS, "", 1, 1), () -> begin(settings));
    while (next < directives.size()) {
      Directive directive = directives.get(next++);
      if (directive.kind().isCheck()) {
        checks.add(directive);
      } else if (directive.kind() == Kind.OPT) {
        endModule();
        attempt(directive, () -> rewrite(directive));
      } else {
        List<Directive> rows =
            take(row -> row.kind() == Kind.ROW && directive.kind() == Kind.QUERY);
        attempt(directive, () -> judge(directive, rows));
      }
    }
    endModule();
  }

  private static boolean isSetting(Directive directive) {
    return directive.kind() == Kind.OPTIONS || directive.kind() == Kind.RULE;
  }

  private List<Directive> take(Predicate<Directive> wanted) {
    int first = next;
    while (next < directives.size() && wanted.test(directives.get(next))) {
      next++;
    }
    return directives.subList(first, next);
  }

  private void attempt(Directive directive, Step step) throws IOException {
    List<Directive> expected = take(error -> error.kind() == Kind.ERROR);
    try {
      String error = errorOf(step, expected.isEmpty());
      if (error != null && expected.isEmpty()) {
        throw new UnmetExpectation(directive, "this step failed:\n" + error);
      }
      for (Directive message : expected) {
        if (error == null || !error.contains(message.text())) {
          String outcome = error == null ? ", but the step succeeded" : ", but got:\n" + error;
          throw new UnmetExpectation(
              message, "expected the error '" + message.text() + "'" + outcome);
        }
      }
    } catch (UnmetExpectation unmet) {
      faults.add(file + ":" + unmet.getMessage());
    }
  }

  private @Nullable String errorOf(Step step, boolean mustSucceed)
      throws IOException, UnmetExpectation {
    try {
      return step.run();
    } catch (UnmetExpectation unmet) {
      if (mustSucceed) {
        throw unmet;
      }
      return null;
    } catch (RuntimeException failure) {
      String message = product.explain(failure);
      if (message == null) {
        throw failure;
      }
      return message;
    }
  }

  private @Nullable String begin(List<Directive> settings) {
    // Each rule keeps its line, so that an error in it points into the test.
    StringBuilder text = new StringBuilder();
    int line = 1;
    for (Directive setting : settings) {
      if (setting.kind() == Kind.OPTIONS) {
        product.addOptions(setting.text());
      } else {
        text.append("\n".repeat(setting.line() - line));
        text.append(" ".repeat(setting.column() + "RULE:".length())).append(setting.text());
        line = setting.line();
      }
    }
    rules = text.toString();
    Analyzer.Builder builder = product.analyzer();
    analyzer = (rules.isEmpty() ? builder : builder.rules(file.toString(), rules + "\n")).build();
    analyzer.prepare(List.of());
    original = product.load(file);
    current = analyzer.analyze(original);
    return null;
  }

  private @Nullable String rewrite(Directive opt) throws IOException {
    current = null;
    Path output = Files.createTempFile("philog-test", ".ll");
    Path pass = Files.createTempFile("philog-test", ".dl");
    try {
      TestHost.Run run = product.rewrite(opt.text(), Files.writeString(pass, rules + "\n"), output);
      String messages = run.messages().replace(pass.toString(), file.toString());
      warnings = run.succeeded() ? messages : "";
      if (run.succeeded() && analyzer != null) {
        current = analyzer.analyze(product.load(output));
      }
      return run.succeeded() ? null : messages;
    } finally {
      Files.deleteIfExists(output);
      Files.deleteIfExists(pass);
    }
  }

  private @Nullable String judge(Directive directive, List<Directive> rows)
      throws UnmetExpectation {
    switch (directive.kind()) {
      case QUERY, HOLDS, NEVER -> {
        if (hasModule(directive) && current != null) {
          GoalChecker.check(current, directive, rows);
        }
      }
      case UNCHANGED -> {
        if (hasModule(directive) && current != null && original != null) {
          requireUnchanged(directive, original, current.module());
        }
      }
      case WARNING -> {
        if (hasModule(directive) && !warnings.contains(directive.text())) {
          throw new UnmetExpectation(directive, "expected the warning '" + directive.text() + "'");
        }
      }
      case ROW -> throw new UnmetExpectation(directive, "a ROW must follow a QUERY");
      default ->
          throw new UnmetExpectation(
              directive, directive.text() + " is not a directive; " + known());
    }
    return null;
  }

  /** After a step that failed by surprise, one message is enough. */
  private boolean hasModule(Directive directive) throws UnmetExpectation {
    if (current == null && faults.isEmpty()) {
      throw new UnmetExpectation(directive, "there is no module to judge after an expected error");
    }
    return current != null;
  }

  private static String known() {
    List<String> spellings = Arrays.stream(Kind.values()).map(Kind::spelling).toList();
    return "there are " + String.join(", ", spellings.subList(0, Kind.UNKNOWN.ordinal()));
  }

  private static void requireUnchanged(Directive directive, IrModule before, IrModule after)
      throws UnmetExpectation {
    if (before == after) {
      throw new UnmetExpectation(directive, "UNCHANGED must follow an OPT");
    }
    if (directive.text().isEmpty() && !IrPrinter.print(before).equals(IrPrinter.print(after))) {
      throw new UnmetExpectation(directive, "the module changed");
    }
    for (String name : directive.text().split("[\\s,]*(?=@)")) {
      if (name.isEmpty()) {
        continue;
      }
      String was = definition(before, name);
      String now = definition(after, name);
      if (was == null) {
        throw new UnmetExpectation(directive, "the module has no " + name);
      } else if (!was.equals(now)) {
        throw new UnmetExpectation(
            directive, name + (now == null ? " is gone" : " changed to:\n" + now));
      }
    }
  }

  private static @Nullable String definition(IrModule module, String name) {
    GlobalValue global = module.global(name.substring(1));
    return global == null ? null : IrPrinter.print(global);
  }

  /** Judges the text and the invariants of the current module. */
  private void endModule() {
    try {
      if (!checks.isEmpty() && hasModule(checks.get(0)) && current != null) {
        new TextChecker(IrPrinter.print(current.module())).check(checks);
      }
    } catch (UnmetExpectation unmet) {
      faults.add(file + ":" + unmet.getMessage());
    }
    checks.clear();
    // An edit that was refused is the likeliest cause.
    if (faults.size() > earlierFaults && !warnings.isEmpty()) {
      faults.add(warnings);
    }
    earlierFaults = faults.size();
    if (current != null && analyzer != null) {
      List<Declaration> relations = new ArrayList<>(analyzer.rules().declarations());
      relations.addAll(withInvariants ? Analyzer.library().declarations() : List.of());
      for (String violation : GoalChecker.violations(current, relations)) {
        faults.add(file + ": error: " + violation);
      }
    }
  }
}
