package org.philog.engine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.engine.check.DeclaredRelation;
import org.philog.engine.check.Namespace;
import org.philog.engine.check.Scoped;
import org.philog.engine.core.Location;
import org.philog.engine.io.Transfer;
import org.philog.engine.lower.Lowerer;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Statement;

/**
 * Checks a program's {@code .input}, {@code .output}, {@code .printsize} and {@code .limitsize}.
 */
final class Directives {
  private Directives() {}

  /** The transfers that they ask for. Size limits go to the lowerer. */
  static List<Transfer> resolve(Namespace namespace, Lowerer lowerer) {
    Diagnostics diagnostics = namespace.diagnostics();
    List<Transfer> transfers = new ArrayList<>();
    Set<String> sized = new HashSet<>();
    Set<String> filled = new HashSet<>();
    for (Scoped<Statement.Directive> scoped : namespace.directives()) {
      Statement.Directive directive = scoped.statement();
      Location location = directive.location();
      String action = directive.action();
      DeclaredRelation relation = scoped.scope().relation(directive.relation(), location);
      if (relation == null) {
        continue;
      }
      boolean foreign = namespace.isForeign(relation);
      if (action.endsWith("size") && !sized.add(action + relation.name())) {
        diagnostics.error(location, directive.relation() + " already has a ." + action);
      } else if (action.equals("limitsize")) {
        limit(directive, relation.name(), foreign, lowerer, diagnostics);
      } else if (!foreign && relation.has("inline") && !relation.has("no_inline")) {
        diagnostics.error(
            location,
            "an inline relation such as " + directive.relation() + " cannot be read or written");
      } else if (action.equals("input") && relation.declaration().isView()) {
        diagnostics.error(location, "a view such as " + directive.relation() + " cannot be read");
      } else if (!foreign
          || !action.equals("input")
          || namespace.mayExtend(relation, directive.relation(), location)) {
        Transfer transfer =
            new Transfer(action, relation.declaration(), directive.options(), location);
        transfer.check(diagnostics);
        transfers.add(transfer);
        filled.add(transfer.isInput() ? relation.name() : "");
      }
    }
    warnOfEmpty(namespace, filled);
    return transfers;
  }

  private static void limit(
      Statement.Directive directive,
      String relation,
      boolean foreign,
      Lowerer lowerer,
      Diagnostics diagnostics) {
    if (foreign) {
      diagnostics.error(directive.location(), "the size of a library relation cannot be limited");
    }
    try {
      lowerer.limitSize(relation, Long.parseLong(directive.options().getOrDefault("n", "")));
    } catch (NumberFormatException e) {
      diagnostics.error(directive.location(), ".limitsize needs a number of rows, as in (n=1000)");
    }
  }

  private static void warnOfEmpty(Namespace namespace, Set<String> filled) {
    List<String> quiet =
        List.of(namespace.pragmas().getOrDefault("suppress-warnings", "").split(","));
    if (quiet.contains("*")) {
      return;
    }
    for (DeclaredRelation relation : namespace.relations()) {
      if (relation.clauses().isEmpty()
          && !filled.contains(relation.name())
          && !quiet.contains(relation.name())
          && !relation.declaration().isProvided()
          && !relation.scope().libraryText()) {
        namespace
            .diagnostics()
            .warning(
                relation.syntax().location(), relation.name() + " has no rules, facts or .input");
      }
    }
  }
}
