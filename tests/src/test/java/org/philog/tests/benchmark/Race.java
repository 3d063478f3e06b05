package org.philog.tests.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Times {@code ./philog run} beside compiled Soufflé, as whole processes on all cores, in turns.
 *
 * <p>Run it from the project's root as a single source file, with folders that each hold a {@code
 * program.dl}, its {@code expected.txt} and perhaps {@code facts}. It needs GNU {@code time} and a
 * 64-bit {@code souffle} on PATH. Soufflé's C++ compile is not counted.
 */
public final class Race {
  private static final int ROUNDS = Integer.getInteger("rounds", 3);
  private static final String CORES = Integer.toString(Runtime.getRuntime().availableProcessors());

  private record Usage(double seconds, double megabytes) {}

  private final Path scratch;

  private Race(Path scratch) {
    this.scratch = scratch;
  }

  public static void main(String[] workloads) throws IOException, InterruptedException {
    Race race = new Race(Files.createDirectories(Path.of("tests", "target", "race")));
    double logSum = 0;
    for (String workload : workloads) {
      logSum += Math.log(race.speedUp(Path.of(workload)));
    }
    System.out.printf(
        "%.2fx compiled Souffle (geometric mean)%n", Math.exp(logSum / workloads.length));
  }

  private double speedUp(Path workload) throws IOException, InterruptedException {
    Path program = workload.resolve("program.dl");
    Path binary =
        scratch.resolve(workload.getFileName() + "-" + Files.readString(program).hashCode());
    if (!Files.exists(binary)) {
      run(List.of("souffle", "-w", "-j", CORES, "-o", binary.toString(), program.toString()));
    }
    List<Usage> ours = new ArrayList<>();
    List<Usage> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      ours.add(measure(workload, "./philog", "run", program.toString()));
      theirs.add(measure(workload, binary.toString()));
    }
    Usage philog = median(ours);
    Usage souffle = median(theirs);
    System.out.printf(
        "%-16s philog %5.2f s %4.0f MB | Souffle %5.2f s %4.0f MB | %5.1fx the speed, %.1fx the memory%n",
        workload.getFileName(),
        philog.seconds,
        philog.megabytes,
        souffle.seconds,
        souffle.megabytes,
        souffle.seconds / philog.seconds,
        philog.megabytes / souffle.megabytes);
    return souffle.seconds / philog.seconds;
  }

  private Usage measure(Path workload, String... program) throws IOException, InterruptedException {
    Path usage = scratch.resolve("usage");
    List<String> command = new ArrayList<>(List.of("time", "-o", usage.toString(), "-f", "%e %M"));
    command.addAll(List.of(program));
    command.addAll(List.of("-j", CORES, "-D", scratch.toString()));
    if (Files.isDirectory(workload.resolve("facts"))) {
      command.addAll(List.of("-F", workload.resolve("facts").toString()));
    }
    List<String> printed = run(command).sorted().toList();
    if (!printed.equals(
        Files.readString(workload.resolve("expected.txt")).lines().sorted().toList())) {
      throw new IllegalStateException(program[0] + " is wrong on " + workload + ": " + printed);
    }
    String[] figures = Files.readString(usage).strip().split(" ");
    return new Usage(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]) / 1024);
  }

  private Stream<String> run(List<String> command) throws IOException, InterruptedException {
    Path printed = scratch.resolve("printed");
    int status =
        new ProcessBuilder(command).inheritIO().redirectOutput(printed.toFile()).start().waitFor();
    if (status != 0) {
      throw new IllegalStateException(command + " ended with status " + status);
    }
    return Files.readString(printed).lines();
  }

  private static Usage median(List<Usage> runs) {
    return new Usage(
        runs.stream().mapToDouble(Usage::seconds).sorted().toArray()[runs.size() / 2],
        runs.stream().mapToDouble(Usage::megabytes).sorted().toArray()[runs.size() / 2]);
  }
}
