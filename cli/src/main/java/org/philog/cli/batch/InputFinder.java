package org.philog.cli.batch;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.frontend.CompileDatabase;
import org.philog.frontend.ModuleFile;
import org.philog.frontend.ModuleFolder;
import org.philog.frontend.command.FlagCheck;
import org.philog.frontend.tool.FileKinds;
import org.philog.frontend.tool.UserCache;

/** Finds the modules that operands stand for. A file is taken once for each set of flags. */
public final class InputFinder {
  private final List<String> cflags;
  private final boolean links;
  private final boolean usesCache;
  private final Console console;
  private final List<ModuleFile> files = new ArrayList<>();
  private final Map<Path, List<List<String>>> flagsOfFile = new HashMap<>();
  private int operands;
  private boolean hasCollection;

  public InputFinder(List<String> cflags, boolean links, boolean usesCache, Console console) {
    this.cflags = cflags;
    this.links = links;
    this.usesCache = usesCache;
    this.console = console;
  }

  /**
   * Adds a file, standard input, the files under a folder, or the entries of a compile database.
   *
   * @param output the folder that the command writes to, whose files are no inputs
   */
  public void add(Path operand, @Nullable Path output) throws IOException {
    operands++;
    if (operand.toString().equals("-")) {
      ByteArrayOutputStream piped = new ByteArrayOutputStream();
      if (console.in().transferTo(piped) == 0) {
        // It would pass for a module without findings.
        throw new BadInputException(
            "<stdin>", "it is empty; did the command before the pipe fail?");
      }
      add(ModuleFile.piped(piped.toByteArray(), cflags));
    } else if (Files.isDirectory(operand)) {
      addAll(filesUnder(operand, output));
    } else if (FileKinds.isDatabase(operand)) {
      addAll(entries(operand));
    } else {
      add(ModuleFile.of(operand, cflags));
    }
  }

  /** What was added. {@code main} picks one program from files that are linked. */
  public Inputs inputs(@Nullable Path main) throws IOException {
    ModuleFile start = main == null ? null : find(main);
    if (links && files.size() > 1) {
      return new Inputs(List.of(Input.linked(files, start)), false);
    }
    return new Inputs(Inputs.eachAlone(files), !links && (hasCollection || operands > 1));
  }

  private ModuleFile find(Path main) throws IOException {
    if (!Files.exists(main)) {
      throw new BadInputException(main, "no such file");
    }
    for (ModuleFile file : files) {
      if (Files.exists(file.path()) && Files.isSameFile(file.path(), main)) {
        return file;
      }
    }
    throw new BadInputException(main, "--main names a file that is not among the inputs");
  }

  private List<ModuleFile> filesUnder(Path folder, @Nullable Path output) throws IOException {
    List<ModuleFile> found = ModuleFolder.modules(folder, cflags, output);
    if (found.isEmpty()) {
      Path database = folder.resolve("compile_commands.json");
      String hint = Files.exists(database) ? "; did you mean " + database + "?" : "";
      throw new BadInputException(folder, "holds no .ll, .bc, C or C++ file" + hint);
    }
    return found;
  }

  private List<ModuleFile> entries(Path file) {
    FlagCheck check = new FlagCheck(usesCache ? UserCache.folder("flags") : null);
    CompileDatabase database = CompileDatabase.read(file, cflags, check);
    database.warnings().forEach(console.err()::println);
    if (database.modules().isEmpty()) {
      throw new BadInputException(file, "holds no command that compiles C or C++");
    }
    return database.modules();
  }

  private void addAll(List<ModuleFile> collection) {
    hasCollection = true;
    for (ModuleFile file : collection) {
      add(file);
    }
  }

  private void add(ModuleFile file) {
    Path place = file.path().toAbsolutePath();
    Path key = place.toString().contains("..") ? place : place.normalize();
    List<List<String>> seen = flagsOfFile.get(key);
    if (seen == null || file.fault() != null) {
      flagsOfFile.put(key, new ArrayList<>(List.of(file.flags())));
      files.add(file);
    } else if (!seen.contains(file.flags())) {
      seen.add(file.flags());
      if (!links) {
        files.add(file.named(file.name() + "#" + seen.size()));
      } else if (seen.size() == 2) {
        String cause = "it is compiled with several sets of flags; the first is linked";
        console.err().println(file.name() + ": warning: " + cause);
      }
    }
  }
}
