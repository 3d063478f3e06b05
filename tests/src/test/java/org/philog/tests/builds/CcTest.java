package org.philog.tests.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Tools;

/** The passes take effect inside a build, and a build learns when they cannot. */
class CcTest {
  private static final String ALL = "philog cc -p specialize,lsr --policy all ";

  private Workplace place;

  @BeforeEach
  void writeSources(@TempDir Path root) throws IOException {
    place = new Workplace(root);
  }

  @AfterEach
  void leavesNoTemporaryFile() throws IOException {
    assertThat(place.temporaryFiles()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"clang-22 -O2 -g", "clang-22 -O1 -fsanitize=address", "clang-14 -O2"})
  void passesChangeTheCodeAndNotWhatItPrints(String compiler) {
    Tools.require(compiler.split(" ", -1)[0]);
    Outcome built = place.run(ALL + "--decisions log -- " + compiler + " sum.c; ./a.out");
    assertThat(built).isEqualTo(new Outcome(0, Workplace.PRINTED, ""));
    assertThat(place.run("nm a.out").succeeded()).contains(" sum.spec");
    assertThat(place.run("grep applied log | cut -f4 | uniq").lines())
        .containsExactly("specialize", "lsr");
  }

  @Test
  void decisionsJoinWithAQueryOnTheSavedIr() throws IOException {
    place.run(ALL + "--decisions log --save-ir ir -- clang-22 -O2 -c sum.c").succeeded();
    List<List<String>> log =
        place.read("log").lines().map(line -> List.of(line.split("\t", -1))).toList();
    List<String> first = log.stream().filter(row -> row.contains("lsr")).findFirst().orElseThrow();
    assertThat(log.get(0)).startsWith("module", "source", "output", "pass");
    assertThat(first.subList(1, 3))
        .containsExactly(place.folder + "/sum.c", place.folder + "/sum.o");
    assertThat(Path.of(first.get(0))).hasParent(place.folder.resolve("ir/back-end"));
    assertThat(place.run("philog query ir/back-end 'loop(l)' --format tsv").succeeded())
        .contains(first.get(log.get(0).indexOf("loop")) + "\n");
  }

  @Test
  void parallelCommandsShareALog() throws IOException {
    place.run(ALL + "--decisions one -- clang-22 -O2 -c sum.c").succeeded();
    String compile = ALL + "--decisions all -- clang-22 -O2 -c sum.c -o $n.o & ";
    place
        .run(
            "for n in 1 2 3 4; do "
                + compile
                + "done; for n in 5 6; do PHILOG_SERVER=0 "
                + compile
                + "done; wait")
        .succeeded();
    List<String> one = place.read("one").lines().toList();
    List<String> all = place.read("all").replaceAll("/\\d\\.o\t", "/sum.o\t").lines().toList();
    assertThat(all).hasSize(1 + 6 * (one.size() - 1)).first().isEqualTo(one.get(0));
    for (int at = 1; at < all.size(); at += one.size() - 1) {
      assertThat(all.subList(at, at + one.size() - 1)).isEqualTo(one.subList(1, one.size()));
    }
  }

  @Test
  void aFileThatIsNotThisLogIsLeftAlone() throws IOException {
    assertThat(place.run(ALL + "--decisions sum.c -- clang-22 -O2 -c sum.c").failed(1))
        .contains("other columns");
    assertThat(place.read("sum.c")).isEqualTo(Workplace.PROGRAM);
  }

  @Test
  void aFailureNamesTheFileAndLeavesNoObject() throws IOException {
    place.write("sum.o", "old");
    place.write(
        "bad.drl",
        Workplace.NEVER.replace(
            "$c.reject();", "System.out.println(\"seen\"); Integer.parseInt(\"\");"));
    Outcome failed = place.run("philog cc -p specialize --policy bad.drl -- clang-22 -O2 -c sum.c");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("seen\n", "bad.drl:2:", "sum.c: error: ");
    assertThat(place.folder.resolve("sum.o")).doesNotExist();
  }

  @Test
  void theServerSeesAnEditedPolicy() throws IOException {
    String command = "philog cc -p specialize --policy never.drl -- clang-22 -O2 -S sum.c -o -";
    assertThat(place.run(command).succeeded()).doesNotContain("sum.spec");
    place.write("never.drl", Workplace.NEVER.replace("reject", "accept"));
    assertThat(place.run(command).succeeded()).contains("sum.spec");
  }

  @Test
  void aRuleFileIsAPassAndTheServerSeesWhatItIncludes() throws IOException {
    place.write(
        "rules/hooks.dl",
        """
        #include "callee.dl"
        philog.insert_before(call, $Call("i32", "@putchar", [$Int("i32", 33), nil])) :-
            call_edge(call, _, CALLEE).
        """);
    String command = "philog cc -p rules/hooks.dl,cse,dce -- clang-22 -O2 sum.c; ./a.out";
    place.write("rules/callee.dl", "#define CALLEE \"@sum\"\n");
    assertThat(place.run(command).succeeded()).isEqualTo("!!" + Workplace.PRINTED);
    place.write("rules/callee.dl", "#define CALLEE \"@printf\"\n");
    assertThat(place.run(command).succeeded()).isEqualTo("!" + Workplace.PRINTED);
  }

