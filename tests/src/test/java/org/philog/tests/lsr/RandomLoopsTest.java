package org.philog.tests.lsr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.philog.analysis.Analyzer;
import org.philog.analysis.targets.Target;
import org.philog.analysis.targets.Targets;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.policy.Choice;
import org.philog.policy.Row;
import org.philog.policy.Verdict;
import org.philog.tests.support.Tools;
import org.philog.transforms.Passes;
import org.philog.transforms.Pipeline;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.Policy;

/**
 * Random loop nests print the same after any choice of solutions, for any target. Set {@code
 * LSR_SEEDS=FIRST-LAST} for a longer run.
 */
final class RandomLoopsTest {
  private static final int FUNCTIONS = 12;
  private static final List<String> BUILDS =
      List.of(
          "clang-22 -O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops",
          "clang-22 -O0 -Xclang -disable-O0-optnone -g",
          "clang-14 -O1 -g");

  static List<Integer> seeds() {
    String[] range = System.getenv().getOrDefault("LSR_SEEDS", "1-6").split("-", 2);
    List<Integer> seeds = new ArrayList<>();
    for (int seed = Integer.parseInt(range[0]); seed <= Integer.parseInt(range[1]); seed++) {
      seeds.add(seed);
    }
    return seeds;
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void printsTheSame(int seed, @TempDir Path folder) throws IOException {
    List<Object> command = new ArrayList<>(List.of(BUILDS.get(seed % BUILDS.size()).split(" ")));
    Path clang = Tools.require((String) command.get(0));
    Path source =
        Files.writeString(folder.resolve("loops.c"), LoopPrograms.generate(seed, FUNCTIONS));
    command.addAll(List.of("-w", "-S", "-emit-llvm", source, "-o", "-"));
    String original = Tools.run(command.toArray()).succeeded();

    IrModule module = IrReader.parse(original);
    Target target = Targets.builtIn(Targets.BUILT_IN.get((seed + 1) % Targets.BUILT_IN.size()));
    Chooser chooser = new Chooser(new AnySolution(new Random(seed)));
    Analyzer analyzer = Analyzer.builder().share(Target.class, target).build();
    // The second run meets the first one's code, which no compiler would write.
    new Pipeline(module, analyzer, chooser).run(Passes.SSA, Passes.LSR, Passes.LSR);

    assertThat(chooser.decisions())
        .as("seed %d", seed)
        .filteredOn(Decision::isApplied)
        .hasSizeGreaterThan(FUNCTIONS);
    assertThat(output(clang, IrPrinter.print(module), folder))
        .as("seed %d", seed)
        .isEqualTo(output(clang, original, folder))
        .hasSize(FUNCTIONS);
  }

  private static List<String> output(Path clang, String module, Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("loops.ll"), module);
    Path binary = folder.resolve("loops");
    Tools.run(clang, "-w", "-O0", file, "-o", binary).succeeded();
    return Tools.run(binary).lines();
  }

  private record AnySolution(Random random) implements Policy {
    @Override
    public List<Verdict> choose(List<? extends Choice> round, List<Row> rows) {
      return round.stream().map(any -> new Verdict(true, random.nextDouble(), "any")).toList();
    }
  }
}
