package org.philog.proof.smt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Z3 as a process, which answers many queries and is killed when it passes a deadline. */
public final class Solver implements AutoCloseable {
  /** The reason given for a query that passed its deadline. */
  public static final String TOO_LATE = "z3 ran out of time";

  private static final int MOST_MEGABYTES = 2048;
  private static final String END = "end-of-answer";
  private static final int LONGEST_EASY = 10_000;
  private static final int FEW_CONFLICTS = 300;
  private static final Pattern HARD = Pattern.compile("forall|fp\\.|to_fp");
  private static final Pattern VALUE =
      Pattern.compile("\\(p(\\d+)\\s+(true|false|#x[0-9a-f]+|#b[01]+)\\)");

  private final String program;
  private final Thread killer = new Thread(this::kill);
  private volatile @Nullable Process process;
  private long deadline;
  private boolean isPushed;

  /** The process starts with the first query. */
  public Solver(String program) {
    this.program = program;
    Runtime.getRuntime().addShutdownHook(killer);
  }

  /** Sets the time that the queries from now on have in all. */
  public void allow(Duration time) {
    deadline = System.nanoTime() + time.toNanos();
  }

  /**
   * Looks for a model in which the formula holds for all values of {@code bound}.
   *
   * @return each probe's value there, or null if there is no model
   * @throws Undecided if the solver is missing, fails, gives up or runs out of time
   */
  public @Nullable Map<Term, Term> solve(Term formula, List<Term> bound, List<Term> probes) {
    if (formula.isFalse()) {
      return null;
    }
    String script = Script.of(bound.isEmpty() ? eased(formula) : formula, bound, probes);
    String answer = isEasy(script) ? checkBriefly(script) : "unknown";
    if (answer.equals("unknown")) {
      isPushed = false;
      answer = ask("(reset)\n" + ownLimit() + script + "(check-sat)");
    }
    return switch (answer) {
      case "unsat" -> null;
      case "sat" -> probes.isEmpty() ? Map.of() : values(probes);
      case "unknown" -> throw new Undecided("z3 gave up");
      default -> throw failure(answer);
    };
  }

  /** A formula with a model just if this one has, which spares Z3 the bits of hard arithmetic. */
  private Term eased(Term formula) {
    List<Term> within = Terms.within(List.of(formula));
    if (within.stream().noneMatch(Nonlinear::isHard)) {
      return formula;
    }
    Term sample = Samples.satisfying(formula, within, commands -> ask(freshScope() + commands));
    return sample != null
        ? sample
        : within.stream().map(Nonlinear::lemma).reduce(formula, Term::and);
  }

  /** Commands that forget the last query. */
  private String freshScope() {
    String start = isPushed && process != null ? "(pop)\n" : "(reset)\n";
    isPushed = true;
    return start + ownLimit() + "(push)\n";
  }

  private static boolean isEasy(String script) {
    return script.length() <= LONGEST_EASY && !HARD.matcher(script).find();
  }

  /**
   * Z3 takes 6 ms to reset and to set up its full strategy, which is 30 times what a peephole's
   * query takes. So an easy one first goes straight to a core solver, for a few conflicts.
   */
  private String checkBriefly(String script) {
    String core =
        script.contains("(declare-fun")
            ? "solve-eqs (using-params smt"
            : "bit-blast (using-params sat";
    String check =
        "(check-sat-using (then (using-params simplify :som true) "
            + core
            + " :max_conflicts "
            + FEW_CONFLICTS
            + ")))";
    return ask(freshScope() + script + check);
  }

  /** Stops a solver that outlives a killed philog. */
  private String ownLimit() {
    return "(set-option :timeout " + Math.min(Integer.MAX_VALUE, millisecondsLeft() + 1000) + ")\n";
  }

  private Map<Term, Term> values(List<Term> probes) {
    StringBuilder request = new StringBuilder("(get-value (");
    for (int i = 0; i < probes.size(); i++) {
      request.append(" p").append(i);
    }
    String answer = ask(request + "))");
    Map<Term, Term> values = new HashMap<>();
    Matcher found = VALUE.matcher(answer);
    for (Term probe : probes) {
      if (!found.find()) {
        throw failure(answer);
      }
      String text = found.group(2);
      BigInteger number =
          text.startsWith("#")
              ? new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 2)
              : BigInteger.valueOf(text.equals("true") ? 1 : 0);
      values.put(probe, probe.terms.constant(probe.width(), number));
    }
    return values;
  }

  private String ask(String commands) {
    if (millisecondsLeft() <= 0) {
      throw failure("");
    }
    Process running = started();
    CompletableFuture<Boolean> overdue =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, millisecondsLeft() + 1, TimeUnit.MILLISECONDS);
    var unused = overdue.thenRun(() -> kill(running));
    StringBuilder answer = new StringBuilder();
    try {
      running.outputWriter(UTF_8).append(commands).append("\n(echo \"" + END + "\")\n").flush();
      BufferedReader reader = running.inputReader(UTF_8);
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        if (line.contains(END)) {
          return answer.toString().strip();
        }
        answer.append(line).append('\n');
      }
      throw failure(answer.toString());
    } catch (IOException e) {
      throw failure(answer.toString());
    } finally {
      overdue.cancel(false);
    }
  }

  private Process started() {
    Process running = process;
    if (running == null || !running.isAlive()) {
      try {
        running =
            new ProcessBuilder(program, "-in", "-memory:" + MOST_MEGABYTES)
                .redirectErrorStream(true)
                .start();
      } catch (IOException e) {
        throw new Undecided("cannot run z3; install the package z3, and put it on PATH");
      }
      process = running;
    }
    return running;
  }

  private Undecided failure(String output) {
    boolean isLate = millisecondsLeft() <= 0;
    kill();
    if (isLate) {
      return new Undecided(TOO_LATE);
    }
    return new Undecided("z3 failed: " + output.lines().findFirst().orElse("it gave no answer"));
  }

  private long millisecondsLeft() {
    return (deadline - System.nanoTime()) / 1_000_000;
  }

  private void kill() {
    Process running = process;
    process = null;
    if (running != null) {
      kill(running);
      running.onExit().join();
    }
  }

  private static void kill(Process running) {
    // The program on PATH may be a script that starts the solver.
    List<ProcessHandle> children = running.descendants().toList();
    running.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    kill();
    try {
      Runtime.getRuntime().removeShutdownHook(killer);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to kill.
    }
  }
}