  @Test
  void aFunctionThatLsrLeavesAloneKeepsTheCompilersOwn() throws IOException {
    String loop = "(int *p, long n) { for (long i = 0; i < n; i++) p[7 * i] += 1; }\n";
    place.write("two.c", "void ours" + loop + "void theirs" + loop);
    place.write(
        "one.drl",
        Workplace.NEVER
            .replace("Choice()", "StrengthReduction(loop matches \"@ours.*\", rank == 1)")
            .replace("reject", "accept"));
    String compile = "clang-22 -O1 -g -ffunction-sections -c two.c";
    String show = "; llvm-objdump-22 -d --section=.text.";
    String wrapped = "philog cc -p lsr --policy one.drl -- " + compile + show;
    assertThat(place.run(wrapped + "theirs two.o").succeeded())
        .isEqualTo(place.run(compile + show + "theirs two.o").succeeded())
        .isNotEqualTo(
            place.run(compile + " -mllvm -disable-lsr" + show + "theirs two.o").succeeded());
    assertThat(place.run(wrapped + "ours two.o").succeeded())
        .isNotEqualTo(place.run(compile + show + "ours two.o").succeeded());
  }

  @Test
  void aLogReplaysToTheSameCode() {
    String compile = " -- clang-22 -O2 -c sum.c -o ";
    String passes = "philog cc -p specialize,inline,unroll,lsr ";
    place
        .run(
            passes
                + "--decisions log.tsv"
                + compile
                + "first.o;"
                + passes
                + "--policy log.tsv"
                + compile
                + "again.o;"
                + " cmp first.o again.o; clang-22 -O2 -c sum.c; ! cmp -s first.o sum.o")
        .succeeded();
  }

  @Test
  void anotherCompilerIsRefusedWhereAPassWouldBeLost() {
    Tools.require("gcc");
    assertThat(place.run(ALL + "-- gcc -c sum.c").failed(1))
        .startsWith("sum.c: error: gcc is not clang");
    assertThat(place.run("gcc -c sum.c; " + ALL + "-- gcc sum.o; ./a.out").succeeded())
        .isEqualTo(Workplace.PRINTED);
    assertThat(place.run(ALL + "-- no-such-compiler -c sum.c").status()).isEqualTo(127);
    assertThat(place.run(ALL + "clang-22 sum.c").failed(2)).contains("after --");
  }

  @Test
  void aPassThatLinkTimeOptimizationLeavesNoPlaceForIsReported() {
    assertThat(place.run(ALL + "-- clang-22 -O2 -flto -c sum.c").err())
        .startsWith("sum.c: warning: -flto");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-fprofile-", "-fprofile-instr-"})
  void aStaleProfileIsReported(String kind) throws IOException {
    Tools.require("llvm-profdata-22");
    place
        .run(
            "clang-22 -O2 "
                + kind
                + "generate sum.c; LLVM_PROFILE_FILE=raw ./a.out; llvm-profdata-22 merge raw -o counts")
        .succeeded();
    place.write("sum.c", Workplace.PROGRAM.replace("free(a);", "if (count > 5) puts(\"\");"));
    assertThat(place.run(ALL + "-- clang-22 -O2 " + kind + "use=counts -c sum.c").err())
        .containsPattern("warning: .*(hash mismatch|may be out of date)");
    assertThat(place.run(ALL + "-- clang-22 -w -O2 " + kind + "use=counts -c sum.c").err())
        .contains("sum.c: warning: the profile is stale");
  }

  /** The compiler waits on a pipe, and the script goes on once it has opened that. */
  @ParameterizedTest
  @ValueSource(strings = {"0", "1"})
  void aSignalStopsTheCompiler(String server) {
    String script =
        "mkfifo wait.h; PHILOG_SERVER="
            + server
            + " "
            + ALL
            + "-- clang-22 -include wait.h -c sum.c &"
            + " exec 3>wait.h; kill $!; wait $! || echo $?;"
            + " trap '' PIPE; for n in $(seq 100); do echo >&3 || exit 0; sleep 0.1; done; echo still running";
    assertThat(place.run(script).lines()).containsExactly("143");
  }

  @Test
  void aCommandFailsIfItsServerEnds() {
    String script =
        "mkdir run; export XDG_RUNTIME_DIR=$PWD/run; mkfifo wait.h; "
            + ALL
            + "-- clang-22 -include wait.h -c sum.c &"
            + " exec 3>wait.h; server=$(cat run/philog/*/pid); kill -9 $server; exec 3>&-; wait $!";
    assertThat(place.run(script).failed(70)).contains("the server ended", "sum.c");
  }

  @Test
  void servesMakeAndCMake() throws IOException {
    Tools.require("make");
    Tools.require("cmake");
    place.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(sum C)\nadd_executable(sum sum.c)\n");
    place
        .run(
            "make sum CFLAGS=-O2 CC='"
                + ALL
                + "-- clang-22';"
                + " CC=clang-22 CFLAGS=-O2 cmake -B built -DCMAKE_C_COMPILER_LAUNCHER='"
                + ALL.replace(' ', ';')
                + "--'; cmake --build built")
        .succeeded();
    assertThat(place.run("./sum; built/sum").succeeded()).isEqualTo(Workplace.PRINTED.repeat(2));
    assertThat(place.run("nm sum | grep -q sum.spec; nm built/sum").succeeded())
        .contains("sum.spec");
  }
}
