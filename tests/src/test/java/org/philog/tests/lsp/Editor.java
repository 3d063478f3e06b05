package org.philog.tests.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.philog.cli.command.Commands;
import org.philog.cli.console.Console;
import org.philog.tests.support.Philog;

/** A client that speaks the protocol byte by byte, and shares no code with the server. */
final class Editor implements AutoCloseable {
  /** Only a server that hangs takes this long. */
  private static final int MOST_SECONDS = 120;

  private static final Gson JSON = new Gson();

  private final Path folder;
  private final OutputStream out;
  private final CompletableFuture<Integer> status;
  private final List<JsonObject> received = new ArrayList<>();
  private final Map<String, String> texts = new HashMap<>();
  private final Map<String, Integer> versions = new HashMap<>();
  private int ids;

  private Editor(Path folder, InputStream in, OutputStream out, CompletableFuture<Integer> status) {
    this.folder = folder;
    this.out = out;
    this.status = status;
    Thread reader = new Thread(() -> read(new BufferedInputStream(in)));
    reader.setDaemon(true);
    reader.start();
  }

  /** Runs {@code philog lsp} in this process, and does not initialize it. */
  static Editor connect(Path folder, Object... arguments) throws IOException {
    Pipe requests = Pipe.open();
    Pipe replies = Pipe.open();
    Console console =
        new Console(
            Channels.newInputStream(requests.source()),
            Channels.newOutputStream(replies.sink()),
            new ByteArrayOutputStream());
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(
            () -> Commands.run(console, command(arguments).toArray(String[]::new)),
            work -> new Thread(work).start());
    return new Editor(
        folder,
        Channels.newInputStream(replies.source()),
        Channels.newOutputStream(requests.sink()),
        status);
  }

  static Editor start(Path folder, Object... arguments) throws IOException {
    return connect(folder, arguments).initialize();
  }

