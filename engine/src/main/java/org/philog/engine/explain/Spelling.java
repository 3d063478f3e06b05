package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.io.ValueText;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Spells facts and conditions as a rule would, with values in the place of bound variables. */
final class Spelling {
  private final Function<String, Declaration> declarations;
  private final Values values;

  Spelling(Function<String, Declaration> declarations, Values values) {
    this.declarations = declarations;
    this.values = values;
  }

  String name(String relation) {
    Declaration declaration = declarations.apply(relation);
    return declaration.isPrivate() ? relation : declaration.shortName();
  }

  boolean isPrivate(String relation) {
    return declarations.apply(relation).isPrivate();
  }

  private Type type(String relation, int column) {
    return declarations.apply(relation).columns().get(column).type();
  }

  String pattern(Pattern pattern) {
    List<String> columns = new ArrayList<>();
    for (int column = 0; column < pattern.values().length; column++) {
      columns.add(
          pattern.known().get(column)
              ? value(type(pattern.relation(), column), pattern.values()[column])
              : "_");
    }
    return name(pattern.relation()) + "(" + String.join(", ", columns) + ")";
  }

  /** A row as {@code column = value, ...}. */
  String answer(Pattern row) {
    List<String> columns = new ArrayList<>();
    for (int column = 0; column < row.values().length; column++) {
      columns.add(
          declarations.apply(row.relation()).columns().get(column).name()
              + " = "
              + value(type(row.relation(), column), row.values()[column]));
    }
    return String.join(", ", columns);
  }

  List<Long> symbols(Pattern pattern) {
    List<Long> symbols = new ArrayList<>();
    for (int column = 0; column < pattern.values().length; column++) {
      if (pattern.known().get(column) && type(pattern.relation(), column).kind() == Kind.SYMBOL) {
        symbols.add(pattern.values()[column]);
      }
    }
    return symbols;
  }

  private String value(Type type, long value) {
    String text = ValueText.render(type, value, values);
    return type.kind() == Kind.SYMBOL ? quoted(text) : text;
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\t", "\\t")
        + '"';
  }

  String literal(Literal literal, Rule rule, Match.Binding binding) {
    return new InRule(rule, binding).literal(literal);
  }

  /** Variables have no types here, so each takes that of a column in which the rule uses it. */
  private final class InRule {
    private final Rule rule;
    private final Match.Binding binding;

    InRule(Rule rule, Match.Binding binding) {
      this.rule = rule;
      this.binding = binding;
    }

    String literal(Literal literal) {
      if (literal instanceof Literal.Atom atom) {
        List<String> columns = new ArrayList<>();
        for (int column = 0; column < atom.terms().size(); column++) {
          columns.add(term(atom.terms().get(column), type(atom.relation(), column)));
        }
        return name(atom.relation()) + "(" + String.join(", ", columns) + ")";
      } else if (literal instanceof Literal.Negation negation) {
        return "!" + literal(negation.atom());
      } else if (literal instanceof Literal.Comparison comparison) {
        return comparison(comparison);
      } else if (literal instanceof Literal.Range range) {
        Type type = Type.primitive(range.kind());
        return term(range.result(), type)
            + " = range("
            + term(range.from(), type)
            + ", "
            + term(range.to(), type)
            + (range.step() == null ? "" : ", " + term(range.step(), type))
            + ")";
      }
      return aggregate((Literal.Aggregate) literal);
    }

    private String comparison(Literal.Comparison comparison) {
      Type type = typeOf(comparison.left());
      type = type == null ? typeOf(comparison.right()) : type;
      type =
          comparison.comparator().readsText()
              ? Type.SYMBOL
              : comparison.comparator().name().startsWith("FLOAT") ? Type.FLOAT : type;
      return applied(
          comparison.comparator().spelling(),
          List.of(term(comparison.left(), type), term(comparison.right(), type)));
    }

