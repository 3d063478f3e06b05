package org.philog.policy.compare;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.philog.frontend.tool.Fingerprint;
import org.philog.policy.compare.Workshop.Program;

/**
 * Times programs against each other. They run in rounds, each once a round and in a new order, so
 * that a change in the machine's speed falls on all alike. A first round warms the caches, and is
 * not counted. Programs with the same code are run as one.
 *
 * @param repeats the number of rounds that count
 * @param limit for one run
 * @param counts whether Callgrind runs each program too
 */
public record Bench(int repeats, Duration limit, boolean counts) {
  public static final int MOST_REPEATS = 1000;

  /** The runs of one program so far. */
  private static final class Runs {
    final Program program;
    final List<Double> seconds = new ArrayList<>();
    final Set<String> behaviours = new HashSet<>();
    int status;
    boolean timedOut;

    Runs(Program program) {
      this.program = program;
    }
  }

  /** Gives a measurement for each program. They run with the user's rights, on empty input. */
  List<Measurement> measure(Workshop shop, List<Program> programs, ProcessBuilder command)
      throws IOException {
    Map<String, Runs> byCode = new LinkedHashMap<>();
    programs.forEach(program -> byCode.putIfAbsent(program.code(), new Runs(program)));
    List<Runs> order = new ArrayList<>(byCode.values());
    Random random = new Random(0);
    for (int round = 0; round <= repeats; round++) {
      for (Runs runs : order) {
        if (!runs.timedOut) {
          runOnce(shop, runs, command);
        }
      }
      Collections.shuffle(order, random);
    }
    Map<String, Measurement> measured = new LinkedHashMap<>();
    for (Runs runs : order) {
      measured.put(runs.program.code(), conclude(shop, runs, command));
    }
    return programs.stream().map(one -> Objects.requireNonNull(measured.get(one.code()))).toList();
  }

  private void runOnce(Workshop shop, Runs runs, ProcessBuilder command) throws IOException {
    Workshop.Ended ended = shop.run(runs.program, command, limit);
    if (ended == null) {
      runs.timedOut = true;
      return;
    }
    runs.status = ended.status();
    runs.seconds.add(ended.seconds());
    runs.behaviours.add(ended.status() + " " + new Fingerprint().add(shop.file("out")).finish());
  }

  private Measurement conclude(Workshop shop, Runs runs, ProcessBuilder command)
      throws IOException {
    String code = runs.program.code();
    if (runs.timedOut) {
      return new Measurement(code, List.of(), "", Double.NaN);
    }
    return new Measurement(
        code,
        runs.seconds.subList(1, runs.seconds.size()),
        runs.behaviours.size() == 1 ? runs.behaviours.iterator().next() : "",
        counts ? Callgrind.count(shop, runs.program, command, runs.status, limit) : Double.NaN);
  }
}
