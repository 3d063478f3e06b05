package org.philog.ir;

/** A piece of metadata. */
public sealed interface Metadata
    permits MetadataNode, ValueMetadata, Metadata.Text, Metadata.Literal {
  /** Appends this as it is written where it is used. */
  void appendReference(StringBuilder text);

  /**
   * A string.
   *
   * @param spelling {@code !"text"} or, in a field, {@code "text"}
   */
  record Text(String spelling) implements Metadata {
    public String value() {
      return Names.decode(spelling.substring(spelling.indexOf('"')));
    }

    @Override
    public void appendReference(StringBuilder text) {
      text.append(spelling);
    }
  }

  /** A number, {@code null}, a keyword such as {@code DW_TAG_member}, or flags joined by bars. */
  record Literal(String spelling) implements Metadata {
    @Override
    public void appendReference(StringBuilder text) {
      text.append(spelling);
    }
  }
}
