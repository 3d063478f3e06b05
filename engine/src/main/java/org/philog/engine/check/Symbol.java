package org.philog.engine.check;

import java.util.List;
import java.util.Set;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;

/**
 * Something that a program or the library declares. Each instance of a component has its own.
 *
 * @param name the full name
 * @param location where its name stands in its declaration
 * @param columns a relation's columns, a branch's fields or a functor's parameters
 */
public record Symbol(
    Category category, String name, Location location, List<Column> columns, Set<String> marks) {
  Symbol(Category category, String name, Location location) {
    this(category, name, location, List.of(), Set.of());
  }

  public boolean isLibrary() {
    return name.startsWith(Names.LIBRARY);
  }

  public boolean isPrivate() {
    return marks.contains("private");
  }

  /** Whether rules outside its component can name it. One that has no instance hides it. */
  public boolean isReachable() {
    return name.indexOf(Variables.MARK) < 0;
  }
}
