package org.philog.lsp.features;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.InsertReplaceEdit;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.advice.Identifiers;
import org.philog.engine.check.Category;
import org.philog.engine.check.Symbol;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.syntax.Lexer;
import org.philog.engine.syntax.Strings;
import org.philog.engine.syntax.Token.Sort;
import org.philog.lsp.program.Meanings.Slot;
import org.philog.lsp.program.Program;
import org.philog.lsp.syntax.Call;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Statement;
import org.philog.lsp.syntax.Syntax;
import org.philog.lsp.syntax.Word;
import org.philog.lsp.text.Text;

/**
 * Offers what can stand at the cursor. A letter is put there first, so that there is a name whose
 * role says what is wanted, even where nothing has been typed.
 */
public final class Completions {
  /** With more, the client is told to ask again as the name grows. */
  private static final int MOST_ITEMS = 1000;

  private static final List<String> PRIMITIVES = List.of("symbol", "number", "unsigned", "float");
  private static final List<String> CONDITIONS = List.of("contains", "match", "true", "false");
  private static final List<String> FUNCTORS =
      List.of(
          "as",
          "cat",
          "count",
          "max",
          "mean",
          "min",
          "nil",
          "ord",
          "range",
          "strlen",
          "substr",
          "sum",
          "to_float",
          "to_number",
          "to_string",
          "to_unsigned");
  private static final Set<String> OPERATORS =
      Set.of(
          "=", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "^", "sum", "min", "max",
          "mean");

  private final Program program;
  private final Cursor cursor;
  private final boolean takesSnippets;
  private final Syntax syntax;
  private final Map<String, CompletionItem> items = new LinkedHashMap<>();

  /** Where the text starts that an item replaces. It ends at the cursor. */
  private int start;

  private String component = "";
  private boolean isCut;

  private Completions(Cursor cursor, boolean takesSnippets) {
    this.program = cursor.program();
    this.cursor = cursor;
    this.takesSnippets = takesSnippets;
    String content = cursor.file().text().content();
    syntax =
        new Syntax(
            new Text(
                content.substring(0, cursor.offset()) + "x" + content.substring(cursor.offset())));
  }

  public static CompletionList at(Cursor cursor, boolean takesSnippets) {
    Completions completions = new Completions(cursor, takesSnippets);
    Word word = completions.syntax.before(cursor.offset() + 1);
    // In a comment the letter is part of no word.
    if (word != null && word.end() > cursor.offset()) {
      completions.offer(word);
    }
    return new CompletionList(completions.isCut, List.copyOf(completions.items.values()));
  }

  private void offer(Word word) {
    start = word.pathStart();
    component = cursor.meanings().components(word.statement()).get(0);
    Word previous = syntax.before(start);
    if (cursor.file().text().content().startsWith("\"", word.start())
        && word.start() < cursor.offset()) {
      start++;
      slot(word, previous)
          .ifPresent(slot -> values(slot, word.sort() == Sort.STRING ? "" : "\"", ""));
    } else if (previous != null && previous.is(".") && previous.end() == start) {
      start--;
      if (cursor
          .file()
          .text()
          .content()
          .substring(cursor.file().text().lineStart(start), start)
          .replace("\uFEFF", "")
          .isBlank()) {
        Lexer.DIRECTIVES.stream().sorted().forEach(name -> add(name, CompletionItemKind.Keyword));
      }
    } else if (word.isName() && !word.declares()) {
      names(word, previous);
    }
  }

  private void names(Word word, @Nullable Word previous) {
    switch (word.role()) {
      case TYPE -> types(word);
      case ARGUMENT -> {
        types(word);
        symbols(Category.COMPONENT, false, symbol -> true);
      }
      case COMPONENT -> symbols(Category.COMPONENT, false, symbol -> true);
      case BRANCH -> symbols(Category.BRANCH, !isCalled(word), fitting(word));
      case FUNCTOR -> symbols(Category.FUNCTOR, !isCalled(word), symbol -> true);
      case MACRO -> macros();
      case RELATION, LOCAL, INSTANCE -> {
        if (word.statement().isRule()) {
          inRule(word, previous);
        } else if (word.role() != Role.LOCAL) {
          symbols(Category.RELATION, false, symbol -> true);
        }
      }
      case NONE -> {}
    }
  }

