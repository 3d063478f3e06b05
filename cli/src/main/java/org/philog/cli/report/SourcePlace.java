package org.philog.cli.report;

import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Attachment;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.MetadataNode;
import org.philog.ir.Value;

/** Where debug information puts a value. A line or column of 0 is not known. */
public record SourcePlace(File file, long line, long column) implements Comparable<SourcePlace> {
  private static final List<String> SYSTEM_FOLDERS =
      List.of("/usr/include/", "/include/c++/", "/lib/clang/");

  /** An instruction without a line of its own, such as a phi, takes the next one's in its block. */
  public static @Nullable SourcePlace of(@Nullable Value value) {
    if (value instanceof Block block) {
      return of(block.first());
    } else if (value instanceof Instruction instruction) {
      for (Instruction at = instruction; at != null; at = at.next()) {
        MetadataNode location = at.debugLocation();
        if (location != null && location.integer("line", 0) > 0) {
          return described(location, location.node("scope"));
        }
      }
      return of(instruction.function());
    } else if (value instanceof Argument argument) {
      return of(argument.enclosingFunction());
    } else if (value instanceof Function function) {
      return described(function.subprogram(), function.subprogram());
    } else if (value instanceof GlobalVariable global) {
      for (Attachment at = global.attachments(); at != null; at = at.next()) {
        if (at.kind().equals("dbg")) {
          return described(at.node().node("var"), at.node().node("var"));
        }
      }
    }
    return null;
  }

  /** The calls that were inlined to put an instruction where it is, innermost first. */
  public static List<SourcePlace> inlinedCalls(@Nullable Value value) {
    List<SourcePlace> calls = new ArrayList<>();
    MetadataNode location = value instanceof Instruction at ? at.debugLocation() : null;
    // Malformed metadata may have a cycle.
    Set<MetadataNode> seen = new HashSet<>();
    while (location != null && seen.add(location)) {
      location = location.node("inlinedAt");
      SourcePlace call = location == null ? null : described(location, location.node("scope"));
      if (call != null) {
        calls.add(call);
      }
    }
    return calls;
  }

  private static @Nullable SourcePlace described(
      @Nullable MetadataNode position, @Nullable MetadataNode scope) {
    MetadataNode file = scope == null ? null : scope.node("file");
    String name = file == null ? null : file.text("filename");
    if (position == null || file == null || name == null) {
      return null;
    }
    String directory = file.text("directory");
    boolean standsAlone = directory == null || directory.isEmpty() || new File(name).isAbsolute();
    return new SourcePlace(
        standsAlone ? new File(name) : new File(directory, name),
        position.integer("line", 0),
        position.integer("column", 0));
  }

  public boolean isInSystemHeader() {
    return SYSTEM_FOLDERS.stream().anyMatch(file.getPath()::contains);
  }

  @Override
  public int compareTo(SourcePlace other) {
    int order = file.compareTo(other.file);
    order = order != 0 ? order : Long.compare(line, other.line);
    return order != 0 ? order : Long.compare(column, other.column);
  }
}
