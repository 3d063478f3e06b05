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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.command.ClangFlags;
import org.philog.frontend.command.CompileCommand;
import org.philog.frontend.command.FlagCheck;
import org.philog.frontend.command.PrecompiledHeaders;
import org.philog.frontend.command.UnusableCommand;
import org.philog.ir.IrException;

/** The modules of a {@code compile_commands.json}, in its order. */
public final class CompileDatabase {
  private record Entry(
      String name, JsonLocation place, @Nullable CompileCommand command, String fault) {}

  private final Path file;
  private final JsonParser json;
  private final List<Entry> entries = new ArrayList<>();
  private final PrecompiledHeaders precompiled = new PrecompiledHeaders();
  private final List<ModuleFile> modules = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  private CompileDatabase(Path file, JsonParser json) {
    this.file = file;
    this.json = json;
  }

  /**
   * Reads a database. An entry that cannot be used gives a module with a fault.
   *
   * @param cflags flags to add to each entry's own
   * @throws IrException if the file as a whole is not a compile database
   */
  public static CompileDatabase read(Path file, List<String> cflags, FlagCheck check) {
    try (JsonParser json = new JsonFactory().createParser(ModuleReader.bytesOf(file))) {
      CompileDatabase database = new CompileDatabase(file, json);
      database.readEntries();
      database.translate(cflags, check);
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

  /**
   * A line for each entry that is not C or C++, and for each flag that was dropped and might
   * matter.
   */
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
      CompileCommand command = command(fields, arguments);
      precompiled.add(command);
      entries.add(new Entry(name, place, command, ""));
    } catch (UnusableCommand | InvalidPathException e) {
      entries.add(new Entry(name, place, null, String.valueOf(e.getMessage())));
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

  private CompileCommand command(Map<String, String> fields, @Nullable List<String> arguments) {
    String name = fields.getOrDefault("file", "");
    String command = fields.getOrDefault("command", "");
    if (name.isEmpty()) {
      throw new UnusableCommand("the entry has no \"file\"");
    } else if (arguments == null ? command.isBlank() : arguments.isEmpty()) {
      throw new UnusableCommand("the entry has neither \"command\" nor \"arguments\"");
    }
    Path directory = file.resolveSibling(fields.getOrDefault("directory", ""));
    return arguments == null
        ? CompileCommand.of(command, directory, name)
        : CompileCommand.of(arguments, directory, name);
  }

  /** Comes after all entries are read, since any of them may precompile a header for the others. */
  private void translate(List<String> cflags, FlagCheck check) throws IOException {
    Map<ClangFlags.Dropped, List<Entry>> dropped = new LinkedHashMap<>();
    for (Entry entry : entries) {
      CompileCommand command = entry.command();
      if (command == null) {
        refuse(entry, entry.fault());
      } else if (!command.compilesSource()) {
        warn(
            entry,
            entry.name()
                + " is left out, since the command does not compile it as C or C++ source");
      } else {
        try {
          ClangFlags flags = ClangFlags.of(command, cflags, precompiled, check);
          modules.add(ModuleFile.of(tidied(command.source()), flags.words()));
          for (ClangFlags.Dropped flag : new LinkedHashSet<>(flags.dropped())) {
            dropped.computeIfAbsent(flag, each -> new ArrayList<>()).add(entry);
          }
        } catch (UnusableCommand | InvalidPathException e) {
          refuse(entry, e.getMessage());
        }
      }
    }
    dropped.forEach(
        (flag, from) -> {
          String others = from.size() == 1 ? "" : " from " + from.size() + " commands";
          warn(from.get(0), flag.flag() + " is dropped" + others + "; " + flag.reason());
        });
  }

  private void warn(Entry entry, String text) {
    warnings.add(nameOf(entry.place()) + ": warning: " + text);
  }

  private void refuse(Entry entry, @Nullable String cause) {
    String subject = entry.name().isEmpty() ? "" : "for " + entry.name() + ", ";
    modules.add(
        ModuleFile.faulty(
            nameOf(entry.place()), file, error(file, entry.place(), subject + cause)));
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
