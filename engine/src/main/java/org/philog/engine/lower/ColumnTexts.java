package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Term;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;

/**
 * Finds all the texts that a column can ever hold, by following rules back to constants and to
 * columns whose keywords are stated. A variable is followed through one of the places that bind it,
 * so the answer may have too many texts, but never too few.
 */
public final class ColumnTexts {
  /** What is known of columns without their rules. */
  public interface Stated {
    /** Null unless the column holds only these. */
    @Nullable List<String> keywords(String owner, String column);
  }

  private record Place(String relation, int column) {}

  private final Lowerer lowerer;
  private final Stated stated;
  private final Set<String> inputs;
  private final Set<String> texts = new LinkedHashSet<>();
  private final Set<String> reached = new HashSet<>();
  private final List<Place> work = new ArrayList<>();

  private ColumnTexts(Lowerer lowerer, Stated stated, Set<String> inputs) {
    this.lowerer = lowerer;
    this.stated = stated;
    this.inputs = inputs;
  }

  /**
   * Null if any text may come: from {@code inputs}, Java, a functor, or a user's table of facts.
   */
  public static @Nullable List<String> of(
      String relation, int column, Lowerer lowerer, Stated stated, Set<String> inputs) {
    ColumnTexts finder = new ColumnTexts(lowerer, stated, inputs);
    finder.reach(relation, column);
    for (int next = 0; next < finder.work.size(); next++) {
      if (!finder.follow(finder.work.get(next))) {
        return null;
      }
    }
    return finder.texts.isEmpty() ? null : List.copyOf(finder.texts);
  }

  private void reach(String relation, int column) {
    if (reached.add(relation + "/" + column)) {
      work.add(new Place(relation, column));
    }
  }

  private boolean follow(Place place) {
    Declaration declaration = lowerer.declaration(place.relation);
    List<String> keywords =
        stated.keywords(place.relation, declaration.columns().get(place.column).name());
    if (keywords != null) {
      texts.addAll(keywords);
      return true;
    }
    if (declaration.isProvided() || inputs.contains(place.relation)) {
      return false;
    }
    Relation relation = lowerer.definition(place.relation).relation();
    List<Draft> drafts = lowerer.written(place.relation);
    if (drafts.isEmpty() || relation.equivalence() || !relation.latticeColumns().isEmpty()) {
      return false;
    }
    for (Draft draft : drafts) {
      boolean isData = draft.body().isEmpty() && !place.relation.startsWith(Names.LIBRARY);
      if (isData
          || (draft.dominating() == null
              && !follow(draft.head().terms().get(place.column), draft.body()))) {
        return false;
      }
    }
    return true;
  }

  private boolean follow(Term term, List<Literal> body) {
    if (term instanceof Term.Text text) {
      texts.add(text.text());
      return true;
    }
    for (Literal literal : body) {
      if (literal instanceof Literal.Comparison test
          && test.comparator() == Comparator.EQUAL
          && isSame(test.left(), term)
          && test.right() instanceof Term.Text) {
        return follow(test.right(), body);
      }
    }
    for (Literal literal : body) {
      for (int at = 0; literal instanceof Literal.Atom atom && at < atom.terms().size(); at++) {
        if (isSame(atom.terms().get(at), term)) {
          reach(atom.relation(), at);
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isSame(Term first, Term second) {
    return first instanceof Term.Variable one
        && second instanceof Term.Variable other
        && one.name().equals(other.name());
  }
}
