package org.philog.engine.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Location;
import org.philog.engine.eval.RowSink;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/** Reads a relation from one array. Rows and records may each be an array or an object. */
final class JsonReader {
  private final JsonParser parser;
  private final Values values;

  private JsonReader(JsonParser parser, Values values) {
    this.parser = parser;
    this.values = values;
  }

  static void read(Declaration relation, String file, InputStream in, Values values, RowSink sink)
      throws IOException {
    try (JsonParser parser = new JsonFactory().createParser(in)) {
      parser.disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
      try {
        new JsonReader(parser, values).rows(relation.columns(), sink);
      } catch (JsonProcessingException e) {
        throw error(file, parser.currentLocation(), e.getOriginalMessage());
      } catch (BadValue e) {
        throw error(
            file,
            parser.currentTokenLocation(),
            e.reason() + " in a row of " + relation.signature());
      }
    }
  }

  private static ProgramException error(String file, JsonLocation place, String cause) {
    return new ProgramException(
        new Location(file, Math.max(1, place.getLineNr()), Math.max(1, place.getColumnNr())),
        cause);
  }

  private void rows(List<Column> columns, RowSink sink) throws IOException {
    if (parser.nextToken() != JsonToken.START_ARRAY) {
      throw new BadValue(0, "expected an array");
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      sink.add(fields(columns));
    }
    if (parser.nextToken() != null) {
      throw new BadValue(0, "expected the end of the file");
    }
  }

  /** The parser refuses nesting deeper than 1,000, which bounds this recursion. */
  private long[] fields(List<Column> fields) throws IOException {
    boolean named = parser.currentToken() == JsonToken.START_OBJECT;
    if (!named && parser.currentToken() != JsonToken.START_ARRAY) {
      throw new BadValue(0, "expected an array or an object");
    }
    List<String> names = fields.stream().map(Column::name).toList();
    long[] parts = new long[fields.size()];
    Set<Integer> filled = new HashSet<>();
    while (!parser.nextToken().isStructEnd()) {
      int at = named ? names.indexOf(parser.currentName()) : filled.size();
      if (at < 0 || at == parts.length || !filled.add(at)) {
        throw new BadValue(0, "expected only the values " + String.join(", ", names));
      }
      if (named) {
        parser.nextToken();
      }
      parts[at] = value(fields.get(at).type());
    }
    if (filled.size() < parts.length) {
      throw new BadValue(0, "expected all of the values " + String.join(", ", names));
    }
    return parts;
  }

  private long value(Type type) throws IOException {
    JsonToken token = parser.currentToken();
    if (type.shape() == Type.Shape.RECORD) {
      return token == JsonToken.VALUE_NULL ? 0 : values.records().pack(fields(type.fields()));
    }
    if (token != JsonToken.VALUE_STRING && (!token.isNumeric() || type.kind() == Kind.SYMBOL)) {
      throw new BadValue(0, "expected a value of type " + type);
    }
    return ValueParser.parse(type, parser.getText(), values);
  }
}
