package org.philog.engine.lower;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;

/**
 * A lowered clause that may still use views, and whose variables may lack values.
 *
 * @param dominating the second atom of a subsumption
 * @param places where the user wrote each variable
 */
record Draft(
    Literal.Atom head,
    Literal.@Nullable Atom dominating,
    List<Literal> body,
    Location location,
    Map<String, Location> places) {

  Draft with(List<Literal> otherBody) {
    return new Draft(head, dominating, otherBody, location, places);
  }
}
