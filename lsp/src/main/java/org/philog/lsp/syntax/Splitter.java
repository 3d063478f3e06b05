package org.philog.lsp.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.Token.Sort;

/** Divides words into statements. One that is unfinished ends where the next plainly starts. */
final class Splitter {
  private static final int DEEPEST = 500;

  /** After these, a name goes on with a directive; after anything else it starts a rule. */
  private static final Set<String> CONNECTIVES =
      Set.of(",", "=", "|", "<:", ":", ".", "<", "choice-domain");

  private final List<Word> words;
  private int at;

  private Splitter(List<Word> words) {
    this.words = words;
  }

  /** The statements at the top of a file, in their order. */
  static List<Statement> split(List<Word> all) {
    List<Statement> statements = new ArrayList<>();
    List<Word> text = new ArrayList<>();
    for (int from = 0; from < all.size(); ) {
      int to = from + 1;
      if (all.get(from).startsLine() && all.get(from).is("#")) {
        while (to < all.size() && !all.get(to).startsLine()) {
          to++;
        }
        statements.add(preprocessorLine(all.subList(from, to)));
      } else {
        text.add(all.get(from));
      }
      from = to;
    }
    statements.addAll(new Splitter(text).statements(null, 0));
    statements.sort(Comparator.comparingInt(Statement::start));
    return statements;
  }

  private static Statement preprocessorLine(List<Word> line) {
    Statement statement = new Statement(line.size() > 1 ? "#" + line.get(1).text() : "#", null);
    int body = line.size();
    if (statement.keyword().equals("#define") && line.size() > 3) {
      body = 3;
      if (line.get(3).is("(") && line.get(3).touchesPrevious()) {
        do {
          body++;
        } while (body < line.size() && !line.get(body - 1).is(")"));
      }
    }
    statement.words.addAll(line.subList(0, body));
    Roles.assign(statement);
    statement.children.addAll(
        new Splitter(line.subList(body, line.size())).statements(statement, 0));
    statement.end = line.get(line.size() - 1).end();
    return statement;
  }

  /** {@code depth} counts the components around. */
  private List<Statement> statements(@Nullable Statement parent, int depth) {
    List<Statement> statements = new ArrayList<>();
    while (at < words.size() && !(depth > 0 && words.get(at).is("}"))) {
      Word first = words.get(at);
      boolean isMark =
          (first.is("@") || first.is("@!")) && at + 1 < words.size() && words.get(at + 1).is("[");
      Statement statement =
          new Statement(isMark ? "@" : first.sort() == Sort.DIRECTIVE ? first.text() : "", parent);
      read(statement);
      Roles.assign(statement);
      if (statement.keyword().equals(".comp") && words.get(at - 1).is("{") && depth < DEEPEST) {
        statement.open();
        statement.children.addAll(statements(statement, depth + 1));
        if (at < words.size()) {
          words.get(at++).statement = statement;
        }
      }
      statement.end = words.get(at - 1).end();
      statements.add(statement);
    }
    return statements;
  }

  private void read(Statement statement) {
    int open = 0;
    int braces = 0;
    do {
      Word word = words.get(at++);
      statement.words.add(word);
      open += word.is("(") || word.is("[") ? 1 : word.is(")") || word.is("]") ? -1 : 0;
      braces += word.is("{") ? 1 : word.is("}") ? -1 : 0;
      if (ends(statement, word, open)) {
        return;
      }
    } while (at < words.size() && !startsAnother(statement, open + braces, braces));
  }

  private boolean ends(Statement statement, Word last, int open) {
    return switch (statement.keyword()) {
      case "" -> last.is(".") && !Roles.joinsNames(words, at - 1);
      case "@" -> last.is("]") && open <= 0;
      case ".comp" -> last.is("{");
      default -> false;
    };
  }

  private boolean startsAnother(Statement statement, int open, int braces) {
    Word next = words.get(at);
    Word previous = words.get(at - 1);
    if (next.sort() == Sort.DIRECTIVE || (next.is("}") && braces <= 0)) {
      return true;
    }
    boolean isFlush = next.startsLine() && next.column() <= statement.words.get(0).column();
    boolean isCall = at + 1 < words.size() && words.get(at + 1).is("(");
    if (statement.isRule()) {
      return next.isName()
          && isFlush
          && (open > 0
              ? isCall
                  && braces <= 0
                  && !previous.is(",")
                  && !previous.is(";")
                  && !isGroup(previous)
              : previous.is(")"));
    } else if (open > 0) {
      return next.isName() && isFlush && isCall;
    }
    boolean goesOn = previous.sort() == Sort.DIRECTIVE || CONNECTIVES.contains(previous.text());
    return (next.isName() || next.is("@") || next.is("."))
        && (next.is(".")
            ? next.startsLine()
            : !goesOn || (isFlush && isCall && !statement.keyword().equals(".decl")));
  }

  /** Whether a parenthesis groups conditions, rather than start an atom's arguments. */
  private boolean isGroup(Word previous) {
    return previous.is("(") && (at < 2 || !words.get(at - 2).isName());
  }
}
