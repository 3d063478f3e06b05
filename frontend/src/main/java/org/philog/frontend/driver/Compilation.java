package org.philog.frontend.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.philog.ir.IrException;

/** One job of the compiler, in steps: front end, stretches of the optimizer, and back end. */
final class Compilation {
  private static final String NO_PASSES = "-disable-llvm-passes";
  private static final int KILLED = 128;

  private final Job job;
  private final Rewriter rewriter;
  private final Processes processes;
  private final PrintStream err;
  private final Set<Place> places = EnumSet.noneOf(Place.class);

  /** What the steps after the front end said. */
  private final ByteArrayOutputStream laterMessages = new ByteArrayOutputStream();

  private Path ir;
  private int steps;
  private int status;

  Compilation(Job job, Rewriter rewriter, Processes processes, PrintStream err) throws IOException {
    this.job = job;
    this.rewriter = rewriter;
    this.processes = processes;
    this.err = err;
    places.addAll(rewriter.places());
    ir = nextFile();
  }

  /** Gives the exit status. */
  int run() throws IOException {
    Path said = processes.scratch().resolve("front");
    status = processes.run(job.writingIr(ir).with(NO_PASSES).words(), said);
    byte[] messages = Files.readAllBytes(said);
    if (status != 0) {
      err.writeBytes(messages);
      return status;
    }
    if (canRepeat() && rewriter.hasNothingFor(ir)) {
      // Most of configure's probes are so, and one more process is the least that finishes them.
      return finish(processes.run(job.words(), null));
    }
    if (job.isForLto() && places.remove(Place.BACK_END)) {
      err.println(
          job.input()
              + ": warning: -flto leaves the back end to the linker, so the passes that"
              + " belong before it are not run");
    }
    try {
      Optimizer optimizer = Optimizer.of(job, processes);
      if (optimizer == null) {
        aroundOptimizer();
      } else {
        withinOptimizer(optimizer);
      }
    } catch (IOException | RuntimeException failure) {
      err.writeBytes(messages);
      throw failure;
    }
    return finish(report(messages));
  }

  /** Not if the source is a stream, or the dependencies go to one. */
  private boolean canRepeat() {
    return Files.isRegularFile(processes.directory().resolve(job.input()))
        && !job.input().matches("/dev/(fd/)?\\w+")
        && !job.after("-dependency-file").contains("-");
  }

  private int finish(int result) throws IOException {
    if (result == 0) {
      rewriter.finish(job);
    }
    return result;
  }

  private void withinOptimizer(Optimizer optimizer) throws IOException {
    Place last = null;
    Set<String> changed = Set.of();
    for (Place place : Place.values()) {
      boolean endsProfile = place == Place.INLINER && optimizer.readsProfile();
      if (places.contains(place) || place == Place.BACK_END || endsProfile) {
        Path next = nextFile();
        step(optimizer.command(last, place, places.contains(place), ir, next), next);
        changed = rewriteAt(List.of(place), false);
        last = place;
      }
    }
    List<String> flags =
        changed.isEmpty() || disablesLsr() ? List.of() : UntouchedLoops.prepare(ir, changed);
    if (!flags.isEmpty()) {
      Path next = nextFile();
      step(optimizer.command(flags, ir, next), next);
    }
    backEnd(!changed.isEmpty());
  }

  /** Where the optimizer cannot be cut, what belongs inside it comes before it. */
  private void aroundOptimizer() throws IOException {
    Job rest = job;
    boolean isRaw = job.optimizes();
    if (isProfiledInOptimizer()) {
      // Such a profile fits only the code that no pass has touched.
      // Without an assembler, clang leaves the profile of calls to the second run.
      optimize(job.with("-no-integrated-as"));
      rest =
          job.without("-fprofile-instrument").without("-fsanitize").without("-coverage-data-file=");
      isRaw = false;
    }
    rewriteAt(List.of(Place.INLINER, Place.UNROLLER), isRaw);
    if (places.contains(Place.BACK_END)) {
      optimize(rest);
      backEnd(!rewriteAt(List.of(Place.BACK_END), false).isEmpty());
    } else {
      step(later(rest).words(), ir);
    }
  }

