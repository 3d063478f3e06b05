package org.philog.engine.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.OutputStream;

/** Internal. Writes JSON in UTF-8, with a line for each part of its outer arrays and objects. */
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
   * @param depth how many levels are broken into lines
   * @param indent what goes before a line for each level. If it is empty, brackets share their
   *     lines.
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
    public void beforeObjectEntries(JsonGenerator json) throws IOException {
      open(json);
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
      open(json);
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
      writeArrayValueSeparator(json);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
      json.writeRaw(level(json) <= depth ? ",\n" + indent.repeat(level(json)) : ", ");
    }

    @Override
    public void writeEndObject(JsonGenerator json, int entries) throws IOException {
      close(json, entries, '}');
    }

    @Override
    public void writeEndArray(JsonGenerator json, int elements) throws IOException {
      close(json, elements, ']');
    }

    private void open(JsonGenerator json) throws IOException {
      if (level(json) <= depth && !indent.isEmpty()) {
        json.writeRaw("\n" + indent.repeat(level(json)));
      }
    }

    private void close(JsonGenerator json, int parts, char bracket) throws IOException {
      if (level(json) <= depth && !indent.isEmpty() && parts > 0) {
        json.writeRaw("\n" + indent.repeat(level(json) - 1));
      }
      json.writeRaw(bracket);
    }

    private static int level(JsonGenerator json) {
      return json.getOutputContext().getNestingDepth();
    }
  }
}
