package org.philog.engine;

import java.nio.file.Path;

/** Gathers a program's sources and settings, then checks and lowers it. */
@SuppressWarnings("DoNotCallSuggester")
public final class ProgramCompiler {
  public ProgramCompiler library(Library library) {
    throw new UnsupportedOperationException();
  }

  public ProgramCompiler file(Path file) {
    throw new UnsupportedOperationException();
  }

  public ProgramCompiler text(String name, String text) {
    throw new UnsupportedOperationException();
  }

  public ProgramCompiler goal(String body) {
    throw new UnsupportedOperationException();
  }

  public ProgramCompiler includeDirectory(Path directory) {
    throw new UnsupportedOperationException();
  }

  public ProgramCompiler macro(String definition) {
    throw new UnsupportedOperationException();
  }

  public ProgramCompiler functorJar(Path jar) {
    throw new UnsupportedOperationException();
  }

  public CompiledProgram compile() {
    throw new UnsupportedOperationException();
  }
}
