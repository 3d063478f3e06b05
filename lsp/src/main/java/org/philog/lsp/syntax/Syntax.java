package org.philog.lsp.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.Lexer;
import org.philog.engine.syntax.Token;
import org.philog.lsp.text.Text;

/** The words and statements of one text. */
public final class Syntax {
  private final Text text;
  private final List<Word> words = new ArrayList<>();
  private final List<Statement> statements;

  public Syntax(Text text) {
    this.text = text;
    for (Token token : Lexer.read("", text.content().getBytes(UTF_8))) {
      if (token.sort() != Token.Sort.END) {
        int start = text.offset(token.location());
        words.add(new Word(token, start, end(token, start)));
      }
    }
    statements = Splitter.split(words);
  }

  private int end(Token token, int start) {
    String content = text.content();
    if (content.startsWith("\"", start)) {
      int at = start + 1;
      while (at < content.length() && "\"\r\n".indexOf(content.charAt(at)) < 0) {
        at += content.charAt(at) == '\\' ? 2 : 1;
      }
      return Math.min(content.length(), content.startsWith("\"", at) ? at + 1 : at);
    }
    return Math.min(
        content.length(), start + (token.sort() == Token.Sort.FAULT ? 1 : token.text().length()));
  }

  public List<Word> words() {
    return words;
  }

  /** Those at the top of the file. */
  public List<Statement> statements() {
    return statements;
  }

  /** The last word that starts before this offset. */
  public @Nullable Word before(int offset) {
    int from = 0;
    for (int to = words.size(); from < to; ) {
      int middle = (from + to) >>> 1;
      if (words.get(middle).start() < offset) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from == 0 ? null : words.get(from - 1);
  }

  /** The word under a cursor, which may also stand just after a name. */
  public @Nullable Word at(int offset) {
    Word under = before(offset + 1);
    Word left = before(offset);
    if (left != null && left.isName() && left.end() == offset) {
      return left;
    }
    return under != null && offset <= under.end() ? under : null;
  }

  /** The space and comments between the last word and this offset. */
  private String gapBefore(int offset) {
    Word last = before(offset);
    return text.content().substring(last == null ? 0 : Math.min(last.end(), offset), offset);
  }

  /** The comment just above a statement and its marks, without the signs that make it one. */
  public String commentAbove(Statement statement) {
    int start = statement.start();
    for (Word last = before(start);
        last != null && last.statement().keyword().equals("@");
        last = before(start)) {
      start = last.statement().start();
    }
    // The rest of the line above belongs to what stands on it.
    List<String> lines =
        gapBefore(start).lines().skip(before(start) == null ? 0 : 1).map(String::strip).toList();
    int to =
        lines.size()
            - (!lines.isEmpty()
                    && text.lineStart(start) < start
                    && lines.get(lines.size() - 1).isEmpty()
                ? 1
                : 0);
    int from = to;
    while (from > 0 && !lines.get(from - 1).isEmpty()) {
      from--;
    }
    return lines.subList(from, to).stream()
        .map(
            line ->
                line.replaceAll("\\s*\\*+/$", "").replaceFirst("^\uFEFF?(//+|/\\*+|\\*+) ?", ""))
        .collect(Collectors.joining("\n"))
        .strip();
  }
}
