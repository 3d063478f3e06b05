package org.philog.lsp;

import com.google.gson.JsonArray;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.CancelChecker;
import org.eclipse.lsp4j.jsonrpc.CompletableFutures;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;
import org.philog.lsp.features.Completions;
import org.philog.lsp.features.Cursor;
import org.philog.lsp.features.Goals;
import org.philog.lsp.features.Hovers;
import org.philog.lsp.features.Navigation;
import org.philog.lsp.features.Navigation.Span;
import org.philog.lsp.features.Outlines;
import org.philog.lsp.features.Problems;
import org.philog.lsp.features.Renaming;
import org.philog.lsp.features.Signatures;
import org.philog.lsp.goals.Evaluator;
import org.philog.lsp.program.Checker;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.Refusal;
import org.philog.lsp.program.SourceFile;
import org.philog.lsp.program.Workspace;
import org.philog.lsp.program.Workspace.Document;
import org.philog.lsp.text.Text;
import org.philog.lsp.text.Uris;

/**
 * Takes in edits, and hands each request to its feature. Edits are applied in the order in which
 * they come, and all else happens on other threads.
 */
final class Documents implements TextDocumentService {
  /** Help while typing waits this long for a check, and then makes do with the last one. */
  private static final Duration PATIENCE = Duration.ofMillis(150);

  private final Workspace workspace;
  private final Checker checker;
  private final Evaluator evaluator;
  private final Publisher publisher;
  private final Executor threads;
  private final Runnable filesChanged;
  private volatile boolean offersSnippets;

  Documents(
      Workspace workspace,
      Checker checker,
      Evaluator evaluator,
      Publisher publisher,
      Executor threads,
      Runnable filesChanged) {
    this.workspace = workspace;
    this.checker = checker;
    this.evaluator = evaluator;
    this.publisher = publisher;
    this.threads = threads;
    this.filesChanged = filesChanged;
  }

  void offerSnippets(boolean offers) {
    offersSnippets = offers;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    String uri = params.getTextDocument().getUri();
    SourceFile file =
        new SourceFile(Uris.identity(uri), new Text(params.getTextDocument().getText()));
    workspace.put(new Document(uri, params.getTextDocument().getVersion(), file));
    filesChanged.run();
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    Document document = workspace.document(Uris.identity(params.getTextDocument().getUri()));
    if (document != null) {
      Text text = document.file().text();
      for (TextDocumentContentChangeEvent change : params.getContentChanges()) {
        text =
            change.getRange() == null
                ? new Text(change.getText())
                : text.edited(change.getRange(), change.getText());
      }
      int version =
          Objects.requireNonNullElse(params.getTextDocument().getVersion(), document.version() + 1);
      workspace.put(
          new Document(document.uri(), version, new SourceFile(document.file().path(), text)));
      publisher.refresh();
    }
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    Path path = Uris.identity(params.getTextDocument().getUri());
    workspace.close(path);
    publisher.closed(path);
    checker.forgetUnused();
    filesChanged.run();
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    filesChanged.run();
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return askSoon(params, cursor -> Either.forRight(Completions.at(cursor, offersSnippets)));
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
    return askSoon(params, cursor -> Hovers.at(cursor, evaluator));
  }

