package org.philog.analysis.advice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.philog.engine.CompiledProgram;
import org.philog.engine.check.ColumnConstant;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Names;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Suggestions;
import org.philog.engine.syntax.Strings;
import org.philog.ir.FloatType;
import org.philog.ir.Value;

/** Warns of constants that match nothing: in any module, or in the one at hand. */
public final class Warnings {
  private static final int MOST_LISTED = 12;

  /** A search for what was meant may read all of the module, so later warnings go without. */
  private static final int MOST_SEARCHES = 50;

  private final CompiledProgram program;
  private final @Nullable Identifiers module;
  private final Map<String, @Nullable List<String>> keywords = new HashMap<>();

  /** The user's columns to which some rule gives an identifier that the module has. */
  private final Set<String> answered = new HashSet<>();

  private @Nullable Set<String> named;
  private int searches;

  private Warnings(CompiledProgram program, @Nullable Identifiers module) {
    this.program = program;
    this.module = module;
  }

  /** These and the compiler's warnings. Without a module, those that hold for every module. */
  public static List<Diagnostic> of(CompiledProgram program, @Nullable Identifiers module) {
    return program.warnings(
        program.constants().isEmpty() ? List.of() : new Warnings(program, module).find());
  }

  /** The words that a relation's column, or with {@code $} a branch's field, can hold, if known. */
  public static @Nullable List<String> keywords(
      CompiledProgram program, String owner, int index, String column) {
    return owner.startsWith("$")
        ? new Keywords().keywords(owner, column)
        : program.texts(owner, index, new Keywords());
  }

  private List<Diagnostic> find() {
    for (ColumnConstant constant : program.constants()) {
      if (constant.isInHead() && module != null && module.find(constant.text()) != null) {
        answered.add(constant.place());
      }
    }
    // A constant comes once for each alternative of its rule and each instance of its component.
    Map<String, Diagnostic> found = new LinkedHashMap<>();
    Set<String> useful = new HashSet<>();
    for (ColumnConstant constant : program.constants()) {
      Diagnostic warning = judge(constant);
      String key = constant.location() + constant.text();
      if (warning == null) {
        useful.add(key);
      } else {
        found.putIfAbsent(key, warning);
      }
    }
    found.keySet().removeAll(useful);
    return new ArrayList<>(found.values());
  }

  private @Nullable Diagnostic judge(ColumnConstant constant) {
    if (constant.column().type().kind() != Kind.SYMBOL) {
      boolean isBelowOne = constant.text().equals("0") || constant.text().startsWith("-");
      return isBelowOne && Conventions.countsFromOne(constant)
          ? Diagnostic.warning(
              constant.location(),
              constant.place() + " never holds " + constant.text() + ": it counts from 1")
          : null;
    }
    String respelt = Conventions.respelt(constant);
    if (respelt != null) {
      return never(constant, "", respelt);
    }
    Set<Entity> kinds = Entity.in(constant.column().type());
    return kinds.isEmpty() ? keyword(constant) : identifier(constant, kinds);
  }

  private @Nullable Diagnostic keyword(ColumnConstant constant) {
    List<String> known =
        constant.isInHead()
            ? new Keywords().keywords(constant.owner(), constant.column().name())
            : keywords(constant);
    if (known == null || known.contains(constant.text())) {
      return null;
    }
    String meant =
        ++searches > MOST_SEARCHES ? null : Suggestions.nearestKeyword(constant.text(), known);
    List<String> quoted = new ArrayList<>();
    for (String word : meant == null && known.size() <= MOST_LISTED ? known : List.<String>of()) {
      quoted.add(Strings.quote(word));
    }
    return never(constant, quoted.isEmpty() ? "" : ", only " + String.join(", ", quoted), meant);
  }

  private @Nullable List<String> keywords(ColumnConstant constant) {
    String key = constant.owner() + "/" + constant.index();
    if (!keywords.containsKey(key)) {
      keywords.put(
          key, keywords(program, constant.owner(), constant.index(), constant.column().name()));
    }
    return keywords.get(key);
  }

