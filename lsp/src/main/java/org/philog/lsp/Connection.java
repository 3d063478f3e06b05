package org.philog.lsp;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.jspecify.annotations.Nullable;
import org.philog.lsp.goals.Host;

/** Serves one client. Whatever it sends, the worst outcome is an error in reply. */
public final class Connection {
  /** LSP4J would print a stack trace for each bad message. A logger lives only while it is held. */
  private static final Logger LOG = Logger.getLogger("org.eclipse.lsp4j");

  private final Host host;
  private final MessageJsonHandler json;
  private final MessageConsumer out;
  private final RemoteEndpoint remote;
  private final Server server;
  private boolean isInitialized;
  private boolean isShutDown;
  private boolean hasExited;

  private Connection(OutputStream stream, Settings settings, Host host) {
    this.host = host;
    Map<String, JsonRpcMethod> methods =
        new HashMap<>(ServiceEndpoints.getSupportedMethods(LanguageClient.class));
    methods.putAll(ServiceEndpoints.getSupportedMethods(LanguageServer.class));
    json = new MessageJsonHandler(methods);
    out = new StreamMessageConsumer(stream, json);
    server = new Server(settings, host);
    remote = new RemoteEndpoint(out, ServiceEndpoints.toEndpoint(server), this::error);
    json.setMethodProvider(remote);
    server.connect(ServiceEndpoints.toServiceObject(remote, LanguageClient.class));
  }

  /**
   * Returns at {@code exit} or the end of the input, and tells whether {@code shutdown} came first.
   */
  public static boolean serve(InputStream in, OutputStream out, Settings settings, Host host)
      throws IOException {
    LOG.setLevel(System.getenv("PHILOG_TRACE") == null ? Level.OFF : Level.INFO);
    Connection connection = new Connection(out, settings, host);
    try {
      Frames frames = new Frames(in);
      for (String text = frames.next();
          text != null;
          text = connection.hasExited ? null : frames.next()) {
        connection.receive(text);
      }
    } finally {
      connection.server.close();
    }
    return connection.isShutDown;
  }

  private void receive(String text) {
    try {
      Message message = json.parseMessage(text);
      if (message == null) {
        throw new JsonParseException(
            "it was cut short, or has more than " + (Frames.LARGEST_BYTES >> 20) + " MB");
      }
      new ReflectiveMessageValidator(this::dispatch).consume(message);
    } catch (MessageIssueException e) {
      if (e.getRpcMessage() instanceof RequestMessage request) {
        refuse(request.getRawId(), ResponseErrorCode.InvalidParams, String.valueOf(e.getMessage()));
      }
    } catch (RuntimeException | StackOverflowError e) {
      refuse(
          null,
          ResponseErrorCode.ParseError,
          "this message cannot be read: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  private void dispatch(Message message) {
    if (message instanceof RequestMessage request) {
      boolean initializes = request.getMethod().equals("initialize");
      if (isShutDown || isInitialized == initializes) {
        refuse(
            request.getRawId(),
            isInitialized
                ? ResponseErrorCode.InvalidRequest
                : ResponseErrorCode.ServerNotInitialized,
            isShutDown ? "the server is shut down" : "initialize must come first, and once");
      } else if (request.getParams() == null
          && !request.getMethod().equals("shutdown")
          && json.getJsonRpcMethod(request.getMethod()) != null) {
        refuse(request.getRawId(), ResponseErrorCode.InvalidParams, "the parameters are missing");
      } else {
        isInitialized = true;
        isShutDown = request.getMethod().equals("shutdown");
        remote.consume(request);
      }
    } else if (message instanceof NotificationMessage notification) {
      hasExited = notification.getMethod().equals("exit");
      if (isInitialized && !isShutDown) {
        remote.consume(notification);
      }
    }
  }

  private void refuse(@Nullable Either<String, Number> id, ResponseErrorCode code, String cause) {
    ResponseMessage response = new ResponseMessage();
    response.setRawId(id);
    response.setError(new ResponseError(code, cause, null));
    out.consume(response);
  }

  private ResponseError error(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ResponseErrorException known) {
        return known.getResponseError();
      } else if (cause instanceof UnsupportedOperationException && cause.getMessage() == null) {
        return new ResponseError(
            ResponseErrorCode.MethodNotFound, "philog does not offer this", null);
      }
    }
    return new ResponseError(
        ResponseErrorCode.InternalError,
        host.describe(
            failure instanceof CompletionException && failure.getCause() != null
                ? failure.getCause()
                : failure),
        null);
  }
}