  private void inRule(Word word, @Nullable Word previous) {
    Call call = word.call() == null ? null : word.call().named();
    Word arrow = word.statement().arrow();
    boolean isOperand =
        previous != null
            && previous.statement().equals(word.statement())
            && OPERATORS.contains(previous.text())
            && arrow != null
            && arrow.start() < start;
    if (call != null || isOperand) {
      Optional<Slot> slot = slot(word, previous);
      slot.ifPresent(each -> arguments(each, !isOperand));
      variables(word);
      FUNCTORS.forEach(name -> add(name, CompletionItemKind.Keyword));
    } else if (arrow == null || start < arrow.start()) {
      heads(word);
    } else {
      symbols(Category.RELATION, !isCalled(word), symbol -> true);
      variables(word);
      CONDITIONS.forEach(name -> add(name, CompletionItemKind.Keyword));
    }
    macros();
  }

  /** The column that a word is an argument for, or that the variable before its {@code =} is. */
  private Optional<Slot> slot(Word word, @Nullable Word previous) {
    Word compared =
        previous != null && (previous.is("=") || previous.is("!="))
            ? syntax.before(previous.start())
            : null;
    return compared != null && compared.role() == Role.LOCAL
        ? cursor.meanings().slots(compared).findFirst()
        : cursor.meanings().slot(word.call());
  }

  private void arguments(Slot slot, boolean offersName) {
    Column column = slot.column();
    if (offersName && !column.name().isEmpty() && !Lexer.KEYWORDS.contains(column.name())) {
      add(column.name(), CompletionItemKind.Field)
          .ifPresent(item -> item.setDetail(column.name() + ": " + column.type()));
    }
    if (typed().isEmpty() || !program.keywords(slot.owner(), slot.index()).isEmpty()) {
      values(slot, "\"", "\"");
    }
    program
        .symbols()
        .visible(Category.BRANCH, component)
        .forEach(
            (name, branch) -> {
              if (isBranchOf(column.type(), branch)) {
                symbol("$" + name, branch, true);
              }
            });
  }

  /** The keywords or identifiers that a column can hold, between the quotes that are missing. */
  private void values(Slot slot, String closer, String opener) {
    List<String> values = new ArrayList<>(program.keywords(slot.owner(), slot.index()));
    Identifiers module = program.module();
    if (module != null && opener.isEmpty()) {
      values.addAll(module.fitting(slot.column().type(), typed().replace("\\\"", "\"")));
      // What is offered changes at the colon after a function's name.
      isCut = !values.isEmpty();
    }
    for (String value : values) {
      String quoted = Strings.quote(value);
      String text = quoted.substring(1, quoted.length() - 1);
      add(opener + text + opener, CompletionItemKind.EnumMember)
          .ifPresent(
              item -> {
                item.setFilterText(text);
                item.setTextEdit(edit(opener + text + (value.endsWith(":") ? "" : closer)));
              });
    }
  }

  private void heads(Word word) {
    program
        .symbols()
        .visible(Category.RELATION, component)
        .forEach(
            (name, relation) -> {
              if (!relation.isLibrary() || program.isLibrary()) {
                symbol(name, relation, !isCalled(word));
              } else if (relation.marks().contains("extensible")) {
                symbol(relation.name(), relation, !isCalled(word));
              }
            });
  }

  private void types(Word word) {
    PRIMITIVES.forEach(name -> add(name, CompletionItemKind.Keyword));
    for (Statement around = word.statement().parent(); around != null; around = around.parent()) {
      around.words().stream()
          .filter(each -> each.declares() && each.role() == Role.ARGUMENT)
          .forEach(parameter -> add(parameter.text(), CompletionItemKind.TypeParameter));
    }
    symbols(Category.TYPE, false, symbol -> true);
  }

