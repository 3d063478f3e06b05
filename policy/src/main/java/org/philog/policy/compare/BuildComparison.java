package org.philog.policy.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.policy.compare.Project.Build;

/** Builds a project under variants, each once, and measures the builds on workloads. */
public final class BuildComparison implements AutoCloseable {
  private final Project project;
  private final Bench bench;
  private final Workshop shop = new Workshop();
  private final Map<Variant, Build> builds = new LinkedHashMap<>();
  private volatile String activity = "";

  public BuildComparison(Project project, Bench bench) {
    this.project = project;
    this.bench = bench;
  }

  /** What it is doing. Any thread may ask. */
  public String activity() {
    return activity;
  }

  /** The first variant is the baseline. {@code workload} is a shell command; null runs nothing. */
  public Results measure(String name, List<Variant> variants, @Nullable String workload)
      throws IOException {
    return measure(name, variants, workload, bench);
  }

  Results measure(String name, List<Variant> variants, @Nullable String workload, Bench how)
      throws IOException {
    List<Build> built = new ArrayList<>();
    for (Variant variant : variants) {
      built.add(buildOf(variant));
    }
    List<Outcome> outcomes = new ArrayList<>(built.stream().map(Build::outcome).toList());
    if (workload != null) {
      activity = "running " + workload;
      List<Measurement> measured =
          how.measure(
              shop, built.stream().map(Build::program).toList(), Project.shell(shop, workload));
      for (int at = 0; at < outcomes.size(); at++) {
        outcomes.set(at, outcomes.get(at).with(measured.get(at)));
      }
    }
    return new Results(name, outcomes, Grid.EMPTY);
  }

  /** Builds the baseline and tries the workloads on it, so that a wrong command shows early. */
  public void tryOut(Variant baseline, List<String> workloads) throws IOException {
    Build build = buildOf(baseline);
    for (String workload : workloads) {
      Workshop.Ended ended =
          shop.run(build.program(), Project.shell(shop, workload), bench.limit());
      if (ended == null) {
        throw new IOException(
            workload + " ran for over " + bench.limit().toSeconds() + " s; --timeout allows more");
      }
      if (ended.status() != 0) {
        throw shop.failure(
            workload + " ended with status " + ended.status() + " under " + baseline.label());
      }
    }
  }

  private Build buildOf(Variant variant) throws IOException {
    Build build = builds.get(variant);
    if (build == null) {
      activity = "building under " + variant.label();
      build = project.build(shop, variant);
      builds.put(variant, build);
    }
    return build;
  }

  Bench bench() {
    return bench;
  }

  /** What philog warned of during the builds, each once. */
  public List<String> warnings() {
    return builds.values().stream().flatMap(build -> build.warnings().stream()).distinct().toList();
  }

  /** The variants that have been built, in that order. */
  public List<Variant> variants() {
    return List.copyOf(builds.keySet());
  }

  /**
   * The lines of a variant's log of decisions, without the header, and with the project's paths.
   */
  public List<String> decisions(Variant variant) throws IOException {
    Build build = buildOf(variant);
    List<String> lines =
        Files.exists(build.decisions()) ? Files.readAllLines(build.decisions()) : List.of();
    String copy = shop.work() + "/";
    String original = project.folder().toRealPath() + "/";
    return lines.stream().skip(1).map(line -> line.replace(copy, original)).toList();
  }

  @Override
  public void close() {
    shop.close();
  }
}
