package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Attachment;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.MetadataOperand;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.Value;
import org.philog.ir.ValueMetadata;

/** Parses operands and metadata, and holds the parsers that those need. One thread uses it. */
final class ValueParser {
  final Lexer in;
  final Reading reading;
  final TypeParser types;
  final ConstantParser constants;
  final AttributeParser attributes;
  final Locals locals;
  private final Types table;
  private boolean inNode;

  ValueParser(Reading reading) {
    this.reading = reading;
    table = reading.module.types();
    in = new Lexer(reading.module.source().bytes(), Words.withKeywords());
    types = new TypeParser(in, reading);
    constants = new ConstantParser(in, reading, types);
    attributes = new AttributeParser(in, reading, types);
    locals = new Locals(in, table);
  }

  Value typedValue() {
    return value(types.valueType());
  }

  Value value(Type type) {
    if (type == table.metadata()) {
      return new MetadataOperand(table, metadata());
    }
    return in.token == Lexer.LOCAL ? locals.use(type) : constants.constant(type);
  }

  /** {@code label %name}. */
  Block label() {
    in.expect("label");
    return block();
  }

  Block block() {
    if (in.token != Lexer.LOCAL) {
      throw in.expected("a block");
    }
    return (Block) locals.use(table.label());
  }

  /** Attachments that are separated by commas, or else by nothing. */
  @Nullable Attachment attachments(boolean commas) {
    if (in.token != Lexer.METADATA_NAME) {
      return null;
    }
    types.enter();
    String kind = in.word.text;
    in.next();
    MetadataNode node = node();
    Attachment rest = null;
    if (!commas || in.accept(',')) {
      if (commas && in.token != Lexer.METADATA_NAME) {
        throw in.expected("metadata");
      }
      rest = attachments(commas);
    }
    types.leave();
    return new Attachment(kind, node, rest);
  }

  MetadataNode node() {
    if (in.token != Lexer.METADATA_NUMBER) {
      return inlineNode();
    }
    MetadataNode node = reading.module.metadata().find((int) in.number);
    if (node == null) {
      if (!reading.skimming) {
        throw new SyntaxError(in.start, "undefined metadata !" + in.number);
      }
      node = reading.module.metadata().declare((int) in.number);
      reading.awaitedNodes.put(node, in.start);
    }
    in.next();
    return node;
  }

  private MetadataNode inlineNode() {
    if (in.token != Lexer.METADATA_NAME || !in.word.text.equals("DIExpression")) {
      return MetadataNode.inline(content());
    }
    // Every debug record has an expression, and few of them differ.
    int start = in.start;
    in.next();
    in.skipBrackets();
    Word text = in.words.of(in.text, start, in.previousEnd);
    if (text.expression == null) {
      in.seek(start);
      text.expression = MetadataNode.inline(content());
    }
    return text.expression;
  }

  Metadata metadata() {
    if (in.token == '!' && in.byteAt(in.end) == '"') {
      in.next();
      return new Metadata.Text("!" + in.take());
    }
    if (in.token == Lexer.METADATA_NAME && in.word.text.equals("DIArgList")) {
      return argumentList();
    }
    if (in.token == '!' || in.token == Lexer.METADATA_NAME || in.token == Lexer.METADATA_NUMBER) {
      return node();
    }
    ValueMetadata wrapped = new ValueMetadata(plainValue());
    locals.noteUser(wrapped);
    if (inNode && wrapped.value() instanceof Constant constant && constant.mentionsGlobal()) {
      reading.module.metadata().watch(wrapped);
    }
    return wrapped;
  }

  private Value plainValue() {
    if (in.at("metadata")) {
      throw in.expected("a value");
    }
    Type type = types.valueType();
    return inNode ? constants.constant(type) : value(type);
  }

  private Metadata argumentList() {
    in.next();
    in.expect('(');
    List<Value> values = new ArrayList<>();
    if (in.token != ')') {
      do {
        values.add(plainValue());
      } while (in.accept(','));
    }
    in.expect(')');
    ValueMetadata list = new ValueMetadata(table, values);
    locals.noteUser(list);
    return list;
  }

  /** What follows {@code !N =}. */
  MetadataNode.Content content() {
    boolean distinct = in.accept("distinct");
    if (in.token != '!' && in.token != Lexer.METADATA_NAME) {
      throw in.expected("a metadata node");
    }
    String kind = in.token == '!' ? "" : in.word.text;
    in.next();
    return operands(kind, distinct);
  }

  private MetadataNode.Content operands(String kind, boolean distinct) {
    types.enter();
    boolean wasInNode = inNode;
    inNode = true;
    List<String> fields = new ArrayList<>();
    List<Metadata> operands = new ArrayList<>();
    char closing = kind.isEmpty() ? '}' : ')';
    in.expect(kind.isEmpty() ? '{' : '(');
    if (in.token != closing) {
      do {
        fields.add(in.token == Lexer.LABEL ? in.word.text : "");
        in.accept(Lexer.LABEL);
        operands.add(field(!kind.isEmpty()));
      } while (in.accept(','));
    }
    in.expect(closing);
    inNode = wasInNode;
    types.leave();
    return new MetadataNode.Content(kind, distinct, List.copyOf(fields), List.copyOf(operands));
  }

  private Metadata field(boolean specialized) {
    if (specialized && in.token == Lexer.STRING) {
      return new Metadata.Text(in.take());
    }
    if (specialized && in.token == '{') {
      return MetadataNode.inline(operands("", false));
    }
    if (specialized ? !atLiteral() : !in.at("null")) {
      return metadata();
    }
    String literal = in.token == Lexer.WORD ? in.word.text : in.slice(in.start, in.end);
    in.next();
    while (in.accept('|')) {
      if (!atLiteral()) {
        throw in.expected("a flag");
      }
      literal = literal.concat(" | ").concat(in.take());
    }
    return new Metadata.Literal(literal);
  }

  private boolean atLiteral() {
    return in.token == Lexer.WORD
        ? !in.word.startsType
        : in.token == Lexer.INTEGER || in.token == Lexer.LONG_INTEGER;
  }
}
