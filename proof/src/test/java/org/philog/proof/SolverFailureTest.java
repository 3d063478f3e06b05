package org.philog.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A solver that is missing, dies or hangs gives no verdict. Scripts stand in for it. */
class SolverFailureTest {
  private static final String PAIR =
      Proofs.define("src", "i8 @(i8 %x)", "ret i8 %x")
          + Proofs.define("tgt", "i8 @(i8 %x)", "ret i8 0");

  @TempDir Path folder;

  private Verdict prove(String script, Duration limit) throws IOException {
    return prove(script, limit, PAIR);
  }

  private Verdict prove(String script, Duration limit, String pair) throws IOException {
    Path program = Files.writeString(folder.resolve("z3"), "#!/bin/sh\n" + script + "\n");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    try (Prover prover = new Prover(program.toString(), limit)) {
      return Proofs.prove(prover, pair);
    }
  }

  @Test
  void aMissingSolverNamesItsPackage() {
    try (Prover prover = new Prover(folder.resolve("z3").toString(), Duration.ofMinutes(1))) {
      assertThat(Proofs.prove(prover, PAIR))
          .isEqualTo(Verdict.unknown("cannot run z3; install the package z3, and put it on PATH"));
    }
  }

  @Test
  void aSolverThatDiesIsUnknown() throws IOException {
    assertThat(prove("exit 3", Duration.ofMinutes(1)))
        .isEqualTo(Verdict.unknown("z3 failed: it gave no answer"));
  }

  @Test
  void anAnswerAfterAnErrorIsNotBelieved() throws IOException {
    String script = "echo '(error 1)'; echo unsat; echo end-of-answer; exec cat >/dev/null 3>&1";
    assertThat(prove(script, Duration.ofMinutes(1)))
        .isEqualTo(Verdict.unknown("z3 failed: (error 1)"));
  }

  @Test
  void aSampleThatWasNotOfferedIsNotBelieved() throws IOException {
    String script =
        "while read line; do case $line in *end-of*) echo 5000; echo end-of-answer;; esac; done";
    String square =
        Proofs.define("src", "i32 @(i32 %x)", "%r = mul i32 %x, %x; ret i32 %r")
            + Proofs.define("tgt", "i32 @(i32 %x)", "ret i32 0");
    assertThat(prove(script, Duration.ofMinutes(1), square))
        .isEqualTo(Verdict.unknown("z3 failed: 5000"));
  }

  @Test
  void aSolverThatHangsIsKilledWithItsChildren() throws IOException, InterruptedException {
    Path ids = folder.resolve("ids");
    Verdict verdict = prove("sleep 600 & echo $$ $! >'" + ids + "'; wait", Duration.ofSeconds(4));
    assertThat(verdict).isEqualTo(Verdict.unknown("z3 ran out of time"));
    for (String id : Files.readString(ids).strip().split(" ")) {
      // A kill takes effect only once the process is scheduled.
      for (int i = 0; i < 300 && isRunning(id); i++) {
        Thread.sleep(100);
      }
      assertThat(isRunning(id)).isFalse();
    }
  }

  /** A killed process that nobody has waited for still has an entry, but no command. */
  private static boolean isRunning(String id) {
    return ProcessHandle.of(Long.parseLong(id)).flatMap(each -> each.info().command()).isPresent();
  }
}
