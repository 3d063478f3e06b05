package org.philog.cli.shell;

import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.philog.analysis.Session;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.ProgramException;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/**
 * Completes commands, relations and identifiers. Words end where Datalog's do, not only at spaces.
 */
final class ShellCompleter implements Parser, Completer {
  private static final String SEPARATORS = " \t\n(),;!\"=<>{}[]";

  private final Shell shell;
  private final Session session;

  ShellCompleter(Shell shell, Session session) {
    this.shell = shell;
    this.session = session;
  }

  /** The part of a word before the cursor. */
  private record Word(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    int start = cursor;
    while (start > 0 && SEPARATORS.indexOf(line.charAt(start - 1)) < 0) {
      start--;
    }
    return new Word(line, cursor, line.substring(start, cursor));
  }

  /** A backslash is part of a string, and never joins lines. */
  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    for (String completion : completions(line.word())) {
      candidates.add(
          new Candidate(
              completion, completion, null, null, null, null, completion.startsWith(":")));
    }
  }

  List<String> completions(String word) {
    List<String> all = new ArrayList<>();
    if (word.startsWith("@")) {
      addIdentifiers(word, all);
    } else if (word.startsWith(":")) {
      Shell.COMMANDS.forEach(command -> all.add(command.get(0)));
    } else {
      addRelations(all);
    }
    all.removeIf(completion -> !completion.startsWith(word));
    return all;
  }

  private void addRelations(List<String> all) {
    try {
      for (Declaration relation : shell.relations()) {
        all.add(relation.shortName() + "(");
      }
    } catch (ProgramException broken) {
      // The next question reports the rule file's error.
    }
  }

  /** Globals, or once the word names a function, what is inside it. */
  private void addIdentifiers(String word, List<String> all) {
    int colon = word.indexOf(':');
    if (colon < 0) {
      session.module().globals().forEach(global -> all.add(global.identifier()));
    } else if (session.valueOf(word.substring(0, colon)) instanceof Function function
        && !function.isDeclaration()) {
      for (Value argument : function.arguments()) {
        all.add(argument.identifier());
      }
      for (Block block : function.blocks()) {
        all.add(block.identifier());
        for (Instruction instruction : block) {
          all.add(instruction.identifier());
        }
      }
    }
  }
}
