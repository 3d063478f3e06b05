package org.philog.engine.demand;

import java.util.Set;
import org.philog.engine.check.Variables;

/**
 * What a program says about magic sets.
 *
 * @param asked the relations to derive in part wherever a use binds a column; {@code *} is all
 * @param excluded the relations to derive whole; {@code *} is all
 */
public record DemandSettings(Set<String> asked, Set<String> excluded) {
  boolean isAsked(String relation) {
    return names(asked, relation);
  }

  boolean isExcluded(String relation) {
    return names(excluded, relation);
  }

  private static boolean names(Set<String> names, String relation) {
    // A helper, such as one for an aggregate, goes with the relation that it is named after.
    int mark = relation.indexOf(Variables.MARK);
    return names.contains("*") || names.contains(mark < 0 ? relation : relation.substring(0, mark));
  }
}
