package org.philog.lsp.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.Token.Sort;

/** Tells from its neighbours what each name of a statement is, and which brackets are open. */
final class Roles {
  /** A longer dotted name has more parts than components may nest. */
  private static final int MOST_PARTS = 200;

  private final Statement statement;
  private final List<Word> words;
  private @Nullable Call call;
  private int angles;
  private boolean hasNamed;

  /** Whether the part of a directive is over that lists what it declares. */
  private boolean isPastSubjects;

  private Roles(Statement statement) {
    this.statement = statement;
    this.words = statement.words;
  }

  static void assign(Statement statement) {
    new Roles(statement).assign();
  }

  /** Whether the word here is the dot of a name such as {@code graph.edge}. */
  static boolean joinsNames(List<Word> words, int at) {
    return at > 0
        && at + 1 < words.size()
        && words.get(at).is(".")
        && words.get(at - 1).isName()
        && words.get(at + 1).isName()
        && words.get(at).touchesPrevious()
        && words.get(at + 1).touchesPrevious();
  }

  private void assign() {
    int first = 0;
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      word.statement = statement;
      if (!word.isName()) {
        pass(word, at);
      } else {
        first = joinsNames(words, at - 1) && at - first < 2 * MOST_PARTS ? first : at;
        word.qualifier = first < at ? words.get(at - 2) : null;
        word.role =
            joinsNames(words, at + 1) ? Role.INSTANCE : role(word, text(first - 1), text(at + 1));
        hasNamed = true;
      }
      word.call = call;
    }
  }

  private String text(int at) {
    return at < 0 || at >= words.size() || words.get(at).sort() == Sort.STRING
        ? ""
        : words.get(at).text();
  }

  private void pass(Word word, int at) {
    if (word.is("(") || word.is("[") || word.is("{")) {
      boolean isCall =
          word.is("(")
              && at > 0
              && (words.get(at - 1).isName() || words.get(at - 1).sort() == Sort.KEYWORD);
      call = new Call(word, isCall ? words.get(at - 1) : null, 0, call);
    } else if (call != null && (word.is(")") || word.is("]") || word.is("}"))) {
      call = call.outer();
    } else if (call != null && word.is(",")) {
      call = new Call(call.bracket(), call.callee(), call.argument() + 1, call.outer());
    }
    angles += word.is("<") ? 1 : word.is(">") ? -1 : 0;
    isPastSubjects |= word.is("(") || word.is("=") || word.is(":") || word.is(">");
  }

  private Role role(Word word, String before, String after) {
    return switch (statement.keyword()) {
      case "" -> inRule(before, after);
      case ".decl" ->
          !isPastSubjects
              ? declared(word, Role.RELATION)
              : word.text().equals("debug_delta")
                  ? Role.NONE
                  : isArgument("debug_delta", 0) ? Role.RELATION : field(before);
      case ".type", ".symbol_type", ".number_type" ->
          !hasNamed
              ? declared(word, Role.TYPE)
              : call != null
                  ? field(before)
                  : after.equals("{") ? declared(word, Role.BRANCH) : Role.TYPE;
      case ".functor" ->
          !hasNamed
              ? declared(word, Role.FUNCTOR)
              : call != null && after.equals(":") ? Role.LOCAL : Role.TYPE;
      case ".input", ".output", ".printsize", ".limitsize", ".override" ->
          call == null ? Role.RELATION : Role.NONE;
      case ".comp" ->
          !hasNamed
              ? declared(word, Role.COMPONENT)
              : !isPastSubjects && angles > 0 ? declared(word, Role.ARGUMENT) : component();
      case ".init" -> !hasNamed ? declared(word, Role.INSTANCE) : component();
      case ".lattice" ->
          !hasNamed ? Role.TYPE : after.equals("->") ? Role.NONE : inRule(before, after);
      case "#define" ->
          !hasNamed ? Role.NONE : declared(word, call == null ? Role.MACRO : Role.ARGUMENT);
      case "#if", "#ifdef", "#ifndef", "#elif", "#undef" ->
          hasNamed && !word.text().equals("defined") ? Role.MACRO : Role.NONE;
      default -> Role.NONE;
    };
  }

  private Role inRule(String before, String after) {
    if (before.equals("$")) {
      return Role.BRANCH;
    } else if (before.equals("@")) {
      return Role.FUNCTOR;
    }
    return after.equals("(") ? Role.RELATION : isArgument("as", 1) ? Role.TYPE : Role.LOCAL;
  }

  private static Role field(String before) {
    return before.equals(":") ? Role.TYPE : Role.LOCAL;
  }

  private Role component() {
    return angles > 0 ? Role.ARGUMENT : Role.COMPONENT;
  }

  private boolean isArgument(String callee, int argument) {
    return call != null
        && call.callee() != null
        && call.callee().is(callee)
        && call.argument() == argument;
  }

  private static Role declared(Word word, Role role) {
    word.declares = true;
    return role;
  }
}
