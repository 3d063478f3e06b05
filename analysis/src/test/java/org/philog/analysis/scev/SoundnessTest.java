package org.philog.analysis.scev;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analyzer;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;

/**
 * Runs random loops and compares every value, range, flag, proof and count with the analysis. The
 * properties {@code scev.seed} and {@code scev.scale} choose other programs, and more of them.
 */
class SoundnessTest {
  private static final long FIRST_SEED = Long.getLong("scev.seed", 0);
  private static final int SCALE = Integer.getInteger("scev.scale", 1);
  private static final int BATCH = 100;
  private static final Analyzer ANALYZER = Analyzer.builder().threads(1).build();

  private final List<String> failures = new ArrayList<>();
  private long countsMet;

  @Test
  void holdsForAllPairsOfFourBitArguments() {
    tryFunctions(4, 800 * SCALE);
    assertThat(failures).isEmpty();
    assertThat(countsMet).isGreaterThan(20_000);
  }

  @Test
  void holdsForAllValuesOfEachEightBitArgument() {
    tryFunctions(8, 100 * SCALE);
    assertThat(failures).isEmpty();
    assertThat(countsMet).isGreaterThan(2_000);
  }

  private void tryFunctions(int width, int count) {
    for (long first = FIRST_SEED;
        first < FIRST_SEED + count && failures.size() < 4;
        first += BATCH) {
      StringBuilder text = new StringBuilder(RandomLoops.DECLARATIONS);
      for (long seed = first; seed < first + BATCH; seed++) {
        text.append(new RandomLoops(seed, width).function("seed" + seed));
      }
      IrModule module = IrReader.parse(text.toString());
      Evolutions evolutions = Evolutions.of(ANALYZER.analyze(module));
      for (Function function : module.definitions()) {
        Trial trial = new Trial(evolutions.of(function), width);
        tryArguments(trial, function, width);
        countsMet += trial.countsMet();
      }
    }
  }

  private void tryArguments(Trial trial, Function function, int width) {
    Random random = new Random(function.name().hashCode());
    for (int i = 0; i < (width == 4 ? 256 : 512); i++) {
      int other = random.nextInt(256);
      long a = width == 4 ? i / 16 : i < 256 ? i : other;
      long b = width == 4 ? i % 16 : i < 256 ? other : i - 256;
      String failure = trial.run(a, b);
      if (failure != null) {
        failures.add("a = " + a + ", b = " + b + ": " + failure + "\n" + IrPrinter.print(function));
        return;
      }
    }
  }
}
