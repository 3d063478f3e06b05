package org.philog.engine.schema;

import java.util.List;
import java.util.Set;
import org.philog.engine.core.Location;

/**
 * A relation as its author declared it.
 *
 * @param name the full name, under which a database knows it, such as {@code philog.loop}
 * @param doc the {@code ///} lines above it, without the slashes
 * @param marks the names of its annotations, such as {@code private} for {@code @[private]}
 */
public record Declaration(
    String name, List<Column> columns, String doc, Set<String> marks, Location location) {
  public String shortName() {
    return Names.shortName(name);
  }

  /** Whether it is no part of the library's interface, and so is known only by its full name. */
  public boolean isPrivate() {
    return marks.contains("private");
  }

  /** Whether users may add facts and rules to it. */
  public boolean isExtensible() {
    return marks.contains("extensible");
  }

  /** Whether its rules replace each use of it, so that its rows are stored only to be output. */
  public boolean isView() {
    return marks.contains("view");
  }

  /** Whether Java fills it. */
  public boolean isProvided() {
    return marks.contains("provided");
  }

  /** Reads {@code name(column: Type, ...)}. */
  public String signature() {
    StringBuilder text = new StringBuilder(shortName()).append('(');
    String separator = "";
    for (Column column : columns) {
      text.append(separator).append(column.name()).append(": ").append(column.type());
      separator = ", ";
    }
    return text.append(')').toString();
  }
}