  /** As under {@code -fprofile-generate}, and not by the front end. */
  private boolean isProfiledInOptimizer() throws IOException {
    return job.has("-fprofile-instrument=llvm")
        || job.has("-fprofile-instrument=csllvm")
        || (job.has("-fprofile-instrument-use-path=")
            && !Files.readString(ir, ISO_8859_1).contains("!\"ProfileSummary\""));
  }

  private void optimize(Job settings) throws IOException {
    Path next = nextFile();
    step(later(settings.writingIr(next)).words(), next);
  }

  private boolean disablesLsr() {
    return job.after("-mllvm").contains("-disable-lsr");
  }

  private void backEnd(boolean isReduced) throws IOException {
    // With no passes at all, clang would leave out the summary that the linker needs.
    Job backEnd = later(job).with(job.isForLto() ? "-O0" : NO_PASSES);
    if (job.isForLto()) {
      backEnd = backEnd.without("-fprofile-instrument");
    } else if (isReduced && !disablesLsr()) {
      backEnd = backEnd.with("-mllvm", "-disable-lsr");
    }
    List<String> records = job.after("-opt-record-file");
    if (records.isEmpty()) {
      step(backEnd.words(), ir);
      return;
    }
    // The optimizer has written its remarks, and the back end's must not replace them.
    Path more = Files.write(processes.scratch().resolve("remarks"), new byte[0]);
    step(backEnd.with("-opt-record-file", more.toString()).words(), ir);
    if (status == 0 && !job.after("-opt-record-format").contains("bitstream")) {
      Files.write(
          processes.directory().resolve(records.get(0)),
          Files.readAllBytes(more),
          StandardOpenOption.APPEND);
    }
  }

  /**
   * The job that goes on from the IR so far. Clang names a module after its file, and sanitizers
   * put that name into the code, so it is shown the IR under the source's name.
   */
  private Job later(Job settings) throws IOException {
    String name = job.input().equals("-") ? "<stdin>" : job.input();
    // An overlay cannot name a file above the working directory.
    name = name.contains("../") && !name.startsWith("/") ? name.replace("../", "") : name;
    Path overlay = processes.scratch().resolve("overlay");
    Files.writeString(
        overlay,
        "{'version': 0, 'use-external-names': false, 'roots': [{'type': 'file', 'name': '"
            + name.replace("'", "''")
            + "', 'external-contents': '"
            + ir.toString().replace("'", "''")
            + "'}]}");
    // A hint of philog's that LLVM cannot follow is no fault of the source.
    return settings
        .reading(name)
        .with("-ivfsoverlay", overlay.toString(), "-Wno-error=pass-failed");
  }

  private Set<String> rewriteAt(List<Place> reached, boolean isRaw) throws IOException {
    List<Place> wanted = new ArrayList<>(reached);
    wanted.retainAll(places);
    return status != 0 || wanted.isEmpty() ? Set.of() : rewriter.rewrite(job, wanted, ir, isRaw);
  }

  /** Does nothing once a step has failed. */
  private void step(List<String> command, Path result) throws IOException {
    if (status == 0) {
      Path said = processes.scratch().resolve("messages");
      status = processes.run(command, said);
      laterMessages.writeBytes(Files.readAllBytes(said));
      ir = result;
    }
  }

  private Path nextFile() throws IOException {
    return processes.scratch().resolve(steps++ + ".ll");
  }

  /**
   * Prints each diagnostic once. Steps that start from IR cannot point into the source, so where
   * they have something to say, the compiler runs alone to say it in its own way.
   */
  private int report(byte[] frontMessages) throws IOException {
    if (laterMessages.size() == 0 || !canRepeat() || job.has("-Rpass") || status > KILLED) {
      err.writeBytes(frontMessages);
      laterMessages.writeTo(err);
    } else {
      String discarded = processes.scratch().resolve("discarded").toString();
      Job alone = job.with("-o", discarded, "-split-dwarf-output", discarded + ".dwo");
      int own = processes.run(alone.words(), null);
      if (own != 0) {
        return own;
      }
      if (status != 0) {
        err.println(laterMessages.toString(UTF_8).strip());
      }
    }
    if (status != 0) {
      throw new IrException(
          job.input(), 0, 0, "LLVM failed on the code that philog gave it, with status " + status);
    }
    return 0;
  }
}