    private String aggregate(Literal.Aggregate aggregate) {
      String fold =
          aggregate.fold() instanceof Fold.External external
              ? "@" + external.name()
              : aggregate.fold().toString();
      boolean real = fold.startsWith("FLOAT") || aggregate.fold() == Fold.Builtin.MEAN;
      Type type = real ? Type.FLOAT : fold.startsWith("SYMBOL") ? Type.SYMBOL : null;
      String word =
          aggregate.fold() instanceof Fold.External
              ? fold
              : fold.substring(fold.indexOf('_') + 1).toLowerCase(Locale.ROOT);
      List<String> body = new ArrayList<>();
      for (Literal inner : aggregate.body()) {
        body.add(literal(inner));
      }
      String target =
          aggregate.fold() == Fold.Builtin.COUNT ? "" : " " + term(aggregate.target(), type);
      return term(aggregate.result(), type)
          + " = "
          + word
          + target
          + " : { "
          + String.join(", ", body)
          + " }";
    }

    private String term(Term term, @Nullable Type expected) {
      Type own = expected == null ? typeOf(term) : expected;
      Type type = own == null ? Type.NUMBER : own;
      if (term instanceof Term.Variable variable) {
        Long value = binding.values().get(variable.name());
        return value == null ? written(variable.name()) : value(type, value);
      } else if (term instanceof Term.Constant constant) {
        return constant.spelling() == null ? Long.toString(constant.bits()) : constant.spelling();
      } else if (term instanceof Term.Text text) {
        return quoted(text.text());
      } else if (term instanceof Term.Pack pack) {
        List<String> fields = new ArrayList<>();
        for (Term field : pack.fields()) {
          fields.add(
              term(
                  field,
                  type.fields().size() == pack.fields().size()
                      ? type.fields().get(fields.size()).type()
                      : null));
        }
        return "[" + String.join(", ", fields) + "]";
      } else if (term instanceof Term.Operation operation) {
        return operation(operation);
      } else if (term instanceof Term.Call call) {
        List<String> arguments = new ArrayList<>();
        for (Term argument : call.arguments()) {
          arguments.add(term(argument, null));
        }
        return applied("@" + call.name(), arguments);
      }
      return "_";
    }

    private String operation(Term.Operation operation) {
      List<String> operands = new ArrayList<>();
      for (Term operand : operation.operands()) {
        String text =
            term(operand, typeOfForm(operation.operator().signature().charAt(operands.size())));
        operands.add(
            operand instanceof Term.Operation inner
                    && isInfix(inner.operator().spelling(), inner.operands().size())
                ? "(" + text + ")"
                : text);
      }
      return applied(operation.operator().spelling(), operands);
    }

    private @Nullable Type typeOf(Term term) {
      if (term instanceof Term.Operation operation) {
        String signature = operation.operator().signature();
        return typeOfForm(signature.charAt(signature.length() - 1));
      }
      if (!(term instanceof Term.Variable variable)) {
        return term instanceof Term.Text ? Type.SYMBOL : null;
      }
      List<Literal> literals = new ArrayList<>(rule.body());
      literals.add(rule.head());
      literals.add(
          new Literal.Atom(rule.head().relation(), Pattern.inputs(rule.head().terms().size())));
      for (Literal literal : literals) {
        for (int column = 0;
            literal instanceof Literal.Atom atom && column < atom.terms().size();
            column++) {
          if (atom.terms().get(column) instanceof Term.Variable other
              && other.name().equals(variable.name())) {
            return type(atom.relation(), column);
          }
        }
      }
      return null;
    }
  }

  private static @Nullable Type typeOfForm(char form) {
    return form == 't' ? Type.SYMBOL : form == 'f' ? Type.FLOAT : null;
  }

  private static boolean isInfix(String spelling, int operands) {
    return operands == 2
        && !Character.isLetter(spelling.charAt(spelling.length() - 1))
        && spelling.charAt(0) != '@';
  }

  private static String applied(String spelling, List<String> operands) {
    return isInfix(spelling, operands.size())
        ? operands.get(0) + " " + spelling + " " + operands.get(1)
        : spelling + "(" + String.join(", ", operands) + ")";
  }

  /** A variable's name, less what lowering added to keep it apart. */
  private static String written(String name) {
    int end = 0;
    while (end < name.length()
        && (Character.isLetterOrDigit(name.charAt(end)) || name.charAt(end) == '_')) {
      end++;
    }
    return end == 0 ? "_" : name.substring(0, end);
  }
}
