package org.philog.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stores behave as the JDK's collections do, on dense, sparse and extreme values. */
class StorePropertyTest {
  private static final long[] CENTRES = {0, -100, Long.MAX_VALUE, Long.MIN_VALUE, 1L << 32};
  private static final long[] SPACINGS = {1, 1, 7, 64, 1L << 20, 1L << 52};

  static IntStream seeds() {
    return IntStream.range(0, 30);
  }

  /** Values near a centre, at a spacing that the seed picks. They wrap around. */
  private static final class Source {
    final Random random;
    private final long centre;
    private final long spacing;
    private final int count;

    Source(int seed, int most) {
      random = new Random(seed * 7919L);
      centre = CENTRES[seed % CENTRES.length];
      spacing = SPACINGS[seed % SPACINGS.length];
      count = 2 + random.nextInt(most);
    }

    long next() {
      return centre + spacing * (random.nextInt(count) - count / 2);
    }

    long[] row(int arity) {
      return Stream.generate(this::next).limit(arity).mapToLong(Long::longValue).toArray();
    }
  }

  private static List<Long> boxed(long[] row) {
    return Arrays.stream(row).boxed().toList();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsKeepTheirFirstNumber(int seed) {
    int arity = seed % 4;
    Source source = new Source(seed, arity == 1 ? 9000 : 120);
    RowStore store = new RowStore(arity);
    Map<List<Long>, Integer> expected = new HashMap<>();
    for (int step = 0; step < 9000; step++) {
      long[] row = source.row(arity);
      if (step % 3 == 0) {
        store.prepareLookup();
        assertThat(store.find(row, 0)).isEqualTo(expected.getOrDefault(boxed(row), -1));
      } else {
        expected.putIfAbsent(boxed(row), expected.size());
        assertThat(store.intern(row, 0)).isEqualTo(expected.get(boxed(row)));
      }
      if (step % 2500 == 0) {
        store.releaseLookup();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void setAlgebraIsExact(int seed) {
    Source source = new Source(seed, 3000);
    Set<Long> left = new HashSet<>();
    ValueSet leftSet = fill(new ValueSet(), left, source);
    SetAlgebra algebra = new SetAlgebra();
    ValueSet reused = new ValueSet();
    for (int turn = 0; turn < 12; turn++) {
      Set<Long> right = new HashSet<>();
      reused.clear();
      fill(reused, right, source);
      Set<Long> both = new HashSet<>(left);
      both.retainAll(right);
      assertThat(values(algebra.intersect(leftSet, reused))).isEqualTo(both);
      assertThat(values(algebra.intersectStored(leftSet, reused))).isEqualTo(both);
      Set<Long> onlyLeft = new HashSet<>(left);
      onlyLeft.removeAll(right);
      assertThat(values(algebra.subtract(leftSet, reused))).isEqualTo(onlyLeft);
      reused.addAll(leftSet);
      right.addAll(left);
      assertThat(values(reused)).isEqualTo(right);
      long probe = source.next();
      assertThat(reused.contains(probe)).isEqualTo(right.contains(probe));
    }
  }

  /** Clusters and strays make sets go from sparse to dense and back, in every operation. */
  @ParameterizedTest
  @MethodSource("seeds")
  void setsStayExactAsTheyChangeForm(int seed) {
    Random random = new Random(seed);
    List<ValueSet> sets = Stream.generate(ValueSet::new).limit(4).toList();
    List<Set<Long>> mirrors = Stream.<Set<Long>>generate(HashSet::new).limit(4).toList();
    for (int step = 0; step < 300; step++) {
      int at = random.nextInt(4);
      int other = (at + 1 + random.nextInt(3)) % 4;
      int except = (other + 1) % 4 == at ? (at + 1) % 4 : (other + 1) % 4;
      ValueSet set = sets.get(at);
      Set<Long> mirror = mirrors.get(at);
      switch (random.nextInt(6)) {
        case 0, 1 -> {
          set.clear();
          mirror.clear();
        }
        case 2 -> {
          set.addAll(sets.get(other));
          mirror.addAll(mirrors.get(other));
        }
        case 3 -> {
          set.addDifference(sets.get(other), sets.get(except));
          mirrors.get(other).stream()
              .filter(value -> !mirrors.get(except).contains(value))
              .forEach(mirror::add);
        }
        default -> {
          long centre =
              CENTRES[seed % CENTRES.length] + (random.nextLong() >> (40 + random.nextInt(24)));
          random
              .longs(random.nextInt(60), 0, 1L << random.nextInt(14))
              .forEach(
                  offset -> {
                    set.add(centre - offset);
                    mirror.add(centre - offset);
                  });
        }
      }
      assertThat(values(set).equals(mirror)).as("step %d", step).isTrue();
      assertThat(set.isEmpty() ? mirror.isEmpty() : mirror.contains(set.any())).isTrue();
      assertThat(
              mirrors.get(other).stream()
                  .allMatch(value -> set.contains(value) == mirror.contains(value)))
          .isTrue();
    }
  }

  private static ValueSet fill(ValueSet set, Set<Long> mirror, Source source) {
    for (int count = source.random.nextInt(400); count > 0; count--) {
      long value = source.next();
      set.add(value);
      mirror.add(value);
    }
    return set;
  }

  private static Set<Long> values(ValueSet set) {
    ValueList list = new ValueList();
    int count = list.load(set);
    assertThat(set.size()).isEqualTo(count);
    return new HashSet<>(boxed(Arrays.copyOf(list.values(), count)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void indexFollowsAGrowingStore(int seed) {
    Source source = new Source(seed, 60);
    RowStore store = new RowStore(2);
    RowIndex index = new RowIndex(store, new int[] {1}, -1, Order.SIGNED);
    for (int turn = 0; turn < 40; turn++) {
      for (int count = source.random.nextInt(50); count >= 0; count--) {
        store.add(source.row(2), 0);
      }
      index.extendTo(store.size(), seed % 2 == 0);
      long key = store.get(source.random.nextInt(store.size()), 1);
      long run = index.run(key);
      assertThat(Arrays.copyOfRange(index.rows(), (int) (run >>> 32), (int) run))
          .isEqualTo(
              IntStream.range(0, store.size()).filter(row -> store.get(row, 1) == key).toArray());
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sortedIndexFindsAWindow(int seed) {
    Source source = new Source(seed, 200);
    Order order = seed % 2 == 0 ? Order.SIGNED : Order.UNSIGNED;
    Comparator<Long> ranking = order == Order.SIGNED ? Long::compare : Long::compareUnsigned;
    RowStore store = new RowStore(1);
    for (int count = 0; count < 100; count++) {
      store.add(source.row(1), 0);
    }
    RowIndex index = new RowIndex(store, new int[0], 0, order);
    index.extendTo(store.size(), true);
    long low = source.next();
    long high = source.next();
    List<Long> found = new ArrayList<>();
    for (int at = index.firstAtLeast(0, store.size(), low);
        at < index.firstAbove(0, store.size(), high);
        at++) {
      found.add(store.get(index.rows()[at], 0));
    }
    assertThat(found)
        .isEqualTo(
            IntStream.range(0, store.size())
                .mapToObj(row -> store.get(row, 0))
                .filter(
                    value -> ranking.compare(low, value) <= 0 && ranking.compare(value, high) <= 0)
                .sorted(ranking)
                .toList());
  }
}
