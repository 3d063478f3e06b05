package org.philog.engine.demand;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;

/** The check after a transform refuses each kind of broken program. */
class ProgramCheckTest {
  private static final Location HERE = new Location("t.dl", 1, 1);
  private static final List<Term> X = List.of(new Term.Variable("x"));
  private static final Literal.Atom A = new Literal.Atom("a", X);
  private static final Literal.Atom B = new Literal.Atom("b", X);

  private static void check(Literal... body) {
    ProgramCheck.check(
        new Program(
            List.of(
                Relation.plain("a", List.of(Kind.NUMBER), HERE),
                Relation.plain("b", List.of(Kind.NUMBER), HERE)),
            List.of(new Rule(A, List.of(body), HERE)),
            List.of()),
        List.of(),
        "a test");
  }

  @Test
  void namesTheTransformAndTheFault() {
    check(A, new Literal.Negation(B));
    assertThatThrownBy(() -> check(new Literal.Negation(B)))
        .hasMessage("after a test, a has an ungrounded rule");
    assertThatThrownBy(() -> check(B, new Literal.Negation(A)))
        .hasMessageContaining("a is in a cycle");
    assertThatThrownBy(() -> check(new Literal.Atom("c", X)))
        .hasMessageContaining("c is not declared");
    assertThatThrownBy(() -> check(A, new Literal.Atom("b", List.of())))
        .hasMessageContaining("b is not declared as it is used");
  }
}
