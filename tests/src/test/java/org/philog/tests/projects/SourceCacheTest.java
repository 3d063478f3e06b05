package org.philog.tests.projects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.frontend.ModuleFile;
import org.philog.frontend.ModuleReader;
import org.philog.frontend.SourceCache;
import org.philog.tests.support.Tools;

class SourceCacheTest {
  @TempDir Path folder;
  private Path source;
  private Path header;
  private SourceCache cache;

  @BeforeEach
  void writeSources() throws IOException {
    Tools.require("clang-22");
    header = write("late #$ folder/sub/name.h", "#define NAME one\n");
    source =
        write(
            "src/a.c",
            """
            #include "sub/name.h"
            #if __has_include(<extra.h>) || defined(EXTRA)
            void extra(void) {}
            #endif
            void NAME(void) {}
            """);
    cache = new SourceCache(folder.resolve("cache"), SourceCache.MOST_BYTES);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private List<String> functions(String... more) {
    List<String> flags = new ArrayList<>(List.of(more));
    flags.add("-I" + folder.resolve("early"));
    flags.add("-I" + folder.resolve("late #$ folder"));
    return ModuleReader.load(ModuleFile.of(source, flags), cache).definitions().stream()
        .map(function -> function.name())
        .toList();
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private Object onlyEntry() throws IOException {
    assertThat(entries()).hasSize(1);
    return Files.readAttributes(entries().get(0), BasicFileAttributes.class).fileKey();
  }

  @Test
  void theSameContentIsNotCompiledAgain() throws IOException {
    assertThat(functions()).containsExactly("one");
    Object written = onlyEntry();
    Files.writeString(header, Files.readString(header));
    write("src/unrelated.h", "");
    assertThat(functions()).containsExactly("one");
    assertThat(onlyEntry()).isEqualTo(written);
  }

  @Test
  void aChangeToFlagsSourceOrHeadersIsSeen() throws IOException {
    assertThat(functions()).containsExactly("one");
    assertThat(functions("-DEXTRA")).containsExactly("extra", "one");
    FileTime saved = Files.getLastModifiedTime(header);
    Files.setLastModifiedTime(Files.writeString(header, "#define NAME two\n"), saved);
    assertThat(functions()).containsExactly("two");
    Files.writeString(source, "void own(void) {}");
    assertThat(functions()).containsExactly("own");
  }

  @Test
  void aHeaderThatAppearsIsSeen() throws IOException {
    assertThat(functions()).containsExactly("one");
    write("early/sub/name.h", "#define NAME earlier\n");
    assertThat(functions()).containsExactly("earlier");
    write("src/sub/name.h", "#define NAME beside\n");
    assertThat(functions()).containsExactly("beside");
    write("early/extra.h", "");
    assertThat(functions()).containsExactly("extra", "beside");
  }

  @Test
  void aDamagedEntryOrUnusableFolderOnlyCostsACompilation() throws IOException {
    assertThat(functions()).containsExactly("one");
    byte[] bytes = Files.readAllBytes(entries().get(0));
    bytes[bytes.length - 20] ^= 1;
    Files.write(entries().get(0), bytes);
    assertThat(functions()).containsExactly("one");
    cache = new SourceCache(source.resolve("not a folder"), SourceCache.MOST_BYTES);
    assertThat(functions()).containsExactly("one");
  }

  @Test
  void entriesPastTheBoundAreDeleted() throws IOException {
    cache = new SourceCache(folder.resolve("cache"), 100);
    assertThat(functions()).containsExactly("one");
    assertThat(entries()).isEmpty();
  }

  @Test
  void aHeaderThatAMacroAsksForIsSeen() throws IOException {
    Files.writeString(
        source, "#define H <extra.h>\n#if __has_include(H)\nvoid extra(void) {}\n#endif\n");
    assertThat(functions()).isEmpty();
    Object written = onlyEntry();
    assertThat(functions()).isEmpty();
    assertThat(onlyEntry()).isEqualTo(written);
    write("early/extra.h", "");
    assertThat(functions()).containsExactly("extra");
  }

  @Test
  void aMissingEmbeddedFileIsAnError() throws IOException {
    Files.writeString(source, "char data[] = {0,\n#embed \"data.bin\"\n};\nvoid f(void) {}\n");
    assertThatThrownBy(this::functions).hasMessageContaining("'data.bin' file not found");
    Path data = write("src/data.bin", "abc");
    assertThat(functions()).containsExactly("f");
    Files.delete(data);
    assertThatThrownBy(this::functions).hasMessageContaining("'data.bin' file not found");
  }
}
