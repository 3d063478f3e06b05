package org.philog.frontend.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.philog.frontend.tool.FileKinds;
import org.philog.ir.IrException;

/**
 * Carries out a compiler's command. Clang is asked which jobs it would run, so none of its flags
 * needs to be understood here. Those that make code go through a {@link Compilation}, and the
 * others are run as they are. A command that makes no code is left to the compiler.
 */
public final class Driver {
  private static final Set<String> WITHOUT_CODE =
      Set.of("-E", "-M", "-MM", "-fsyntax-only", "-###", "--version", "--help");
  private static final Pattern LINKED = Pattern.compile(".*\\.(o|a|so|dylib)(\\.\\d+)*");
  private static final Pattern TAKES_A_FLAG = Pattern.compile("-X.*|-mllvm|-o|-M[FTQJ]");

  /** What a shell gives for a program that it cannot find or start. */
  private static final Set<Integer> NOT_STARTED = Set.of(126, 127);

  private final List<String> command;
  private final Processes processes;
  private final PrintStream err;

  public Driver(List<String> command, Processes processes, PrintStream err) {
    this.command = command;
    this.processes = processes;
    this.err = err;
  }

  /** Gives the exit status. */
  public int run(Rewriter rewriter) throws IOException {
    if (command.contains("-shared") && command.contains("-p") && plainlyMakesNoCode()) {
      // Libtool takes the -p in CC for the compiler's and repeats it, and clang would warn.
      return processes.run(command.stream().filter(word -> !word.equals("-p")).toList(), null);
    }
    if (rewriter.places().isEmpty() || plainlyMakesNoCode()) {
      return processes.become(command);
    }
    if (String.join("", command).indexOf('\uFFFD') >= 0) {
      throw new IrException(
          command.get(0),
          0,
          0,
          "an argument is not UTF-8, so philog would not pass it on as it is");
    }
    List<String> added = new ArrayList<>(List.of("-###"));
    if (processes.errorsAreOnScreen()) {
      added.add("-fcolor-diagnostics");
    }
    // The driver's temporary objects then lie where they are cleaned up.
    List<String> question = new ArrayList<>(List.of("env", "TMPDIR=" + processes.scratch()));
    question.addAll(commandWith(added));
    Path answer = processes.scratch().resolve("jobs");
    int status = processes.run(question, answer);
    Plan plan = Plan.read(new String(Files.readAllBytes(answer), UTF_8), added);
    if (!plan.isClang() && !NOT_STARTED.contains(status)) {
      refuseSources();
    }
    if (status != 0 || plan.hasError() || plan.compilations().isEmpty()) {
      return status == 0 || NOT_STARTED.contains(status) || plan.hasError() || !plan.isClang()
          ? processes.become(command)
          : status;
    }
    return runJobs(plan, rewriter);
  }

  /** Spares most commands of a build that need no pass the question to the compiler. */
  private boolean plainlyMakesNoCode() {
    boolean mayHaveSource = false;
    for (int at = 1; at < command.size(); at++) {
      String word = command.get(at);
      if (TAKES_A_FLAG.matcher(word).matches()) {
        at++;
      } else if (WITHOUT_CODE.contains(word)) {
        return true;
      } else if (word.startsWith("-")) {
        mayHaveSource |= word.equals("-") || word.startsWith("-x") || word.startsWith("--lang");
      } else {
        mayHaveSource |= word.startsWith("@") || !LINKED.matcher(word).matches();
      }
    }
    return !mayHaveSource;
  }

  /** The flags go before the user's, which override them, and after a launcher's compiler. */
  private List<String> commandWith(List<String> flags) {
    int first = 1;
    while (first < command.size() && !command.get(first).matches("(?s)[-@].*")) {
      first++;
    }
    List<String> words = new ArrayList<>(command);
    if (processes.errorsAreOnScreen()) {
      words.remove("-fdiagnostics-color=auto");
    }
    words.addAll(Math.min(first, words.size()), flags);
    return words;
  }

  private void refuseSources() {
    for (String word : command.subList(1, command.size())) {
      boolean isSource = !word.startsWith("-") && FileKinds.isInput(Path.of(word));
      if (isSource || word.equals("-") || word.startsWith("@") || word.startsWith("-xc")) {
        throw new IrException(
            word, 0, 0, command.get(0) + " is not clang, so philog's passes cannot be put in");
      }
    }
  }

  private int runJobs(Plan plan, Rewriter rewriter) throws IOException {
    boolean isVerbose = command.contains("-v") || command.contains("--verbose");
    if (isVerbose) {
      plan.banner().forEach(err::println);
    }
    plan.diagnostics().forEach(err::println);
    writeDatabaseEntry();
    int status = 0;
    Set<String> missing = new HashSet<>();
    for (Job job : plan.jobs()) {
      if (job.words().stream().anyMatch(missing::contains)) {
        missing.add(job.output());
        continue;
      }
      if (isVerbose) {
        err.println(job.shown());
      }
      int result =
          plan.compilations().contains(job) && canWrite(job)
              ? compile(job, rewriter)
              : runAsItIs(job);
      if (result != 0) {
        status = status == 0 ? result : status;
        missing.add(job.output());
        removeOutput(job);
      }
    }
    return status;
  }

  /** The driver writes what {@code -MJ} asks for itself, but not under {@code -###}. */
  private void writeDatabaseEntry() throws IOException {
    for (int at = 1; at < command.size(); at++) {
      String word = command.get(at);
      if (word.startsWith("-MJ")
          && processes.run(
                  commandWith(List.of("-fdriver-only")), processes.scratch().resolve("jobs"))
              == 0) {
        Path entry =
            processes
                .directory()
                .resolve(word.equals("-MJ") ? command.get(at + 1) : word.substring(3));
        Files.writeString(entry, Files.readString(entry).replace(" \"-fdriver-only\",", ""));
      }
    }
  }

  /** If not, the job is left to fail with the compiler's own message. */
  private boolean canWrite(Job job) {
    Path output = processes.directory().resolve(job.output());
    return job.output().equals("-")
        || Files.isWritable(output)
        || Files.isWritable(output.resolveSibling(""));
  }

  private int compile(Job job, Rewriter rewriter) {
    try {
      return new Compilation(job, rewriter, processes, err).run();
    } catch (IOException | RuntimeException | VirtualMachineError | AssertionError failure) {
      return rewriter.report(job, failure);
    }
  }

  private int runAsItIs(Job job) throws IOException {
    int status = processes.run(job.words(), null);
    if (status != 0 && !job.isClang()) {
      String program = job.words().get(0);
      err.printf(
          "%s: error: %s command failed with exit code %d (use -v to see invocation)%n",
          Path.of(command.get(0)).getFileName(),
          program.endsWith("as") ? "assembler" : "linker",
          status);
    }
    return status;
  }

  /** As the driver does, lest an old output pass for the new one. */
  private void removeOutput(Job job) throws IOException {
    Path output = processes.directory().resolve(job.output());
    if (!job.output().equals("-") && Files.isRegularFile(output, LinkOption.NOFOLLOW_LINKS)) {
      Files.delete(output);
    }
  }
}
