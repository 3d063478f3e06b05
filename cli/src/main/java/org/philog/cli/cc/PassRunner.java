package org.philog.cli.cc;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.philog.analysis.cost.Profile;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.report.DecisionLog;
import org.philog.cli.report.OutputFile;
import org.philog.cli.report.PassReport;
import org.philog.frontend.driver.Job;
import org.philog.frontend.driver.Place;
import org.philog.frontend.driver.Rewriter;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.edit.SlotPromotion;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.transforms.DecisionTable;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.Pipeline;
import org.philog.transforms.choice.Chooser;

/** Runs philog's passes on the IR of one command's compilations, and records their decisions. */
public final class PassRunner implements Rewriter {
  /** The first columns of the log. */
  public static final List<String> KEYS = List.of("module", "source", "output");

  /** A larger file of IR is not read only to see whether it has work. */
  private static final int GLANCE_BYTES = 32_000;

  private final Setup setup;
  private final Path directory;
  private final Console console;
  private final DecisionTable table;

  /** Of the job in hand. They are logged only if it succeeds. */
  private final ByteArrayOutputStream decisions = new ByteArrayOutputStream();

  public PassRunner(Setup setup, Path directory, Console console) {
    this.directory = directory;
    this.setup = setup;
    this.console = console;
    table = new DecisionTable(setup.passes().stream().map(PassDefinition::name).toList());
  }

  @Override
  public Set<Place> places() {
    Set<Place> places = EnumSet.noneOf(Place.class);
    for (PassDefinition pass : setup.passes()) {
      places.add(Places.of(pass.name()));
    }
    return places;
  }

  @Override
  public boolean hasNothingFor(Path ir) throws IOException {
    return Files.size(ir) < GLANCE_BYTES
        && setup.passes().stream()
            .allMatch(pass -> Places.FOR_LOOPS_AND_CALLS.contains(pass.name()))
        && IrReader.read(ir.toString(), Files.readAllBytes(ir)).definitions().stream()
            .noneMatch(function -> function.hasUses() || function.mayLoop());
  }

  @Override
  public Set<String> rewrite(Job job, List<Place> places, Path ir, boolean isRaw)
      throws IOException {
    PassReport report = new PassReport(job.input());
    IrModule module = IrReader.read(job.input() + " (as IR)", Files.readAllBytes(ir));
    for (Function function : isRaw ? module.definitions() : List.<Function>of()) {
      if (!function.attributes().has("optnone") && SlotPromotion.hasSlots(function)) {
        SlotPromotion.run(function);
      }
    }
    String stale = Profile.staleWarning(module);
    if (stale != null && isFirst(places)) {
      console.err().println(job.input() + ": warning: " + stale);
    }
    String name = save(job, places.get(0), module);
    long revision = module.revision();
    Chooser chooser =
        Chooser.of(setup.policy().forModule(absolute(job.input())), setup.rules(), module);
    if (setup.log() != null) {
      chooser.keepEdits(module);
    }
    Pipeline pipeline = new Pipeline(module, setup.analyzer(), chooser);
    report.step("read, verify");
    for (Place place : places) {
      for (PassDefinition pass : setup.passes()) {
        if (Places.of(pass.name()) == place) {
          pipeline.run(pass);
        }
      }
    }
    pipeline.warnings().forEach(console.err()::println);
    report.passes(pipeline.statistics());
    if (setup.showsStatistics()) {
      report.print(console.err());
    }
    if (setup.log() != null) {
      List<String> keys = List.of(name, absolute(job.input()), absolute(job.output()));
      decisions.writeBytes(DecisionLog.lines(table, keys, chooser.decisions()));
    }
    if (module.revision() == revision) {
      return Set.of();
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(ir))) {
      IrPrinter.write(module, false, out);
    }
    return module.definitions().stream()
        .filter(Function::isChanged)
        .map(Function::name)
        .collect(Collectors.toSet());
  }

  private boolean isFirst(List<Place> reached) {
    return reached.contains(Collections.min(places()));
  }

  /** Gives the name that decisions have for the module: its saved file, or else its source. */
  private String save(Job job, Place place, IrModule module) throws IOException {
    String source = absolute(job.input());
    if (setup.saved() == null) {
      return source;
    }
    // One source may be compiled to several objects, and two folders may have the same names.
    String stem =
        String.format(
            "%s-%08x.ll",
            Path.of(source).getFileName(), (source + absolute(job.output())).hashCode());
    Path folder = setup.saved().resolve(place.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    Path file = Files.createDirectories(folder).resolve(stem);
    try (OutputFile out = new OutputFile(file, console)) {
      IrPrinter.write(module, false, out.stream());
      out.commit();
    }
    return absolute(file.toString());
  }

  private String absolute(String file) {
    return file.equals("-") ? file : directory.resolve(file).normalize().toString();
  }

  @Override
  public void finish(Job job) {
    if (setup.log() != null) {
      SharedLog.append(setup.log(), DecisionLog.header(table, KEYS), decisions.toByteArray());
    }
    decisions.reset();
  }

  @Override
  public int report(Job job, Throwable failure) {
    decisions.reset();
    int status = Failures.report(failure, job.input(), console);
    String message = String.valueOf(failure.getMessage());
    if (message.contains(": error: ") && !message.startsWith(job.input() + ":")) {
      console.err().println(job.input() + ": error: philog could not compile this file");
    }
    return status;
  }
}
