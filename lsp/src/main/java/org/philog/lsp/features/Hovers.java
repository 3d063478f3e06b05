package org.philog.lsp.features;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.Hover;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Category;
import org.philog.engine.check.Symbol;
import org.philog.engine.schema.Names;
import org.philog.engine.syntax.Token.Sort;
import org.philog.lsp.goals.Evaluator;
import org.philog.lsp.program.Meanings;
import org.philog.lsp.program.Meanings.Slot;
import org.philog.lsp.program.Program;
import org.philog.lsp.syntax.Word;

/** Says what the name under the cursor is. */
public final class Hovers {
  /** After this, the hover is shown without the count, which goes on for the next one. */
  private static final long COUNT_PATIENCE_MILLIS = 1500;

  private static final String COUNTING =
      "With one atom in the braces, every row counts. With several, each combination of the *named* variables counts once, and `_` tells nothing apart: name all that should count.";

  private Hovers() {}

  public static @Nullable Hover at(Cursor cursor, Evaluator evaluator) {
    Word word = cursor.word();
    String text = word == null ? "" : describe(cursor, word, evaluator);
    return word == null || text.isEmpty()
        ? null
        : new Hover(Descriptions.markdown(text), cursor.file().range(word));
  }

  private static String describe(Cursor cursor, Word word, Evaluator evaluator) {
    Program program = cursor.program();
    Meanings meanings = cursor.meanings();
    if (word.is("count") || word.is("sum") || word.is("mean")) {
      return COUNTING;
    } else if (word.sort() == Sort.STRING || word.is("_")) {
      return meanings
          .slot(word.call())
          .map(slot -> Descriptions.paragraphs(column(slot), Descriptions.keywords(program, slot)))
          .orElse("");
    } else if (meanings.isLocal(word)) {
      return meanings
          .slots(word)
          .map(slot -> slot.column().type())
          .reduce((first, second) -> Objects.requireNonNullElse(first.meet(second), first))
          .map(
              type ->
                  Descriptions.paragraphs(
                      Descriptions.code(word.text() + ": " + type),
                      meanings.slot(word.call()).map(Hovers::column).orElse("")))
          .orElse("");
    }
    List<Symbol> symbols = meanings.symbols(word);
    if (symbols.isEmpty()
        || (symbols.get(0).category() != Category.RELATION
            && symbols.get(0).category() != Category.BRANCH)) {
      return meanings.declarations(cursor.file(), word).stream()
          .findFirst()
          .map(Descriptions::quoted)
          .orElse("");
    }
    Symbol symbol = symbols.get(0);
    String rows =
        symbol.category() == Category.BRANCH
            ? ""
            : evaluator
                .count(program, symbol)
                .copy()
                .completeOnTimeout(
                    "still being counted", COUNT_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    return Descriptions.paragraphs(
        Descriptions.code(Descriptions.signature(word.path(), symbol)),
        Descriptions.doc(program, symbol),
        rows.isEmpty() ? "" : "`" + Names.shortName(symbol.name()) + "`: " + rows);
  }

  private static String column(Slot slot) {
    return "Column `"
        + Descriptions.parameters(slot.owner()).get(slot.index())
        + "` of `"
        + Names.shortName(slot.owner().name())
        + "`.";
  }
}
