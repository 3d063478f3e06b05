package org.philog.transforms.choice;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Decisions as rows of text: each candidate, its numbers, the verdict and the rule behind it. */
public final class DecisionTable {
  private static final Map<String, Class<?>> KIND_OF_PASS =
      Map.of("specialize", CloneCandidate.class, "lsr", LoopCandidate.class);

  private final List<String> fields = new ArrayList<>();

  /** With the columns of these passes' candidates. A row leaves those of other passes empty. */
  public DecisionTable(List<String> passes) {
    for (String pass : passes) {
      Class<?> kind = KIND_OF_PASS.get(pass);
      for (RecordComponent field :
          kind == null ? new RecordComponent[0] : kind.getRecordComponents()) {
        if (!fields.contains(field.getName())) {
          fields.add(field.getName());
        }
      }
    }
  }

  /** Whether a pass puts choices to a policy. */
  public static boolean hasChoices(String pass) {
    return KIND_OF_PASS.containsKey(pass);
  }

  public List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("pass", "round"));
    columns.addAll(fields);
    columns.addAll(List.of("verdict", "rule", "priority", "outcome"));
    return columns;
  }

  public List<String> row(Decision decision) {
    Candidate candidate = decision.candidate();
    Map<String, String> values = new HashMap<>();
    for (RecordComponent field : candidate.getClass().getRecordComponents()) {
      try {
        values.put(field.getName(), text(field.getAccessor().invoke(candidate)));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot read " + field, e);
      }
    }
    List<String> row = new ArrayList<>(List.of(candidate.pass(), text(decision.round())));
    for (String field : fields) {
      row.add(values.getOrDefault(field, ""));
    }
    Verdict verdict = decision.verdict();
    row.add(verdict.accepted() ? "accepted" : verdict.rule().isEmpty() ? "none" : "rejected");
    row.addAll(List.of(verdict.rule(), text(verdict.priority()), decision.outcome()));
    return row;
  }

  private static String text(Object value) {
    if (value instanceof List<?> items) {
      StringJoiner joined = new StringJoiner("; ");
      items.forEach(item -> joined.add(text(item)));
      return joined.toString();
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return new BigDecimal(number).round(new MathContext(6)).stripTrailingZeros().toPlainString();
    }
    return value.toString();
  }
}
