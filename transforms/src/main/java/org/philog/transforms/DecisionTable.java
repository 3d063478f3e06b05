package org.philog.transforms;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.philog.policy.Choice;
import org.philog.policy.Expansion;
import org.philog.policy.Verdict;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.RuleEdit;

/** Decisions as rows of text: each candidate, its numbers, the verdict and the rule behind it. */
public final class DecisionTable {
  private final List<String> fields = new ArrayList<>();
  private final Map<Class<?>, String> passOfKind = new HashMap<>();

  /** With the columns of these passes' choices. A row leaves those of other passes empty. */
  public DecisionTable(List<String> passes) {
    for (String pass : passes) {
      Class<?> kind = Passes.isWrittenAsRules(pass) ? RuleEdit.class : kindOf(pass);
      if (kind == null) {
        continue;
      }
      passOfKind.put(kind, pass);
      for (Field field : fieldsOf(kind)) {
        if (!fields.contains(field.getName())) {
          fields.add(field.getName());
        }
      }
    }
  }

  /** Whether a pass puts choices to a policy. */
  public static boolean hasChoices(String pass) {
    return kindOf(pass) != null;
  }

  private static @Nullable Class<?> kindOf(String name) {
    PassDefinition pass = Passes.named(name);
    return pass == null ? null : pass.choice();
  }

  /** Those that a kind inherits come after its identifiers, which it declares first. */
  private static List<Field> fieldsOf(Class<?> kind) {
    List<Field> own = new ArrayList<>();
    for (Field field : kind.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        own.add(field);
      }
    }
    if (kind.getSuperclass() == Expansion.class) {
      int identifiers = 0;
      while (own.get(identifiers).getType() == String.class) {
        identifiers++;
      }
      own.addAll(identifiers, fieldsOf(Expansion.class));
    }
    return own;
  }

  public List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("pass", "round"));
    columns.addAll(fields);
    columns.addAll(List.of("verdict", "rule", "priority", "outcome", "copy"));
    return columns;
  }

  public List<String> row(Decision decision) {
    Choice candidate = decision.candidate();
    Map<String, String> values = new HashMap<>();
    for (Field field : fieldsOf(candidate.getClass())) {
      try {
        values.put(field.getName(), text(field.get(candidate)));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot read " + field, e);
      }
    }
    String pass = requireNonNullElse(decision.pass(), passOfKind.get(candidate.getClass()));
    List<String> row = new ArrayList<>(List.of(pass, text(decision.round())));
    for (String field : fields) {
      row.add(values.getOrDefault(field, ""));
    }
    Verdict verdict = decision.verdict();
    row.add(verdict.accepted() ? "accepted" : verdict.rule().isEmpty() ? "none" : "rejected");
    row.addAll(
        List.of(verdict.rule(), text(verdict.priority()), decision.outcome(), candidate.getCopy()));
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
