package org.philog.lsp.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;
import org.philog.engine.source.Utf8;
import org.philog.lsp.syntax.Syntax;
import org.philog.lsp.syntax.Word;
import org.philog.lsp.text.Text;

/** One version of a file, open or saved. A change makes another object. */
public final class SourceFile {
  private static final Pattern INCLUDE =
      Pattern.compile("(?:#[ \\t]*include|\\.include)\\s*[\"<]([^\">\\r\\n]+)[\">]");

  private final Path path;
  private final Text text;
  private final byte[] bytes;
  private @Nullable Syntax syntax;
  private @Nullable List<String> includes;

  public SourceFile(Path path, Text text) {
    this(path, text, text.content().getBytes(UTF_8));
  }

  private SourceFile(Path path, Text text, byte[] bytes) {
    this.path = path;
    this.text = text;
    this.bytes = bytes;
  }

  /** An editor shows no byte order mark, and so does not count it. */
  static SourceFile saved(Path path, byte[] bytes) {
    int mark = Utf8.markLength(bytes, bytes.length);
    return new SourceFile(
        path, new Text(new String(bytes, mark, bytes.length - mark, UTF_8)), bytes);
  }

  /** With links followed. */
  public Path path() {
    return path;
  }

  public Text text() {
    return text;
  }

  byte[] bytes() {
    return bytes;
  }

  public synchronized Syntax syntax() {
    syntax = syntax == null ? new Syntax(text) : syntax;
    return syntax;
  }

  public Range range(Word word) {
    return text.range(word.start(), word.end());
  }

  /** The names of the files that it may include. Only a check tells which it does. */
  synchronized List<String> includes() {
    includes =
        includes == null
            ? INCLUDE.matcher(text.content()).results().map(found -> found.group(1)).toList()
            : includes;
    return includes;
  }
}