  private void variables(Word word) {
    word.statement().words().stream()
        .filter(each -> each.role() == Role.LOCAL && !each.equals(word))
        .forEach(each -> add(each.text(), CompletionItemKind.Variable));
  }

  private void macros() {
    program.macros().keySet().forEach(name -> add(name, CompletionItemKind.Constant));
  }

  private Predicate<Symbol> fitting(Word branch) {
    return cursor
        .meanings()
        .slot(branch.call())
        .map(slot -> slot.column().type())
        .filter(type -> !type.branches().isEmpty())
        .<Predicate<Symbol>>map(type -> symbol -> isBranchOf(type, symbol))
        .orElse(symbol -> true);
  }

  private static boolean isBranchOf(Type type, Symbol branch) {
    return type.branch(Names.shortName(branch.name())) != null;
  }

  private void symbols(Category category, boolean withArguments, Predicate<Symbol> fits) {
    boolean isFull = typed().startsWith(Names.LIBRARY);
    program
        .symbols()
        .visible(category, component)
        .forEach(
            (name, symbol) -> {
              if (fits.test(symbol)) {
                symbol(isFull ? symbol.name() : name, symbol, withArguments);
              }
            });
  }

  private void symbol(String label, Symbol symbol, boolean withArguments) {
    CompletionItemKind kind =
        switch (symbol.category()) {
          case RELATION, FUNCTOR -> CompletionItemKind.Function;
          case BRANCH -> CompletionItemKind.Constructor;
          case TYPE -> CompletionItemKind.Class;
          case COMPONENT, INSTANCE -> CompletionItemKind.Module;
        };
    add(label, kind)
        .ifPresent(
            item -> {
              item.setDocumentation(Descriptions.markdown(Descriptions.doc(program, symbol)));
              if (symbol.category() == Category.RELATION || !symbol.columns().isEmpty()) {
                item.setDetail("(" + String.join(", ", Descriptions.parameters(symbol)) + ")");
                if (withArguments && takesSnippets) {
                  item.setInsertTextFormat(InsertTextFormat.Snippet);
                  item.setTextEdit(
                      edit(
                          label.replace("$", "\\$")
                              + IntStream.range(0, symbol.columns().size())
                                  .mapToObj(
                                      at ->
                                          "${"
                                              + (at + 1)
                                              + ":"
                                              + symbol.columns().get(at).name()
                                              + "}")
                                  .collect(Collectors.joining(", ", "(", ")"))));
                }
              }
            });
  }

  /** Whether the arguments are there already. */
  private boolean isCalled(Word word) {
    return cursor.file().text().content().startsWith("(", word.end() - 1);
  }

  private String typed() {
    return cursor.file().text().content().substring(start, cursor.offset());
  }

  /** The new item, unless it is there already, or does not hold what was typed. */
  private Optional<CompletionItem> add(String label, CompletionItemKind kind) {
    if (items.containsKey(label) || !holdsInOrder(label, typed())) {
      return Optional.empty();
    } else if (items.size() >= MOST_ITEMS
        && !(label.startsWith(typed()) && items.size() < 2 * MOST_ITEMS)) {
      isCut = true;
      return Optional.empty();
    }
    CompletionItem item = new CompletionItem(label);
    item.setKind(kind);
    item.setSortText(String.format(Locale.ROOT, "%04d", items.size()));
    item.setTextEdit(edit(label));
    items.put(label, item);
    return Optional.of(item);
  }

  private static boolean holdsInOrder(String label, String letters) {
    int matched = 0;
    for (int at = 0; at < label.length() && matched < letters.length(); at++) {
      matched += label.regionMatches(true, at, letters, matched, 1) ? 1 : 0;
    }
    return matched == letters.length();
  }

  private Either<TextEdit, InsertReplaceEdit> edit(String text) {
    return Either.forLeft(new TextEdit(cursor.file().text().range(start, cursor.offset()), text));
  }
}
