package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.philog.policy.compare.Grid;
import org.philog.policy.compare.HtmlPage;
import org.philog.policy.compare.Results;
import org.philog.policy.compare.Totals;

/** The forms in which {@code compare} reports. */
public enum ComparisonReport {
  TABLE,
  CSV,
  HTML;

  // The summary is too wide for a terminal, which gets it in two parts.
  private static final List<String> SIZES =
      List.of(
          "module policy parameters candidates accepted applied size code_bytes size_ratio estimated_cost cost_ratio"
              .split(" "));
  private static final List<String> RUNS =
      List.of(
          "module policy parameters output instructions instruction_ratio seconds fastest slowest time_ratio ratio_low ratio_high time"
              .split(" "));

  /** The form that a file's name ends in, or else a table. */
  public static ComparisonReport forFile(String name) {
    for (ComparisonReport report : values()) {
      if (name.toUpperCase(Locale.ROOT).endsWith("." + report.name())) {
        return report;
      }
    }
    return TABLE;
  }

  public byte[] render(List<Results> all) {
    if (this == HTML) {
      return HtmlPage.of(all).getBytes(UTF_8);
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(text, false, UTF_8);
    if (this == CSV) {
      List<Results> listed = new ArrayList<>(all);
      if (Totals.areOfUse(all)) {
        listed.add(new Totals(all).sum());
      }
      print(Results.summary(listed), Format.CSV, out);
    } else if (all.get(0).isProject()) {
      printBuilds(all, out);
    } else {
      printModules(all, out);
    }
    return text.toByteArray();
  }

  /** The first workload has every build. */
  private static void printBuilds(List<Results> all, PrintStream out) {
    print(Results.summary(all.subList(0, 1)).select(SIZES), Format.TABLE, out);
    for (Results results : all) {
      if (results.isRun()) {
        out.println("\n" + results.module());
        print(Results.summary(List.of(results)).select(RUNS), Format.TABLE, out);
      }
    }
  }

  private static void printModules(List<Results> all, PrintStream out) {
    for (Results results : all) {
      if (!results.decisions().rows().isEmpty()) {
        out.println(results.module() + ":");
        print(results.decisions(), Format.TABLE, out);
        out.println();
      }
    }
    Grid summary = Results.summary(all);
    print(summary.select(SIZES), Format.TABLE, out);
    if (all.get(0).isRun()) {
      out.println();
      print(summary.select(RUNS), Format.TABLE, out);
    }
    if (Totals.areOfUse(all)) {
      new Totals(all)
          .grids()
          .forEach(
              (title, grid) -> {
                out.println("\n" + title + ":");
                print(grid, Format.TABLE, out);
              });
    }
  }

  private static void print(Grid grid, Format format, PrintStream out) {
    List<Format.Heading> headings = new ArrayList<>();
    List<Boolean> numeric = grid.numeric();
    for (String column : grid.columns()) {
      headings.add(new Format.Heading(column, numeric.get(headings.size())));
    }
    Format.Printer printer = format.printer(headings, out);
    grid.rows().forEach(printer::row);
    printer.end();
  }
}