  private @Nullable Diagnostic identifier(ColumnConstant constant, Set<Entity> kinds) {
    String text = constant.text();
    boolean isOwn =
        !constant.owner().startsWith(Names.LIBRARY)
            && !constant.owner().startsWith("$" + Names.LIBRARY);
    if (text.startsWith("@")) {
      return kinds.equals(Set.of(Entity.CONSTANT)) && !isOwn
          ? never(constant, ": a constant has its type", "ptr " + text)
          : absent(constant, kinds, isOwn);
    } else if (isOwn) {
      // A user's column may hold a word such as "none", so only a missing sigil is a sure mistake.
      return module != null && module.find("@" + text) != null
          ? notInModule(constant, "@" + text)
          : null;
    } else if (kinds.contains(Entity.TYPE)) {
      return type(constant);
    } else if (text.matches("(?!metadata )\\w+\\** %[-\\w.$]+")) {
      return never(
          constant,
          ": only a constant has its type",
          nearest(text.substring(text.indexOf('%')), kinds));
    } else if (text.isEmpty()
        || (kinds.contains(Entity.CONSTANT) && text.contains(" "))
        || (kinds.contains(Entity.OUTSIDE)
            && List.of("unknown", "library", "merged").contains(text))) {
      return null;
    } else if (kinds.contains(Entity.CONSTANT)
        && text.matches("-?\\d.*|null|true|false|undef|poison")) {
      return never(constant, ": a constant has its type, as in \"i32 5\" or \"ptr null\"", null);
    }
    boolean isLocal = text.startsWith("%") || text.contains(":%");
    String meant = module != null ? nearest(text, kinds) : null;
    boolean mayBeGlobal = !isLocal && kinds.stream().anyMatch(Entity::isGlobal);
    return never(
        constant,
        mayBeGlobal
            ? ": an identifier starts with @"
            : ": an identifier starts with its function, as in \"@main:%entry\"",
        meant == null && (mayBeGlobal || text.contains(":%")) ? "@" + text : meant);
  }

  private @Nullable Diagnostic absent(ColumnConstant constant, Set<Entity> kinds, boolean isOwn) {
    String text = constant.text();
    Value value = module == null ? null : module.find(text);
    if (value != null) {
      return kinds.contains(Entity.of(value)) || isOwn
          ? null
          : never(
              constant,
              ", which is " + Entity.of(value).noun + "; its type is " + constant.column().type(),
              null);
    }
    // A list of functions, such as a model, serves many modules, and may name a hook to be
    // declared.
    boolean isListed =
        constant.isInHead()
            ? !isOwn || answered.contains(constant.place())
            : !constant.owner().startsWith("$")
                && program.relation(constant.owner()).isExtensible();
    return module == null || isListed || !isAsked(constant)
        ? null
        : notInModule(constant, nearest(text, kinds));
  }

  private @Nullable Diagnostic type(ColumnConstant constant) {
    String text = constant.text();
    if (text.endsWith("*")) {
      // Only LLVM 14 and its like tell pointers apart by what they point to.
      return module == null || module.hasType(text) || !isAsked(constant)
          ? null
          : notInModule(constant, module.hasType("i8*") ? null : "ptr");
    } else if (!text.matches("[%\\w.:]+")
        || text.matches("i\\d+|ptr|void|label|metadata|token|x86_\\w+")
        || Stream.of(FloatType.Format.values())
            .anyMatch(format -> format.name().equalsIgnoreCase(text))) {
      return null;
    }
    String meant =
        Stream.of("%" + text, "%struct." + text, "%class." + text, "%struct." + text.substring(1))
            .filter(name -> module != null && module.hasType(name))
            .findFirst()
            .orElse(null);
    if (!text.startsWith("%")) {
      return never(
          constant, ": a type is written as in LLVM, such as \"i32\" or \"%struct.node\"", meant);
    }
    return module == null || module.hasType(text) || !isAsked(constant)
        ? null
        : notInModule(constant, meant);
  }

  /** What a module lacks matters only to the rules that the goal needs. */
  private boolean isAsked(ColumnConstant constant) {
    named = named == null ? program.named() : named;
    return !program.hasGoal()
        || named.contains(constant.rule())
        || constant.rule().startsWith(Names.LIBRARY);
  }

  private @Nullable String nearest(String text, Set<Entity> kinds) {
    return module == null || ++searches > MOST_SEARCHES ? null : module.nearest(text, kinds);
  }

  private static Diagnostic never(ColumnConstant constant, String reason, @Nullable String meant) {
    return warning(
        constant,
        constant.place() + " never holds " + Strings.quote(constant.text()) + reason,
        meant);
  }

  private static Diagnostic notInModule(ColumnConstant constant, @Nullable String meant) {
    return warning(constant, Strings.quote(constant.text()) + " is not in the module", meant);
  }

  private static Diagnostic warning(ColumnConstant constant, String cause, @Nullable String meant) {
    return Diagnostic.warning(constant.location(), cause)
        .suggesting(meant == null ? null : Strings.quote(meant));
  }
}
