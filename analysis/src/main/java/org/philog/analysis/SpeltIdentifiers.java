package org.philog.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.CompiledProgram;
import org.philog.engine.check.ColumnConstant;
import org.philog.ir.Value;

/** Internal. The identifiers that a user's rules and their inputs spell out. */
public final class SpeltIdentifiers {
  private SpeltIdentifiers() {}

  /**
   * Whether one names a value by its number or place, as {@code @f:%3} and {@code @f:%entry#1} do.
   * After an edit it may name another. Only inputs that have been read count.
   */
  public static boolean mayShift(Session session) {
    CompiledProgram program = session.rules().program();
    for (ColumnConstant constant : program.constants()) {
      if (constant.text().startsWith("@") && isUnnamed(session.valueOf(constant.text()))) {
        return true;
      }
    }
    for (String input : session.rules().inputs(program).gives()) {
      if (session.database().isComplete(input) && hasUnnamed(session.relation(input))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasUnnamed(Table table) {
    for (int column = 0; column < table.arity(); column++) {
      for (Row row : table.isSymbol(column) ? table : List.<Row>of()) {
        if (isUnnamed(row.valueOrNull(column))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isUnnamed(@Nullable Value value) {
    return value != null && value.enclosingFunction() != null && !value.hasName();
  }
}
