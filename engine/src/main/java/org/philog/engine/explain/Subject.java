package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.schema.Declaration;

/** The program and database that are being explained. */
final class Subject {
  final Database database;
  final Spelling spelling;
  private final Map<String, Relation> relations = new HashMap<>();
  private final Map<String, List<Rule>> rules = new HashMap<>();
  private final Map<String, RowSource> sources = new HashMap<>();

  Subject(
      Program program,
      Function<String, Declaration> declarations,
      List<? extends RowSource> rowSources,
      Database database) {
    this.database = database;
    this.spelling = new Spelling(declarations, database.values());
    for (Relation relation : program.relations()) {
      relations.put(relation.name(), relation);
      rules.put(relation.name(), new ArrayList<>());
    }
    for (Rule rule : program.rules()) {
      rules(rule.head().relation()).add(rule);
    }
    for (RowSource source : rowSources) {
      for (String relation : source.gives()) {
        sources.put(relation, source);
      }
    }
  }

  Relation relation(String name) {
    return Objects.requireNonNull(relations.get(name), name);
  }

  List<Rule> rules(String relation) {
    return Objects.requireNonNull(rules.get(relation), relation);
  }

  @Nullable RowSource source(String relation) {
    return sources.get(relation);
  }

  /** Equalities between the known columns of a pattern and a rule's head. */
  static List<Literal> unification(Rule rule, BitSet known) {
    List<Literal> equalities = new ArrayList<>();
    for (int column = known.nextSetBit(0); column >= 0; column = known.nextSetBit(column + 1)) {
      equalities.add(
          new Literal.Comparison(
              Comparator.EQUAL, Pattern.input(column), rule.head().terms().get(column)));
    }
    return equalities;
  }

  /** False if a literal value in the head rules the pattern out, which needs no plan to see. */
  boolean mayGive(Rule rule, Pattern pattern) {
    for (int column = pattern.known().nextSetBit(0);
        column >= 0;
        column = pattern.known().nextSetBit(column + 1)) {
      Long value = literalValue(rule.head().terms().get(column));
      if (value != null && value != pattern.values()[column]) {
        return false;
      }
    }
    return true;
  }

  /** The value of a constant or text, and null for any other term. */
  @Nullable Long literalValue(Term term) {
    if (term instanceof Term.Text text) {
      return database.values().symbols().intern(text.text());
    }
    return term instanceof Term.Constant constant ? Long.valueOf(constant.bits()) : null;
  }
}
