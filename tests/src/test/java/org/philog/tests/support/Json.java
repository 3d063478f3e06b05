package org.philog.tests.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Reads the JSON that a command printed. */
public final class Json {
  private Json() {}

  /** Each scalar of a JSON text, by its JSON pointer. */
  public static Map<String, String> leaves(String json) throws IOException {
    Map<String, String> leaves = new HashMap<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          leaves.put(parser.getParsingContext().pathAsPointer().toString(), parser.getText());
        }
      }
    }
    return leaves;
  }
}
