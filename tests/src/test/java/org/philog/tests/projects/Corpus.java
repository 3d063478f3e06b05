package org.philog.tests.projects;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Folders of small modules that differ in size, and what commands make of them. */
final class Corpus {
  private Corpus() {}

  /** A module with this many loops, and a callback that is worth specializing on. */
  static String module(int loops) {
    StringBuilder text = new StringBuilder();
    for (int n = 0; n < loops; n++) {
      text.append(
          """
          define internal i32 @loopN(ptr %f) noinline {
          entry:
            br label %head
          head:
            %i = phi i32 [0, %entry], [%next, %head]
            %r = call i32 %f(i32 %i)
            %next = add i32 %i, 1
            %more = icmp slt i32 %next, 1N
            br i1 %more, label %head, label %end
          end:
            ret i32 %r
          }
          define i32 @useN() {
            %r = call i32 @loopN(ptr @twice)
            ret i32 %r
          }
          """
              .replace("N", Integer.toString(n)));
    }
    return text + "define internal i32 @twice(i32 %x) {\n  %r = shl i32 %x, 1\n  ret i32 %r\n}\n";
  }

  /** Writes {@code m000.ll} and so on. The first is the largest, so that it ends late. */
  static Path write(Path folder, int count) throws IOException {
    Files.createDirectories(folder);
    for (int n = 0; n < count; n++) {
      Files.writeString(folder.resolve("m%03d.ll".formatted(n)), module(n == 0 ? 100 : n % 5));
    }
    return folder;
  }

  /** The text of each file under a folder. */
  static Map<String, String> contents(Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    Map<String, String> texts = new TreeMap<>();
    for (Path file : files) {
      texts.put(folder.relativize(file).toString(), Files.readString(file));
    }
    return texts;
  }
}
