package org.philog.engine.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.OutputStream;

/** Internal. Writes JSON in UTF-8, with each element of one array on a line of its own. */
public final class JsonText {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          // A list is a record as deep as it is long.
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  private JsonText() {}

  /**
   * Starts a text. Closing the generator leaves {@code out} open.
   *
   * @param depth how deep the arrays lie whose elements get lines; 1 is the outermost value
   * @param indent what goes before each such element. If it is empty, brackets share their lines.
   */
  public static JsonGenerator writer(OutputStream out, int depth, String indent)
      throws IOException {
    return FACTORY.createGenerator(out).setPrettyPrinter(new Layout(depth, indent));
  }

  /** JSON has no numbers for infinities and NaN, so those are strings. */
  public static void writeNumber(String text, JsonGenerator json) throws IOException {
    if (Character.isDigit(text.charAt(text.length() - 1))) {
      json.writeNumber(text);
    } else {
      json.writeString(text);
    }
  }

  private static final class Layout extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    private final int depth;
    private final String indent;

    Layout(int depth, String indent) {
      this.depth = depth;
      this.indent = indent;
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
      json.writeRaw(", ");
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
      json.writeRaw(hasLines(json) && !indent.isEmpty() ? "\n" + indent : "");
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(hasLines(json) ? ",\n" + indent : ", ");
    }

    @Override
    public void writeEndArray(JsonGenerator json, int elements) throws IOException {
      json.writeRaw(hasLines(json) && !indent.isEmpty() && elements > 0 ? "\n]" : "]");
    }

    private boolean hasLines(JsonGenerator json) {
      return json.getOutputContext().getNestingDepth() == depth;
    }
  }
}
