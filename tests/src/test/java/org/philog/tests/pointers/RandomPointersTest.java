package org.philog.tests.pointers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Runs programs that pass pointers around. Whatever a run reaches, the rules must have claimed. */
class RandomPointersTest {
  /** The property {@code pointers.seeds} asks for a longer search. */
  private static final int SEEDS = Integer.getInteger("pointers.seeds", 18);

  private static final List<List<String>> BUILDS =
      List.of(
          List.of("clang-22", "-O0"),
          List.of("clang-22", "-O2"),
          List.of("clang-14", "-O1", "-fno-builtin"));

  private static final String CLAIMS =
      """
      .decl claimed(f: Function, object: MemoryObject)
      claimed(f, g) :- call_target(call, g), instruction_function(call, f).
      claimed(f, g) :- unresolved_call(call), instruction_function(call, f), escaped(g).
      claimed(f, object) :-
          store(i, "i32 1", p), instruction_function(i, f), function_writes(f, object),
          (points_to(p, object) ; points_to(p, "unknown"), escaped(object)).
      """;

  @TempDir Path folder;

  static List<String> routes() throws IOException {
    return new PointerPrograms().routes();
  }

  static LongStream seeds() {
    return LongStream.range(0, SEEDS);
  }

  /** Alone in a program, a route gets no help from addresses that others have exposed. */
  @ParameterizedTest
  @MethodSource("routes")
  void followsEachRoute(String route) throws IOException {
    String program = new PointerPrograms().single(route);
    assertClaimsWhatRuns(program, BUILDS.get(0), "");
    assertClaimsWhatRuns(program, BUILDS.get(1), "");
  }

  /** Every other program has no budget at all, so that the last resort must answer. */
  @ParameterizedTest
  @MethodSource("seeds")
  void followsChainsOfRoutes(long seed) throws IOException {
    assertClaimsWhatRuns(
        new PointerPrograms().random(seed),
        BUILDS.get((int) (seed % BUILDS.size())),
        seed % 2 == 0 ? "" : "philog.pointer_budget(1).");
  }

  private void assertClaimsWhatRuns(String program, List<String> build, String budget)
      throws IOException {
    Path clang = Tools.require(build.get(0));
    Path source = Files.writeString(folder.resolve("trips.c"), program);
    Path module = folder.resolve("trips.ll");
    List<Object> compile = new ArrayList<>(List.of(clang, "-S", "-emit-llvm", "-w"));
    compile.addAll(build.subList(1, build.size()));
    compile.addAll(List.of("-fno-strict-aliasing", source, "-o", module));
    Tools.run(compile.toArray()).succeeded();
    Path binary = folder.resolve("trips");
    Tools.run(clang, "-w", module, "-pthread", "-o", binary).succeeded();
    List<String> reached =
        Tools.run(binary).lines().stream().map(line -> "@" + line.replace(" ", "\t@")).toList();
    assertThat(reached).isNotEmpty().noneMatch(line -> line.endsWith("nothing"));

    Path rules = Files.writeString(folder.resolve("claims.dl"), CLAIMS + budget);
    List<String> claimed =
        Philog.run("query", module, "claimed(f, object)", "--rules", rules, "--format", "tsv")
            .lines();

    List<String> missed = reached.stream().filter(row -> !claimed.contains(row)).toList();
    assertThat(missed)
        .as("%s %s%n%s", build, budget, program.substring(program.indexOf("APART void arrive")))
        .isEmpty();
  }
}
