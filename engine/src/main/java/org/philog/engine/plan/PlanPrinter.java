package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Term;
import org.philog.engine.table.Access;
import org.philog.engine.table.Version;

/** Prints a plan as nested loops. A set's name stands in braces. */
final class PlanPrinter implements Step.Visitor {
  private final StringBuilder text = new StringBuilder();
  private int depth;

  static String print(List<Step> steps) {
    PlanPrinter printer = new PlanPrinter();
    printer.block(steps, 0);
    return printer.text.toString();
  }

  private void block(List<Step> steps, int indent) {
    int outer = depth;
    depth += indent;
    for (Step step : steps) {
      step.accept(this);
      depth += step.loops() ? 1 : 0;
    }
    depth = outer;
  }

  private void line(String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }

  @Override
  public void visit(Step.Read step) {
    Access access = step.access();
    String version =
        access.version() == Version.ALL
            ? ""
            : access.version().name().toLowerCase(Locale.ROOT) + " ";
    Step.Window window = step.window();
    String sorted =
        access.sortColumn() < 0
            ? ""
            : " sorted by column "
                + access.sortColumn()
                + (window.low() == null ? "" : " from " + term(window.low()))
                + (window.high() == null ? "" : " to " + term(window.high()))
                + (window.descending() ? " descending" : "");
    String verb =
        switch (access.method()) {
          case SCAN -> "scan ";
          case INDEX -> "probe ";
          case FIND -> "find ";
        };
    List<Step.Output> columns = new ArrayList<>(step.outputs());
    for (Step.Expected expected : step.expected()) {
      columns.add(new Step.Output(expected.column(), "=" + term(expected.value())));
    }
    line(verb + version + atom(access, step.key(), columns, step.set()) + sorted);
  }

  @Override
  public void visit(Step.ReadSetOrEmpty step) {
    line("find or empty " + atom(step.access(), step.key(), List.of(), step.set()));
  }

  /** A given column is marked with {@code =}. */
  private static String atom(
      Access access, List<Term> key, List<Step.Output> outputs, @Nullable String set) {
    List<String> columns = slots(access.table().arity(), outputs);
    for (int at = 0; at < key.size(); at++) {
      columns.set(access.keyColumns()[at], "=" + term(key.get(at)));
    }
    if (set != null) {
      columns.set(access.setColumn(), set);
    }
    return access.table().relation().name() + "(" + String.join(", ", columns) + ")";
  }

  private static List<String> slots(int arity, List<Step.Output> outputs) {
    List<String> columns = new ArrayList<>(Collections.nCopies(arity, "_"));
    for (Step.Output output : outputs) {
      columns.set(output.column(), output.name());
    }
    return columns;
  }

  @Override
  public void visit(Step.Expand step) {
    line("for " + step.value() + " in " + step.set());
  }

  @Override
  public void visit(Step.Contains step) {
    line("if " + term(step.value()) + " in " + step.set());
  }

  @Override
  public void visit(Step.Size step) {
    line("let " + step.result() + " = size of " + step.set());
  }

  @Override
  public void visit(Step.Combine step) {
    String operation = step.operation() == Step.SetOperation.SUBTRACT ? " without " : " and ";
    line("let " + step.result() + " = " + step.left() + operation + step.right());
  }

  @Override
  public void visit(Step.Gather step) {
    line("gather " + step.set() + ":");
    block(step.body(), 2);
  }

  @Override
  public void visit(Step.Collect step) {
    line("add " + step.added() + " to " + step.set());
  }

  @Override
  public void visit(Step.Bind step) {
    line("let " + step.name() + " = " + term(step.value()));
  }

  @Override
  public void visit(Step.Filter step) {
    line("if " + term(step.left()) + " " + step.comparator().spelling() + " " + term(step.right()));
  }

  @Override
  public void visit(Step.Unpack step) {
    line("unpack " + term(step.record()) + " as " + slots(step.arity(), step.fields()));
  }

  @Override
  public void visit(Step.FindRecord step) {
    line("find record " + step.name() + " = [" + terms(step.fields()) + "]");
  }

  @Override
  public void visit(Step.Range step) {
    String stride = step.step() == null ? "" : ", " + term(step.step());
    line(
        "for "
            + step.name()
            + " in range("
            + term(step.from())
            + ", "
            + term(step.to())
            + stride
            + ")");
  }

  @Override
  public void visit(Step.Exists step) {
    line(step.negated() ? "if none:" : "if any:");
    block(step.body(), 2);
  }

  @Override
  public void visit(Step.Fold step) {
    String initial = step.initial() == null ? "" : " from " + term(step.initial());
    line("fold " + step.total() + initial + (step.firstOnly() ? " over the first:" : ":"));
    block(step.body(), 2);
  }

  @Override
  public void visit(Step.Accumulate step) {
    line("take " + term(step.next()));
  }

  @Override
  public void visit(Step.SkipRepeats step) {
    line("skip repeats of (" + String.join(", ", step.names()) + ")");
  }

  @Override
  public void visit(Step.Emit step) {
    line("emit (" + terms(step.row()) + ")");
  }

  @Override
  public void visit(Step.EmitValue step) {
    line("emit " + term(step.value()) + " under (" + terms(step.key()) + ")");
  }

  @Override
  public void visit(Step.EmitSet step) {
    line("emit " + step.set() + " under (" + terms(step.key()) + ")");
  }

  private static String terms(List<Term> terms) {
    List<String> printed = new ArrayList<>();
    for (Term term : terms) {
      printed.add(term(term));
    }
    return String.join(", ", printed);
  }

  private static String term(Term term) {
    if (term instanceof Term.Variable variable) {
      return variable.name();
    } else if (term instanceof Term.Constant constant) {
      return constant.spelling() == null ? Long.toString(constant.bits()) : constant.spelling();
    } else if (term instanceof Term.Text text) {
      return '"' + text.text() + '"';
    } else if (term instanceof Term.Pack pack) {
      return "[" + terms(pack.fields()) + "]";
    } else if (term instanceof Term.Call call) {
      return "@" + call.name() + "(" + terms(call.arguments()) + ")";
    } else if (term instanceof Term.Operation operation) {
      String spelling = operation.operator().spelling();
      List<Term> operands = operation.operands();
      return operands.size() == 2 && !Character.isLetter(spelling.charAt(0))
          ? "(" + term(operands.get(0)) + " " + spelling + " " + term(operands.get(1)) + ")"
          : spelling + "(" + terms(operands) + ")";
    }
    return "_";
  }
}
