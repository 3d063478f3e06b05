package org.philog.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Expansion;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.engine.syntax.RuleReader;

/**
 * Rule files and a goal, preprocessed on the driver, so that an executor needs none of their files.
 */
record PortableRules(List<Text> files, @Nullable Text goal) implements Serializable {
  private static final String GOAL = "<goal>";
  private static final Pattern PLACE = Pattern.compile("(<goal>|<rules \\d+>):(\\d+):\\d+");

  /**
   * An {@link Expansion}, under the name by which the engine's errors will call it.
   *
   * @param origins for each line, {@code file:line:column} in what the user wrote
   */
  record Text(String name, String text, List<String> origins) implements Serializable {
    static Text of(String name, Expansion expansion) {
      return new Text(
          name, expansion.text(), expansion.origins().stream().map(Location::toString).toList());
    }
  }

  /** The rules must be known to compile. */
  static PortableRules of(List<Path> files, @Nullable String goal) {
    Diagnostics diagnostics = new Diagnostics(null);
    FileSnapshot snapshot = new FileSnapshot();
    RuleReader reader = new RuleReader(snapshot, List.of(), List.of(), diagnostics);
    List<Text> texts = new ArrayList<>();
    for (Path file : files) {
      Expansion expansion = reader.expand(file.toString(), snapshot.read(file));
      texts.add(Text.of("<rules " + texts.size() + ">", expansion));
    }
    Text body = goal == null ? null : Text.of(GOAL, reader.expand(GOAL, goal.getBytes(UTF_8)));
    diagnostics.stopOnErrors();
    return new PortableRules(List.copyOf(texts), body);
  }

  /** The engine's message, placed in what the user wrote. */
  String placed(String message) {
    Matcher place = PLACE.matcher(message);
    if (!place.lookingAt()) {
      return message;
    }
    List<Text> texts = new ArrayList<>(files);
    if (goal != null) {
      texts.add(goal);
    }
    int line = Integer.parseInt(place.group(2));
    return texts.stream()
        .filter(text -> text.name().equals(place.group(1)))
        .filter(text -> line >= 1 && line <= text.origins().size())
        .map(text -> text.origins().get(line - 1) + message.substring(place.end()))
        .findFirst()
        .orElse(message);
  }
}
