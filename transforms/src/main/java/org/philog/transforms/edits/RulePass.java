package org.philog.transforms.edits;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.analysis.RuleRows;
import org.philog.analysis.SpeltIdentifiers;
import org.philog.ir.Block;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;
import org.philog.transforms.edits.Edit.Kind;
import org.philog.transforms.terms.TermReader;

/**
 * Runs a rule file over one module. A round derives the edits, judges them all against the module
 * as it is, and then makes those that passed. Rounds repeat while something changes.
 */
public final class RulePass implements Pass {
  /** Unless the rules ask for a number of their own. */
  private static final int MOST_ROUNDS = 32;

  private static final int MOST_ASKED_ROUNDS = 1000;

  /**
   * Rules are also stopped once the module has so many times its instructions, and this many more.
   */
  private static final int MOST_GROWTH = 8;

  private static final int ANY_GROWTH = 10_000;

  private final RuleFile file;
  private final Replacements replacements;
  private final Map<Kind, Editor> editors = new EnumMap<>(Kind.class);
  private final Map<Function, DominatorTree> dominators = new HashMap<>();
  private @Nullable EditRecord record;
  private @Nullable TermReader terms;
  private long mostInstructions;

  /** Runs the library's {@code passes/NAME.dl}. */
  public RulePass(String builtIn) {
    this(RuleFile.builtIn(builtIn));
  }

  RulePass(RuleFile file) {
    this.file = file;
    Lineage lineage = new Lineage();
    replacements = new Replacements(lineage);
    editors.put(Kind.INSERT_BEFORE, new Insertions(lineage));
    editors.put(Kind.LOOP_HINT, new Hints.OnLoops());
    editors.put(Kind.INLINE_HINT, new Hints.OnCalls());
    editors.put(Kind.REPLACE, replacements);
    editors.put(Kind.MOVE_BEFORE, new Moves());
    editors.put(Kind.ERASE, new Erasures());
  }

  @Override
  public int maxRounds() {
    return MOST_ASKED_ROUNDS;
  }

  @Override
  public boolean round(PassContext context) {
    IrModule module = context.module();
    if (record == null || terms == null) {
      record = new EditRecord(file, context);
      terms = new TermReader(module);
      mostInstructions = MOST_GROWTH * Function.instructionsIn(module.definitions()) + ANY_GROWTH;
    }
    // A user's rules may look across functions, so they always see all of them.
    Analysis analysis =
        context
            .analyzer()
            .analyze(module, file.isBuiltIn ? context.changedFunctions() : module.definitions());
    analysis.session().use(file.rules);
    Round round = new Round(context, analysis, file.isTrusted, terms, dominators);
    Map<Kind, List<Edit>> edits = derive(analysis, context);
    for (Map.Entry<Kind, List<Edit>> alike : edits.entrySet()) {
      editor(alike.getKey()).judge(Edit.open(alike.getValue()), round);
    }
    record.describe(edits.values());
    long asked = askedRounds(analysis);
    if (asked == 0 && context.round() == MOST_ROUNDS) {
      record.stop(edits.values(), "after " + MOST_ROUNDS + " rounds");
    } else if (Function.instructionsIn(module.definitions()) > mostInstructions) {
      record.stop(edits.values(), "now that the module has grown " + MOST_GROWTH + "-fold");
    }
    boolean goesOn = make(edits, round) && (asked == 0 || context.round() + 1 < asked);
    record.endRound();
    if (!goesOn) {
      record.report();
    }
    return goesOn;
  }

  /** After how many rounds the pass ends whether or not it has settled; 0 if it is to settle. */
  private static long askedRounds(Analysis analysis) {
    // In another round, `@f:%3` would name something else.
    if (SpeltIdentifiers.mayShift(analysis.session())) {
      return 1;
    }
    List<Row> asked = analysis.library().relation("most_rounds");
    return asked.isEmpty() ? 0 : Math.max(1, Math.min(MOST_ASKED_ROUNDS, asked.get(0).number(0)));
  }

  /** Says whether anything changed. */
  private boolean make(Map<Kind, List<Edit>> edits, Round round) {
    boolean changed = false;
    for (Map.Entry<Kind, List<Edit>> alike : edits.entrySet()) {
      List<Edit> open = Edit.open(alike.getValue());
      editor(alike.getKey()).make(open, round);
      int made = 0;
      for (Edit edit : open) {
        made += edit.fate() == Edit.Fate.MADE ? 1 : 0;
      }
      round.context.count(alike.getKey().statistic, made);
      changed |= made > 0;
    }
    return changed;
  }

  private Editor editor(Kind kind) {
    return Objects.requireNonNull(editors.get(kind));
  }

  /** The kinds that have edits, each by rule, then in the module's order, then by text. */
  private Map<Kind, List<Edit>> derive(Analysis analysis, PassContext context) {
    Map<Kind, List<Edit>> edits = new EnumMap<>(Kind.class);
    List<RuleRows> rules = analysis.session().rowsByRule(RuleFile.RELATIONS);
    if (rules.isEmpty()) {
      context.warn(
          file.name,
          "no rule of this file asks for an edit; their heads are "
              + String.join(", ", RuleFile.RELATIONS));
    }
    for (RuleRows rule : rules) {
      Kind kind = Kind.valueOf(rule.rows().name().toUpperCase(Locale.ROOT));
      for (Row row : inOrder(rule.rows())) {
        Edit edit = new Edit(kind, rule.rule(), row);
        if (kind == Kind.LOOP_HINT
            ? !(edit.subject instanceof Block)
            : !(edit.subject instanceof Instruction)) {
          // An identifier that a rule spells out may have been edited away.
          if (context.round() > 0) {
            continue;
          }
          edit.refuse(
              "the module has no such " + (kind == Kind.LOOP_HINT ? "block" : "instruction"));
        }
        edits.putIfAbsent(kind, new ArrayList<>());
        Objects.requireNonNull(edits.get(kind)).add(edit);
      }
    }
    return edits;
  }

  /**
   * A table orders its first column as the module does, but terms by numbers that vary from run to
   * run.
   */
  private static List<Row> inOrder(List<Row> table) {
    List<Row> rows = new ArrayList<>(table);
    for (int from = 0, to = 1; from < rows.size(); to++) {
      if (to == rows.size() || rows.get(to).symbol(0) != rows.get(from).symbol(0)) {
        if (to - from > 1) {
          rows.subList(from, to).sort(Comparator.comparing(Row::toString));
        }
        from = to;
      }
    }
    return rows;
  }

  @Override
  public void close() {
    replacements.close();
  }
}
