package org.philog.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.philog.engine.io.JsonText;

/** Prints an array of objects, one a line. */
final class JsonPrinter implements Format.Printer {
  private final List<Format.Heading> headings;
  private final JsonGenerator json;

  JsonPrinter(List<Format.Heading> headings, PrintStream out) {
    this.headings = headings;
    try {
      json = JsonText.writer(out, 1, "  ");
      json.writeStartArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void row(List<String> cells) {
    try {
      json.writeStartObject();
      for (int column = 0; column < cells.size(); column++) {
        json.writeFieldName(headings.get(column).name());
        if (headings.get(column).isNumeric()) {
          JsonText.writeNumber(cells.get(column), json);
        } else {
          json.writeString(cells.get(column));
        }
      }
      json.writeEndObject();
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void end() {
    try (json) {
      json.writeEndArray();
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
