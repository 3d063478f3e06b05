package org.philog.cli.batch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.cost.Profile;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.Status;
import org.philog.frontend.ArchiveSearch;
import org.philog.frontend.Linker;
import org.philog.frontend.ModuleFile;
import org.philog.frontend.ModuleReader;
import org.philog.frontend.SourceCache;
import org.philog.frontend.tool.UserCache;
import org.philog.ir.IrModule;

/**
 * Makes a module of an input.
 *
 * @param jobs how many files of a linked program are read at once
 * @param keepsCompiled whether source goes through the cache
 */
public record InputLoader(int jobs, boolean keepsCompiled) {
  public IrModule load(Input input, Console console) throws IOException {
    return input.isLinked()
        ? link(input, console)
        : checked(input, load(input.files().get(0)), console);
  }

  /** Warns if the module's profile does not fit it. */
  static IrModule checked(Input input, IrModule module, Console console) {
    String stale = Profile.staleWarning(module);
    if (stale != null) {
      console.err().println(input.name() + ": warning: " + stale);
    }
    return module;
  }

  public IrModule load(ModuleFile file) {
    return ModuleReader.load(file, cache(file));
  }

  /** An input's files, with the headers that the cache knows them to have read. */
  public List<Path> filesOf(Input input) {
    List<Path> paths = new ArrayList<>();
    for (ModuleFile file : input.files()) {
      paths.add(file.path());
      SourceCache cache = cache(file);
      if (cache != null) {
        cache.filesRead(file).forEach(header -> paths.add(Path.of(header)));
      }
    }
    return paths;
  }

  /** Null if the file is not source, or is not to be cached. */
  @Nullable SourceCache cache(ModuleFile file) {
    return keepsCompiled && file.isSource() && file.content() == null
        ? new SourceCache(UserCache.folder("sources"), SourceCache.MOST_BYTES)
        : null;
  }

  /** Each bad file is reported. Then nothing is linked, since a part would pass for the whole. */
  private IrModule link(Input program, Console console) throws IOException {
    ModuleFile main = program.main();
    List<Linker.Part> members = new ArrayList<>();
    try (Linker linker = new Linker()) {
      int status =
          Batch.run(
              Inputs.eachAlone(program.files()),
              jobs,
              console,
              (input, own) -> {
                Linker.Part part = linker.prepare(input.name(), load(input, own));
                return () -> {
                  if (main == null) {
                    linker.add(part);
                  } else {
                    members.add(part);
                  }
                  return Status.DONE;
                };
              });
      if (status != Status.DONE) {
        throw new BadInputException(Failures.PROGRAM, "nothing was linked");
      }
      if (main != null) {
        ArchiveSearch search =
            new ArchiveSearch(members.get(program.files().indexOf(main)), members);
        search.warnings().forEach(console.err()::println);
        search.program().forEach(linker::add);
      }
      return linker.link();
    }
  }
}
