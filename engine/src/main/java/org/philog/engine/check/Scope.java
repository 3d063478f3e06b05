package org.philog.engine.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Names;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Suggestions;

/**
 * Where a statement stands: at the top, or in an instance of a component.
 *
 * @param prefix what goes before the names declared here
 * @param arguments the names that this component's own parameters stand for
 * @param libraryText whether the statement is the library's, which no user's name can shadow
 */
public record Scope(
    Namespace namespace,
    String prefix,
    @Nullable Scope parent,
    Map<String, String> arguments,
    boolean libraryText) {

  /** The full name of the innermost declaration, or else of the library's; null if none. */
  public @Nullable String resolve(Category category, String written) {
    boolean parameter =
        (category == Category.TYPE || category == Category.BRANCH)
            && arguments.containsKey(written);
    String name = parameter ? argument(written) : written;
    for (Scope scope = this; scope != null; scope = scope.parent) {
      boolean visible =
          scope.libraryText || !libraryText || parameter || scope.prefix.equals(prefix);
      if (visible && namespace.declares(category, scope.prefix + name)) {
        return scope.prefix + name;
      }
    }
    String full = Names.LIBRARY + Names.shortName(name);
    if (!namespace.declares(category, full)) {
      return null;
    }
    boolean hidden =
        category == Category.RELATION
            && !libraryText
            && namespace.relation(full).declaration().isPrivate();
    return hidden && !full.equals(name) ? null : full;
  }

  String argument(String name) {
    return arguments.getOrDefault(name, name);
  }

  /** What a parameter of an instance around this one stands for; null if there is none. */
  @Nullable String outerArgument(String name) {
    for (Scope scope = parent; scope != null; scope = scope.parent) {
      if (scope.arguments.containsKey(name)) {
        return scope.arguments.get(name);
      }
    }
    return null;
  }

  /** The relation that a name means here. If there is none, that is reported. */
  public @Nullable DeclaredRelation relation(String name, Location use) {
    String full = resolve(Category.RELATION, name);
    if (full == null) {
      namespace.diagnostics().add(unknown(Category.RELATION, name, use));
      return null;
    }
    return namespace.relation(full);
  }

  /** Says that a name is unknown, and which one may have been meant. */
  public Diagnostic unknown(Category category, String name, Location use) {
    String full = Names.LIBRARY + name;
    if (category == Category.RELATION && namespace.declares(category, full)) {
      return Diagnostic.error(
              use,
              name + " is private to the library, and may change; to use it anyway, write " + full)
          .fixedBy(full);
    }
    List<String> known = new ArrayList<>();
    if (category == Category.TYPE) {
      known.addAll(List.of("number", "unsigned", "float", "symbol"));
    }
    for (String declared :
        namespace.diagnostics().hasMany() ? List.<String>of() : namespace.names(category)) {
      if (name.startsWith(Names.LIBRARY)) {
        known.add(declared);
      } else {
        known.add(
            Names.shortName(
                declared.startsWith(prefix) ? declared.substring(prefix.length()) : declared));
      }
    }
    return Diagnostic.error(use, "unknown " + category.name().toLowerCase(Locale.ROOT) + " " + name)
        .suggesting(Suggestions.nearest(name, known));
  }
}
