package org.philog.spark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Divides a corpus into the batches that become tasks. */
final class Batches {
  /** Even an empty module takes time to open and to plan for, so each counts as this much more. */
  static final long OVERHEAD_BYTES = 32 << 10;

  /** A small corpus is cut finer than asked, so that no core idles while another has a queue. */
  private static final int BATCHES_PER_CORE = 4;

  private Batches() {}

  /** The largest modules come first, so that the job does not end waiting for one of them. */
  static List<List<ModuleFile>> of(List<ModuleFile> modules, long mostBytes, int cores) {
    long total = modules.stream().mapToLong(Batches::weight).sum();
    long limit = Math.min(mostBytes, total / ((long) cores * BATCHES_PER_CORE));
    List<ModuleFile> sorted = new ArrayList<>(modules);
    sorted.sort(
        Comparator.comparingLong(ModuleFile::bytes).reversed().thenComparing(ModuleFile::name));
    List<List<ModuleFile>> batches = new ArrayList<>();
    long room = 0;
    for (ModuleFile module : sorted) {
      if (weight(module) > room) {
        batches.add(new ArrayList<>());
        room = limit;
      }
      batches.get(batches.size() - 1).add(module);
      room -= weight(module);
    }
    return batches;
  }

  private static long weight(ModuleFile module) {
    return module.bytes() + OVERHEAD_BYTES;
  }
}
