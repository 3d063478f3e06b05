package org.philog.ir;

/** Metadata as the argument of a call: {@code metadata !7}. */
public final class MetadataOperand extends Value {
  private final Metadata metadata;

  public MetadataOperand(Types types, Metadata metadata) {
    super(types.metadata());
    this.metadata = metadata;
  }

  public Metadata metadata() {
    return metadata;
  }

  @Override
  public void appendReference(StringBuilder text) {
    metadata.appendReference(text);
  }
}
