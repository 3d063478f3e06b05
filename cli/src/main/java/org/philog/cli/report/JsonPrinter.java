package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.HexFormat;
import java.util.List;

/** Prints an array of objects, one a line. */
final class JsonPrinter implements Format.Printer {
  private final List<Format.Heading> headings;
  private final PrintStream out;
  private boolean isEmpty = true;

  JsonPrinter(List<Format.Heading> headings, PrintStream out) {
    this.headings = headings;
    this.out = out;
  }

  @Override
  public void row(List<String> cells) {
    StringBuilder line = new StringBuilder(isEmpty ? "[\n  {" : ",\n  {");
    for (int column = 0; column < cells.size(); column++) {
      String cell = cells.get(column);
      quote(headings.get(column).name(), line.append(column == 0 ? "" : ", ")).append(": ");
      // JSON has no number for inf or nan.
      if (headings.get(column).isNumeric() && Character.isDigit(cell.charAt(cell.length() - 1))) {
        line.append(cell);
      } else {
        quote(cell, line);
      }
    }
    out.writeBytes(line.append('}').toString().getBytes(UTF_8));
    isEmpty = false;
  }

  static StringBuilder quote(String text, StringBuilder line) {
    line.append('"');
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c < ' ') {
        line.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        line.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return line.append('"');
  }

  @Override
  public void end() {
    out.print(isEmpty ? "[]\n" : "\n]\n");
  }
}
