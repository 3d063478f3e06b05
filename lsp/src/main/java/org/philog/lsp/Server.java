package org.philog.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;
import org.philog.lsp.features.Goals;
import org.philog.lsp.goals.Evaluator;
import org.philog.lsp.goals.Host;
import org.philog.lsp.program.Checker;
import org.philog.lsp.program.Refusal;
import org.philog.lsp.program.Workspace;
import org.philog.lsp.text.Uris;

/** The life of the server, and the commands that it runs. */
final class Server implements LanguageServer {
  /** As deep as the launcher makes the main thread's, on which the limits of nesting count. */
  private static final long STACK_BYTES = 64 << 20;

  private static final ThreadFactory THREADS =
      work -> {
        Thread thread = new Thread(null, work, "philog-lsp", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
      };

  private final Settings settings;
  private final Host host;
  private final ExecutorService threads = Executors.newCachedThreadPool(THREADS);
  private final Workspace workspace = new Workspace();
  private final Evaluator evaluator;
  private final Checker checker;
  private final Publisher publisher;
  private final Documents documents;
  private volatile @Nullable LanguageClient client;

  /** Whether the client shows what a command returns. Most drop it. */
  private volatile boolean showsAnswers;

  Server(Settings settings, Host host) {
    this.settings = settings;
    this.host = host;
    evaluator = new Evaluator(host, settings.preprocessing(), THREADS);
    checker =
        new Checker(
            workspace,
            settings.preprocessing(),
            settings.rules(),
            settings.cache(),
            evaluator::identifiers,
            threads);
    publisher =
        new Publisher(
            workspace,
            checker,
            threads,
            params -> tell(each -> each.publishDiagnostics(params)),
            failure -> show(MessageType.Error, host.describe(failure)));
    documents =
        new Documents(workspace, checker, evaluator, publisher, threads, this::filesChanged);
  }

  void connect(LanguageClient remote) {
    client = remote;
  }

  void close() {
    client = null;
    evaluator.close();
    threads.shutdownNow();
  }

  @Override
  @SuppressWarnings("deprecation") // Older clients give only the root.
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    if (params.getWorkspaceFolders() != null) {
      params
          .getWorkspaceFolders()
          .forEach(folder -> workspace.addFolder(Uris.path(folder.getUri())));
    } else if (params.getRootUri() != null) {
      workspace.addFolder(Uris.path(params.getRootUri()));
    }
    documents.offerSnippets(
        Optional.ofNullable(params.getCapabilities())
            .map(ClientCapabilities::getTextDocument)
            .map(TextDocumentClientCapabilities::getCompletion)
            .map(CompletionCapabilities::getCompletionItem)
            .map(CompletionItemCapabilities::getSnippetSupport)
            .orElse(false));
    showsAnswers =
        params.getInitializationOptions() instanceof JsonObject options
            && options.has("showsAnswers");
    threads.execute(checker::library);
    return CompletableFuture.completedFuture(
        new InitializeResult(capabilities(), new ServerInfo("philog", settings.version())));
  }

  private ServerCapabilities capabilities() {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    ServerCapabilities all = new ServerCapabilities();
    all.setTextDocumentSync(sync);
    all.setCompletionProvider(new CompletionOptions(false, List.of(".", "\"", "$", "@")));
    all.setHoverProvider(true);
    all.setSignatureHelpProvider(new SignatureHelpOptions(List.of("(", ",")));
    all.setDefinitionProvider(true);
    all.setReferencesProvider(true);
    all.setRenameProvider(new RenameOptions(true));
    all.setDocumentSymbolProvider(true);
    all.setCodeActionProvider(true);
    all.setCodeLensProvider(host.hasRows() ? new CodeLensOptions(true) : null);
    all.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(Goals.RUN)));
    return all;
  }

  @Override
  public void initialized(InitializedParams params) {
    filesChanged();
  }

  private void filesChanged() {
    checker.filesChanged();
    publisher.refresh();
    CompletableFuture<?> unused =
        evaluator
            .refresh()
            .thenAccept(
                failure -> {
                  show(MessageType.Error, failure);
                  publisher.refresh();
                });
  }

  private CompletableFuture<Object> run(ExecuteCommandParams params) {
    List<Object> arguments = Objects.requireNonNullElse(params.getArguments(), List.of());
    if (!params.getCommand().equals(Goals.RUN)
        || arguments.size() != 2
        || !(arguments.get(0) instanceof JsonElement uri && uri.isJsonPrimitive())
        || !(arguments.get(1) instanceof JsonElement target
            && (target.isJsonPrimitive() || target.isJsonObject()))) {
      throw new ResponseErrorException(
          new ResponseError(
              ResponseErrorCode.InvalidParams,
              "the one command is "
                  + Goals.RUN
                  + ", with a URI and then a goal, a position or a range",
              null));
    }
    Range range =
        target.isJsonObject()
            ? range(target.getAsJsonObject())
            : new Range(new Position(), new Position());
    return documents.ask(
        new TextDocumentIdentifier(uri.getAsString()),
        range.getStart(),
        (cursor, request) -> {
          String goal =
              target.isJsonPrimitive()
                  ? target.getAsString()
                  : Goals.at(cursor, cursor.file().text().offset(range.getEnd())).stream()
                      .findFirst()
                      .orElseThrow(
                          () ->
                              new Refusal(
                                  "there is no goal here; put the cursor in a rule or on a relation"));
          Evaluator.Answer answer = Documents.await(evaluator.run(cursor.program(), goal), request);
          if (!showsAnswers) {
            show(MessageType.Info, answer.preview().stripTrailing());
          }
          return Map.of("goal", answer.goal(), "rows", answer.rows(), "table", answer.table());
        });
  }

  private static Range range(JsonObject place) {
    Gson gson = new Gson();
    Position start = gson.fromJson(place.has("start") ? place.get("start") : place, Position.class);
    return new Range(
        start, place.has("end") ? gson.fromJson(place.get("end"), Position.class) : start);
  }

  private void show(MessageType type, String message) {
    if (!message.isEmpty()) {
      tell(each -> each.showMessage(new MessageParams(type, message)));
    }
  }

  private void tell(Consumer<LanguageClient> message) {
    Optional.ofNullable(client).ifPresent(message);
  }

  @Override
  public CompletableFuture<@Nullable Object> shutdown() {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void exit() {
    // The connection ends itself.
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return new WorkspaceService() {
      @Override
      public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        return run(params);
      }

      @Override
      public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        filesChanged();
      }

      @Override
      public void didChangeConfiguration(DidChangeConfigurationParams params) {
        // All settings are options of the command.
      }
    };
  }
}