  @Override
  public CompletableFuture<@Nullable SignatureHelp> signatureHelp(SignatureHelpParams params) {
    return askSoon(params, Signatures::at);
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return ask(
        params.getTextDocument(),
        params.getPosition(),
        (cursor, request) -> Either.forLeft(locations(Navigation.definitions(cursor, checker))));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    return ask(
        params.getTextDocument(),
        params.getPosition(),
        (cursor, request) ->
            locations(
                Navigation.references(
                    cursor, params.getContext().isIncludeDeclaration(), checker, request)));
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return ask(
        params.getTextDocument(),
        params.getPosition(),
        (cursor, request) -> Either3.forFirst(Renaming.prepare(cursor, checker)));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return ask(
        params.getTextDocument(),
        params.getPosition(),
        (cursor, request) -> {
          Map<String, List<TextEdit>> changes = new LinkedHashMap<>();
          Renaming.rename(cursor, params.getNewName(), checker, request)
              .forEach((path, edits) -> changes.put(workspace.uri(path), edits));
          requireUnchanged(cursor.program().isCurrent());
          return new WorkspaceEdit(changes);
        });
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    SourceFile file = file(params.getTextDocument());
    return CompletableFuture.supplyAsync(
        () ->
            Outlines.of(file).stream()
                .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                .toList(),
        threads);
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    String uri = params.getTextDocument().getUri();
    return ask(
        params.getTextDocument(),
        params.getRange().getStart(),
        (cursor, request) -> {
          List<Either<Command, CodeAction>> actions = new ArrayList<>();
          Problems.fixes(cursor.program(), cursor.file(), uri, params.getRange())
              .forEach(fix -> actions.add(Either.forRight(fix)));
          if (params.getContext().getOnly() == null && cursor.program().errors().isEmpty()) {
            Goals.at(cursor, cursor.file().text().offset(params.getRange().getEnd()))
                .forEach(goal -> actions.add(Either.forLeft(Goals.command(uri, goal))));
          }
          return actions;
        });
  }

  @Override
  public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
    return ask(
        params.getTextDocument(),
        new Position(),
        (cursor, request) ->
            Goals.lenses(cursor.program(), cursor.file(), params.getTextDocument().getUri()));
  }

  @Override
  public CompletableFuture<CodeLens> resolveCodeLens(CodeLens lens) {
    if (!(lens.getData() instanceof JsonArray data && data.size() == 2)) {
      throw new Refusal("this lens is not one of philog's");
    }
    String uri = data.get(0).getAsString();
    return ask(
        new TextDocumentIdentifier(uri),
        new Position(),
        (cursor, request) ->
            new CodeLens(
                lens.getRange(),
                await(
                    Goals.counted(cursor.program(), uri, data.get(1).getAsString(), evaluator),
                    request),
                null));
  }

  private List<Location> locations(List<Span> spans) {
    return spans.stream()
        .map(span -> new Location(workspace.uri(span.file()), span.range()))
        .toList();
  }

  private SourceFile file(TextDocumentIdentifier document) {
    SourceFile file = workspace.file(Uris.identity(document.getUri()));
    if (file == null) {
      throw new Refusal(document.getUri() + " is not open, and is no file");
    }
    return file;
  }

  /** Answers from the program as it is when the request comes. */
  <T> CompletableFuture<T> ask(
      TextDocumentIdentifier document,
      Position position,
      BiFunction<Cursor, CancelChecker, T> answer) {
    SourceFile file = file(document);
    return CompletableFutures.computeAsync(
        threads,
        request -> {
          Program program = checker.of(file.path(), request);
          requireUnchanged(file.equals(program.file(file.path())));
          return answer.apply(new Cursor(program, file, file.text().offset(position)), request);
        });
  }

  private <T extends @Nullable Object> CompletableFuture<T> askSoon(
      TextDocumentPositionParams params, Function<Cursor, T> answer) {
    SourceFile file = file(params.getTextDocument());
    return CompletableFutures.computeAsync(
        threads,
        request ->
            answer.apply(
                new Cursor(
                    checker.recent(file.path(), PATIENCE, request),
                    file,
                    file.text().offset(params.getPosition()))));
  }

  private static void requireUnchanged(boolean isUnchanged) {
    if (!isUnchanged) {
      throw new ResponseErrorException(
          new ResponseError(ResponseErrorCode.ContentModified, "the text has changed", null));
    }
  }

  /** Waits for work, and cancels it if the request is. */
  static <T> T await(CompletableFuture<T> work, CancelChecker request) {
    while (!work.isDone()) {
      if (request.isCanceled()) {
        work.cancel(false);
      }
      work.handle((result, failure) -> true)
          .completeOnTimeout(false, 20, TimeUnit.MILLISECONDS)
          .join();
    }
    return work.join();
  }
}
