package org.philog.cli.batch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.frontend.CompileDatabase;
import org.philog.frontend.ModuleFile;
import org.philog.frontend.ModuleFolder;

/**
 * The modules that a command line names.
 *
 * @param isSeveral whether it names a folder, a compile database or more than one file, and does
 *     not link them. That changes the output's form.
 */
public record Inputs(List<Input> modules, boolean isSeveral) {
  /**
   * Replaces each folder by the files under it, in the order of their paths, and each compile
   * database by its entries.
   *
   * @param output the folder that the command writes to, whose files are no inputs
   */
  public static Inputs of(
      List<Path> operands,
      List<String> cflags,
      boolean link,
      @Nullable Path output,
      Console console)
      throws IOException {
    Gathered gathered = new Gathered(link, console);
    boolean isSeveral = operands.size() > 1;
    for (Path operand : operands) {
      if (Files.isDirectory(operand)) {
        for (ModuleFile file : filesUnder(operand, cflags, output)) {
          gathered.add(file);
        }
        isSeveral = true;
      } else if (isDatabase(operand)) {
        for (ModuleFile entry : entries(operand, console)) {
          List<String> flags = new ArrayList<>(entry.flags());
          flags.addAll(cflags);
          gathered.add(new ModuleFile(entry.name(), entry.path(), flags, entry.fault()));
        }
        isSeveral = true;
      } else {
        gathered.add(ModuleFile.of(operand, cflags));
      }
    }
    if (link && gathered.files.size() > 1) {
      return new Inputs(List.of(Input.linked(gathered.files)), false);
    }
    return new Inputs(eachAlone(gathered.files), isSeveral && !link);
  }

  private static boolean isDatabase(Path operand) {
    return operand.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }

  static List<Input> eachAlone(List<ModuleFile> files) {
    List<Input> inputs = new ArrayList<>();
    for (ModuleFile file : files) {
      inputs.add(Input.of(file));
    }
    return inputs;
  }

  private static List<ModuleFile> filesUnder(
      Path folder, List<String> cflags, @Nullable Path output) throws IOException {
    List<ModuleFile> files = ModuleFolder.modules(folder, cflags, output);
    if (files.isEmpty()) {
      Path database = folder.resolve("compile_commands.json");
      String hint = Files.exists(database) ? "; did you mean " + database + "?" : "";
      throw new BadInputException(folder, "holds no .ll, .bc, C or C++ file" + hint);
    }
    return files;
  }

  private static List<ModuleFile> entries(Path file, Console console) {
    CompileDatabase database = CompileDatabase.read(file);
    database.warnings().forEach(console.err()::println);
    if (database.modules().isEmpty()) {
      throw new BadInputException(file, "holds no command that compiles C or C++");
    }
    return database.modules();
  }

  /** Takes a file once for each set of flags. A linked program can hold it only once. */
  private static final class Gathered {
    final List<ModuleFile> files = new ArrayList<>();
    private final Map<Path, List<List<String>>> flagsOfFile = new HashMap<>();
    private final boolean link;
    private final Console console;

    Gathered(boolean link, Console console) {
      this.link = link;
      this.console = console;
    }

    void add(ModuleFile file) {
      Path place = file.path().toAbsolutePath();
      Path key = place.toString().contains("..") ? place : place.normalize();
      List<List<String>> seen = flagsOfFile.get(key);
      if (seen == null || file.fault() != null) {
        flagsOfFile.put(key, new ArrayList<>(List.of(file.flags())));
        files.add(file);
      } else if (!seen.contains(file.flags())) {
        seen.add(file.flags());
        if (link) {
          String cause = "it is compiled with several sets of flags; the first is linked";
          console.err().println(file.name() + ": warning: " + cause);
        } else {
          files.add(
              new ModuleFile(file.name() + "#" + seen.size(), file.path(), file.flags(), null));
        }
      }
    }
  }
}
