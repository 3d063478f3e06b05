package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tuple {@code !{...}} or a specialized node such as {@code !DILocation(line: 3, ...)}. A node of
 * the module's text is parsed when it is first asked about.
 */
public final class MetadataNode implements Metadata {
  /**
   * What a node holds.
   *
   * @param kind {@code DILocation}; empty for a tuple
   * @param fields the name of each operand; empty strings where operands have none
   */
  public record Content(
      String kind, boolean distinct, List<String> fields, List<Metadata> operands) {
    /** The same with one field set or added. */
    public Content with(String field, Metadata value) {
      List<String> names = new ArrayList<>(fields);
      List<Metadata> values = new ArrayList<>(operands);
      if (names.contains(field)) {
        values.set(names.indexOf(field), value);
      } else {
        names.add(field);
        values.add(value);
      }
      return new Content(kind, distinct, names, values);
    }
  }

  /** Parses nodes on demand. */
  public interface Loader {
    Content load(int sourceStart);
  }

  private final int number;
  private @Nullable Content content;
  private @Nullable Loader loader;
  private int sourceStart = -1;

  MetadataNode(int number) {
    this.number = number;
  }

  /** A node that is written where it is used, such as {@code !DIExpression()}. */
  public static MetadataNode inline(Content content) {
    MetadataNode node = new MetadataNode(-1);
    node.content = content;
    return node;
  }

  /** The N of {@code !N}; -1 for an inline node. */
  public int number() {
    return number;
  }

  /** Where the text after {@code !N =} begins; -1 for a node that was not read from there. */
  public int sourceStart() {
    return sourceStart;
  }

  /** For readers: says where to find the content. */
  public void defineLazily(Loader loader, int sourceStart) {
    this.loader = loader;
    this.sourceStart = sourceStart;
  }

  /** Fills a node from {@link MetadataTable#newNode}. */
  public void define(Content content) {
    this.content = content;
  }

  public Content content() {
    Content known = content;
    if (known == null) {
      known = requireNonNull(loader, "the node is not defined").load(sourceStart);
      content = known;
    }
    return known;
  }

  /** {@code DILocation}; empty for a tuple. */
  public String kind() {
    return content().kind;
  }

  public List<Metadata> operands() {
    return content().operands;
  }

  /** A field, or null if it is not written. */
  public @Nullable Metadata field(String name) {
    int index = content().fields.indexOf(name);
    return index < 0 ? null : operands().get(index);
  }

  /** A field that is a node, such as {@code scope}. */
  public @Nullable MetadataNode node(String field) {
    return field(field) instanceof MetadataNode node ? node : null;
  }

  /** A field that is a string or keyword, such as {@code name} or {@code tag}. */
  public @Nullable String text(String field) {
    Metadata value = field(field);
    if (value instanceof Text string) {
      return string.value();
    }
    return value instanceof Literal literal && !literal.spelling().equals("null")
        ? literal.spelling()
        : null;
  }

  /**
   * The low 64 bits of a field that is an integer, such as {@code line}; otherwise {@code absent}.
   */
  public long integer(String field, long absent) {
    if (!(field(field) instanceof Literal literal)) {
      return absent;
    }
    try {
      String digits = literal.spelling();
      return digits.length() < 19 ? Long.parseLong(digits) : new BigInteger(digits).longValue();
    } catch (NumberFormatException notAnInteger) {
      return absent;
    }
  }

  /** An operand that is a constant, as in {@code !{i32 0, i32 10}}; otherwise null. */
  public @Nullable Constant constant(int index) {
    return index < operands().size()
            && operands().get(index) instanceof ValueMetadata wrapped
            && wrapped.value() instanceof Constant constant
        ? constant
        : null;
  }

  @Override
  public void appendReference(StringBuilder text) {
    if (number >= 0) {
      text.append('!').append(number);
    } else {
      appendContent(text);
    }
  }

  /** Appends what follows {@code !N =}. */
  public void appendContent(StringBuilder text) {
    Content node = content();
    text.append(node.distinct ? "distinct !" : "!")
        .append(node.kind)
        .append(node.kind.isEmpty() ? '{' : '(');
    for (int i = 0; i < node.operands.size(); i++) {
      String field = node.fields.get(i);
      text.append(i == 0 ? "" : ", ").append(field).append(field.isEmpty() ? "" : ": ");
      if (field.equals("operands") && node.operands.get(i) instanceof MetadataNode list) {
        // The operands of a GenericDINode are a tuple without its sigil.
        int sigil = text.length();
        list.appendContent(text);
        text.deleteCharAt(sigil);
      } else {
        node.operands.get(i).appendReference(text);
      }
    }
    text.append(node.kind.isEmpty() ? '}' : ')');
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    appendReference(text);
    return text.toString();
  }
}
