package org.philog.frontend;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.command.CompileCommand;
import org.philog.ir.IrException;

/** The modules of a {@code compile_commands.json}, in its order. */
public final class CompileDatabase {
  private final Path file;
  private final JsonParser json;
  private final List<ModuleFile> modules = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  private CompileDatabase(Path file, JsonParser json) {
    this.file = file;
    this.json = json;
  }

  /**
   * Reads a database. An entry that cannot be used gives a module with a fault.
   *
   * @throws IrException if the file as a whole is not a compile database
   */
  public static CompileDatabase read(Path file) {
    try (JsonParser json = new JsonFactory().createParser(ModuleReader.bytesOf(file))) {
      CompileDatabase database = new CompileDatabase(file, json);
      database.readEntries();
      return database;
    } catch (JsonEOFException e) {
      throw error(file, e.getLocation(), "the JSON ends too early");
    } catch (JsonProcessingException e) {
      String cause =
          e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ st).*", "");
      throw error(file, e.getLocation(), "not JSON: " + cause);
    } catch (IOException e) {
      throw new IrException(file.toString(), 0, 0, "cannot read the file: " + e.getMessage());
    }
  }

  public List<ModuleFile> modules() {
    return modules;
  }

  /** A line for each entry that was left out since it is not C or C++. */
  public List<String> warnings() {
    return warnings;
  }

  private void readEntries() throws IOException {
    require(json.nextToken() == JsonToken.START_ARRAY, "a compile database is a JSON array");
    while (json.nextToken() != JsonToken.END_ARRAY) {
      require(json.currentToken() == JsonToken.START_OBJECT, "an entry must be a JSON object");
      readEntry();
    }
    require(json.nextToken() == null, "text follows the array of entries");
  }

  private void readEntry() throws IOException {
    JsonLocation place = json.currentTokenLocation();
    Map<String, String> fields = new HashMap<>();
    List<String> arguments = null;
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      JsonToken value = json.nextToken();
      if (key.equals("arguments") && value == JsonToken.START_ARRAY) {
        arguments = readStrings();
      } else if (value == JsonToken.VALUE_STRING) {
        fields.put(key, json.getText());
      } else {
        json.skipChildren();
      }
    }
    String name = fields.getOrDefault("file", "");
    try {
      add(fields, arguments, place);
    } catch (CompileCommand.Unusable | InvalidPathException e) {
      String subject = name.isEmpty() ? "" : "for " + name + ", ";
      IrException fault = error(file, place, subject + e.getMessage());
      modules.add(new ModuleFile(nameOf(place), file, List.of(), fault));
    }
  }

  private List<String> readStrings() throws IOException {
    List<String> strings = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      require(json.currentToken() == JsonToken.VALUE_STRING, "an argument must be a string");
      strings.add(json.getText());
    }
    return strings;
  }

  private void add(Map<String, String> fields, @Nullable List<String> arguments, JsonLocation place)
      throws IOException {
    String name = fields.getOrDefault("file", "");
    if (name.isEmpty()) {
      throw new CompileCommand.Unusable("the entry has no \"file\"");
    }
    List<String> words =
        arguments != null ? arguments : CompileCommand.split(fields.getOrDefault("command", ""));
    Path directory = file.resolveSibling(fields.getOrDefault("directory", ""));
    Path source = tidied(directory.resolve(name));
    List<String> flags = CompileCommand.flags(words, directory, source);
    if (flags == null) {
      warnings.add(
          nameOf(place) + ": warning: " + name + " is left out, since it is not C or C++ source");
    } else {
      modules.add(ModuleFile.of(source, flags));
    }
  }

  /** Without {@code ..}, which after a symbolic link is not the folder that the path shows. */
  private static Path tidied(Path path) throws IOException {
    Path plain = path.normalize();
    boolean isSame = !Files.exists(path) || (Files.exists(plain) && Files.isSameFile(path, plain));
    return isSame ? plain : path.toRealPath();
  }

  private String nameOf(JsonLocation place) {
    return file + ":" + place.getLineNr() + ":" + place.getColumnNr();
  }

  private void require(boolean holds, String cause) {
    if (!holds) {
      throw error(file, json.currentTokenLocation(), cause);
    }
  }

  private static IrException error(Path file, @Nullable JsonLocation place, String cause) {
    return place == null
        ? new IrException(file.toString(), 0, 0, cause)
        : new IrException(
            file.toString(), place.getLineNr(), Math.max(1, place.getColumnNr()), cause);
  }
}
