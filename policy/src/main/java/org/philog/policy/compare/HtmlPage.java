package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A comparison as one page, which needs no script and no other file. */
public final class HtmlPage {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Policies compared</title>
      <style>
      :root { color-scheme: light dark; }
      body { font: 15px/1.4 system-ui, sans-serif; max-width: 110rem; margin: 2rem auto; padding: 0 1rem; }
      .scroll { overflow-x: auto; margin-bottom: 1.5rem; }
      table { border-collapse: collapse; }
      th, td { padding: .25rem .6rem; text-align: left; white-space: nowrap; border-bottom: 1px solid #8884; }
      .number { text-align: right; font-variant-numeric: tabular-nums; }
      svg { max-width: 100%; height: auto; }
      svg text { font-size: 12px; fill: currentColor; }
      </style>
      </head>
      <body>
      <h1>Policies compared</h1>
      """;

  private static final int LABEL_WIDTH = 260;
  private static final int LABEL_LENGTH = 36;
  private static final int BAR_WIDTH = 480;
  private static final int BAR_HEIGHT = 16;

  /** One measure in the chart. The colours differ for colour-blind readers too. */
  private record Series(String name, String colour, ToDoubleFunction<Outcome> ratio) {}

  private final StringBuilder html = new StringBuilder(HEAD);

  private HtmlPage() {}

  public static String of(List<Results> modules) {
    HtmlPage page = new HtmlPage();
    List<Results> detailed = modules;
    String baseline = escape(modules.get(0).baseline().variant().label());
    page.add("<p>Ratios are to <em>%s</em>. Lower is better.</p>\n", baseline);
    if (Totals.areOfUse(modules)) {
      Totals totals = new Totals(modules);
      page.add("<h2>All %d modules</h2>\n", modules.size());
      page.chart(totals.sum());
      totals
          .grids()
          .forEach(
              (title, grid) -> {
                page.add("<h3>%s</h3>\n", title);
                page.table(grid, 0);
              });
    }
    if (modules.size() > Totals.MOST_IN_DETAIL) {
      page.html.append("<details><summary>Every module</summary>\n");
      page.table(Results.summary(modules), 0);
      page.html.append("</details>\n");
      detailed = List.of();
    }
    for (Results results : detailed) {
      page.html.append("<h2>").append(escape(results.module())).append("</h2>\n");
      page.chart(results);
      page.table(Results.summary(List.of(results)), 1);
      Grid decisions = results.decisions();
      if (!decisions.rows().isEmpty()) {
        page.html.append("<h3>Decisions</h3>\n");
        page.table(decisions, 0);
      }
    }
    return page.html.append("</body>\n</html>\n").toString();
  }

  private void table(Grid grid, int firstColumn) {
    html.append("<div class=\"scroll\"><table>\n");
    List<Boolean> numeric = grid.numeric();
    row(numeric, grid.columns(), firstColumn, "th");
    grid.rows().forEach(cells -> row(numeric, cells, firstColumn, "td"));
    html.append("</table></div>\n");
  }

  private void row(List<Boolean> numeric, List<String> cells, int firstColumn, String tag) {
    html.append("<tr>");
    for (int column = firstColumn; column < cells.size(); column++) {
      String kind = numeric.get(column) ? " class=\"number\"" : "";
      add("<%s%s>%s</%1$s>", tag, kind, escape(cells.get(column)));
    }
    html.append("</tr>\n");
  }

  /** A group of bars for each variant, with a line at the baseline. */
  private void chart(Results results) {
    List<Series> series = new ArrayList<>();
    series.add(new Series("size", "#e69f00", results::sizeRatio));
    if (!results.isProject()) {
      series.add(new Series("estimated cost", "#0072b2", results::costRatio));
    }
    if (results.isRun()) {
      series.add(new Series("time", "#009e73", outcome -> results.timeRatio(outcome).estimate()));
    }
    if (results.isCounted()) {
      series.add(new Series("instructions", "#cc79a7", results::instructionRatio));
    }
    double largest = 1;
    for (Outcome outcome : results.outcomes()) {
      for (Series one : series) {
        double ratio = one.ratio().applyAsDouble(outcome);
        largest = Double.isFinite(ratio) ? Math.max(largest, ratio) : largest;
      }
    }
    int group = (series.size() + 1) * BAR_HEIGHT;
    int top = 2 * BAR_HEIGHT;
    int width = LABEL_WIDTH + BAR_WIDTH + 60;
    int height = top + group * results.outcomes().size();
    add("<svg role=\"img\" aria-label=\"Ratios to the baseline\" width=\"%d\"", width);
    add(" height=\"%d\" viewBox=\"0 0 %d %1$d\">\n", height, width);
    for (int i = 0; i < series.size(); i++) {
      bar(LABEL_WIDTH + 140 * i, 0, BAR_HEIGHT, series.get(i).colour(), series.get(i).name());
    }
    double baseline = LABEL_WIDTH + BAR_WIDTH / largest;
    add(
        "<path d=\"M%.1f %dV%d\" stroke=\"#888\" stroke-dasharray=\"3\"/>\n",
        baseline, top, height);
    for (Outcome outcome : results.outcomes()) {
      label(top + (group - BAR_HEIGHT) / 2 + 4, outcome.variant().label());
      for (int i = 0; i < series.size(); i++) {
        double ratio = series.get(i).ratio().applyAsDouble(outcome);
        double length = Double.isFinite(ratio) ? BAR_WIDTH * ratio / largest : 0;
        int y = top + i * BAR_HEIGHT;
        bar(LABEL_WIDTH, y, length, series.get(i).colour(), Results.decimal(ratio, 3));
      }
      top += group;
    }
    html.append("</svg>\n");
  }

  private void bar(int x, int y, double length, String colour, String text) {
    add("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"14\" fill=\"%s\"/>", x, y, length, colour);
    add("<text x=\"%.1f\" y=\"%d\">%s</text>\n", x + length + 5, y + 11, escape(text));
  }

  /** A long label keeps its end, which tells files and settings apart. */
  private void label(int y, String text) {
    int extra = text.codePointCount(0, text.length()) - LABEL_LENGTH;
    String shown = extra > 0 ? "…" + text.substring(text.offsetByCodePoints(0, extra)) : text;
    add("<text x=\"%d\" y=\"%d\" text-anchor=\"end\">", LABEL_WIDTH - 8, y);
    add("<title>%s</title>%s</text>\n", escape(text), escape(shown));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private void add(String format, Object... values) {
    html.append(String.format(Locale.ROOT, format, values));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