  /** Starts the server as an editor does: a process, through the launcher. */
  static Editor launch(Path folder, Map<String, String> environment, Object... arguments)
      throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            Stream.concat(Stream.of(Philog.ROOT.resolve("philog").toString()), command(arguments))
                .toList());
    command.environment().putAll(environment);
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    return new Editor(
            folder,
            process.getInputStream(),
            process.getOutputStream(),
            process.onExit().thenApply(Process::exitValue))
        .initialize();
  }

  private static Stream<String> command(Object[] arguments) {
    return Stream.concat(Stream.of("lsp"), Stream.of(arguments).map(String::valueOf));
  }

  Editor initialize() {
    Map<String, ?> snippets =
        Map.of("completion", Map.of("completionItem", Map.of("snippetSupport", true)));
    result(
        "initialize",
        Map.of(
            "rootUri",
            folder.toUri().toString(),
            "capabilities",
            Map.of("textDocument", snippets)));
    notify("initialized", Map.of());
    return this;
  }

  private void read(InputStream in) {
    try {
      StringBuilder header = new StringBuilder();
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (header.append((char) next).toString().endsWith("\r\n\r\n")) {
          int length = Integer.parseInt(header.toString().strip().replace("Content-Length: ", ""));
          JsonObject message =
              JsonParser.parseString(new String(in.readNBytes(length), UTF_8)).getAsJsonObject();
          header.setLength(0);
          synchronized (this) {
            received.add(message);
            notifyAll();
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void raw(String bytes) {
    try {
      out.write(bytes.getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void frame(String body) {
    raw("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
  }

  void notify(String method, Object params) {
    frame(JSON.toJson(Map.of("jsonrpc", "2.0", "method", method, "params", params)));
  }

  /** Sends a request, and gives its id. */
  int send(String method, Object params) {
    frame(JSON.toJson(Map.of("jsonrpc", "2.0", "id", ++ids, "method", method, "params", params)));
    return ids;
  }

  /** Waits for the first message that fits, and takes it. */
  synchronized JsonObject take(Predicate<JsonObject> fits) {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(MOST_SECONDS);
    try {
      while (received.stream().noneMatch(fits)) {
        if (System.nanoTime() > end) {
          throw new AssertionError("no such message came, only " + received);
        }
        wait(1000);
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    JsonObject message = received.stream().filter(fits).findFirst().orElseThrow();
    received.remove(message);
    return message;
  }

  private static Predicate<JsonObject> replies(int id) {
    return message ->
        message.has("id") && message.get("id").toString().equals(Integer.toString(id));
  }

  JsonObject reply(int id) {
    return take(replies(id));
  }

  synchronized boolean hasReplied(int id) {
    return received.stream().anyMatch(replies(id));
  }

  JsonElement result(String method, Object params) {
    JsonObject reply = reply(send(method, params));
    assertThat(reply.get("error")).as("the error of " + method).isNull();
    return reply.get("result");
  }

  /** Reads {@code CODE MESSAGE}. */
  static String error(JsonObject reply) {
    assertThat(reply.keySet()).as(reply.toString()).contains("error");
    JsonObject error = reply.getAsJsonObject("error");
    return error.get("code") + " " + error.get("message").getAsString();
  }

  JsonObject notification(String method, Predicate<JsonObject> fits) {
    return take(message ->
            message.has("method")
                && message.get("method").getAsString().equals(method)
                && fits.test(message.getAsJsonObject("params")))
        .getAsJsonObject("params");
  }

  /** A name with a colon is a URI already. */
  String uri(String name) {
    return name.contains(":") ? name : folder.resolve(name).toUri().toString();
  }

  Map<String, ?> document(String name) {
    return Map.of("textDocument", Map.of("uri", uri(name)));
  }

  String text(String name) {
    try {
      return texts.containsKey(uri(name))
          ? texts.get(uri(name))
          : Files.readString(Path.of(URI.create(uri(name))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens a buffer, and does not wait. */
  void show(String name, String text) {
    texts.put(uri(name), text);
    int version = versions.merge(uri(name), 1, Integer::sum);
    notify(
        "textDocument/didOpen",
        Map.of(
            "textDocument",
            Map.of("uri", uri(name), "languageId", "datalog", "version", version, "text", text)));
  }

  /** Opens a buffer, and gives its diagnostics. */
  List<String> open(String name, String text) {
    show(name, text);
    return diagnostics(name);
  }

  /**
   * Replaces the first occurrence of some text by an incremental change, and gives the diagnostics.
   */
  List<String> replace(String name, String old, String text) {
    int from = text(name).indexOf(old);
    assertThat(from).as(old).isNotNegative();
    Map<String, ?> range =
        Map.of(
            "start", position(text(name), from), "end", position(text(name), from + old.length()));
    texts.put(
        uri(name),
        text(name).substring(0, from) + text + text(name).substring(from + old.length()));
    int version = versions.merge(uri(name), 1, Integer::sum);
    notify(
        "textDocument/didChange",
        Map.of(
            "textDocument",
            Map.of("uri", uri(name), "version", version),
            "contentChanges",
            List.of(Map.of("range", range, "text", text))));
    return diagnostics(name);
  }

  /** The next diagnostics for a file as it now is. Each reads {@code [TEXT] CAUSE}. */
  List<String> diagnostics(String name) {
    String uri = uri(name);
    JsonObject params =
        notification(
            "textDocument/publishDiagnostics",
            each ->
                each.get("uri").getAsString().equals(uri)
                    && Objects.equals(
                        each.has("version") ? (Integer) each.get("version").getAsInt() : null,
                        versions.get(uri)));
    return objects(params.get("diagnostics"))
        .map(
            each ->
                "[" + covered(uri, each.get("range")) + "] " + each.get("message").getAsString())
        .toList();
  }

  /** The parameters for the place that {@code |} marks in the first occurrence of some text. */
  Map<String, Object> at(String name, String marked) {
    int from = text(name).indexOf(marked.replace("|", ""));
    assertThat(from).as(marked).isNotNegative();
    Map<String, Object> params = new HashMap<>(document(name));
    params.put("position", position(text(name), from + marked.indexOf('|')));
    return params;
  }

  private static Map<String, Integer> position(String text, int offset) {
    String[] lines = text.substring(0, offset).split("\r\n|\r|\n", -1);
    return Map.of("line", lines.length - 1, "character", lines[lines.length - 1].length());
  }

  private static int offset(String text, JsonElement range, String end) {
    JsonObject position = range.getAsJsonObject().getAsJsonObject(end);
    int line = position.get("line").getAsInt();
    int start =
        line == 0
            ? 0
            : Pattern.compile("\r\n|\r|\n")
                .matcher(text)
                .results()
                .skip(line - 1)
                .findFirst()
                .orElseThrow()
                .end();
    return start + position.get("character").getAsInt();
  }

  /** The text in a range. */
  String covered(String name, JsonElement range) {
    String text = text(name);
    return text.substring(offset(text, range, "start"), offset(text, range, "end"));
  }

  /** Each location as {@code FILE:LINE TEXT}. */
  List<String> places(JsonElement locations) {
    return objects(locations)
        .map(
            each -> {
              String uri = each.get("uri").getAsString();
              int line =
                  each.getAsJsonObject("range").getAsJsonObject("start").get("line").getAsInt() + 1;
              return uri.substring(uri.lastIndexOf('/') + 1)
                  + ":"
                  + line
                  + " "
                  + covered(uri, each.get("range"));
            })
        .toList();
  }

  /** A file's text after a workspace edit. */
  String edited(String name, JsonElement edit) {
    JsonElement edits = edit.getAsJsonObject().getAsJsonObject("changes").get(uri(name));
    String old = text(name);
    StringBuilder text = new StringBuilder(old);
    (edits == null ? Stream.<JsonObject>of() : objects(edits))
        .sorted(Comparator.comparing(each -> -offset(old, each.get("range"), "start")))
        .forEach(
            each ->
                text.replace(
                    offset(old, each.get("range"), "start"),
                    offset(old, each.get("range"), "end"),
                    each.get("newText").getAsString()));
    return text.toString();
  }

  static Stream<JsonObject> objects(JsonElement array) {
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsJsonObject);
  }

  int status() {
    return status.orTimeout(MOST_SECONDS, TimeUnit.SECONDS).join();
  }

  /** Ends the server as the protocol says, which shows that it still listens. */
  @Override
  public void close() throws IOException {
    if (!status.isDone()) {
      frame("{\"jsonrpc\":\"2.0\",\"id\":" + ++ids + ",\"method\":\"shutdown\"}");
      assertThat(reply(ids).keySet()).contains("result");
      frame("{\"jsonrpc\":\"2.0\",\"method\":\"exit\"}");
      assertThat(status()).isZero();
    }
    out.close();
  }
}
