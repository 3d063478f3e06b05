package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.lower.Terms;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;

/** The program and database that are being explained. */
final class Subject {
  final Database database;
  final Spelling spelling;
  private final Map<String, Relation> relations = new HashMap<>();
  private final Map<String, List<Rule>> rules = new HashMap<>();
  private final Map<String, RowSource> sources = new HashMap<>();

  /** The private relations that are shown all the same; null if all are. */
  private final @Nullable Set<String> shown;

  Subject(
      Program program,
      Function<String, Declaration> declarations,
      List<? extends RowSource> rowSources,
      Database database,
      @Nullable Set<String> shown) {
    this.shown = shown;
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

  /** Whether the relation is the library's own business, and so is to be folded away. */
  boolean hides(String relation) {
    boolean isOwn = !relation.startsWith(Names.LIBRARY) && relation.indexOf(Variables.MARK) < 0;
    return shown != null && !isOwn && !shown.contains(relation) && spelling.isPrivate(relation);
  }

  /** Whether a condition speaks of a hidden relation, or of what the library has from one. */
  boolean hides(Literal condition, Rule rule) {
    Map<String, Boolean> read = new HashMap<>();
    Terms.addRelations(List.of(condition), false, read);
    if (read.keySet().stream().anyMatch(this::hides)) {
      return true;
    }
    Set<String> onlyHidden = new HashSet<>();
    Set<String> seen = new HashSet<>();
    Terms.addVariables(rule.head().terms(), seen);
    for (Literal literal : rule.body()) {
      if (literal instanceof Literal.Atom atom) {
        Terms.addVariables(atom.terms(), hides(atom.relation()) ? onlyHidden : seen);
      }
    }
    onlyHidden.removeAll(seen);
    return !Collections.disjoint(onlyHidden, Terms.variables(List.of(condition)));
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
