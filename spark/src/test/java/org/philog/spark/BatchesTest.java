package org.philog.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BatchesTest {
  private static final long MEGABYTE = 1 << 20;

  private static List<ModuleFile> modules(int count, long mostBytes) {
    Random random = new Random(1);
    List<ModuleFile> modules = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      modules.add(new ModuleFile(n + ".ll", URI.create(n + ".ll"), random.nextLong(mostBytes)));
    }
    return modules;
  }

  @Test
  void everyModuleIsInOneBatchAndOnlyALoneModulePassesTheLimit() {
    List<ModuleFile> modules = modules(5_000, MEGABYTE);
    ModuleFile giant = new ModuleFile("giant.ll", URI.create("giant.ll"), 100 * MEGABYTE);
    modules.add(giant);
    List<List<ModuleFile>> batches = Batches.of(modules, 16 * MEGABYTE, 2);
    assertThat(batches.get(0)).containsExactly(giant);
    assertThat(batches.stream().flatMap(List::stream).map(ModuleFile::name).sorted().toList())
        .isEqualTo(modules.stream().map(ModuleFile::name).sorted().toList());
    assertThat(batches.subList(1, batches.size()))
        .hasSizeBetween(150, 190)
        .allMatch(batch -> batch.stream().mapToLong(ModuleFile::bytes).sum() <= 16 * MEGABYTE);
  }

  @Test
  void aSmallCorpusReachesEveryCore() {
    assertThat(Batches.of(modules(100, 1_000), 16 * MEGABYTE, 8)).hasSizeGreaterThanOrEqualTo(32);
  }

  @Test
  void emptyModulesFillBatchesToo() {
    assertThat(Batches.of(modules(10_000, 1), 16 * MEGABYTE, 1))
        .allMatch(batch -> batch.size() <= 16 * MEGABYTE / Batches.OVERHEAD_BYTES);
  }
}
