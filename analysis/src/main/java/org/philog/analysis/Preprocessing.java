package org.philog.analysis;

import java.nio.file.Path;
import java.util.List;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.syntax.FileSnapshot;

/** Internal. The values of {@code -I} and {@code -M}. */
public record Preprocessing(List<Path> includeDirectories, List<String> macros) {
  public ProgramCompiler compiler(FileSnapshot files) {
    ProgramCompiler compiler = new ProgramCompiler(files);
    for (Path directory : includeDirectories) {
      compiler.includeDirectory(directory);
    }
    for (String definitions : macros) {
      compiler.macros(definitions);
    }
    return compiler;
  }
}
