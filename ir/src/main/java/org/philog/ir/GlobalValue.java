package org.philog.ir;

import org.jspecify.annotations.Nullable;

/** A function, variable or alias. As a value it is the address. */
public abstract sealed class GlobalValue extends Constant
    permits Function, GlobalVariable, GlobalAlias {
  private final Type valueType;
  private Linkage linkage = Linkage.EXTERNAL;
  private AttributeSet qualifiers = AttributeSet.EMPTY;
  private AttributeSet properties = AttributeSet.EMPTY;
  private @Nullable Attachment attachments;
  private int sourceStart = -1;
  private int sourceEnd = -1;
  private int revision;
  boolean placed;
  int index;

  GlobalValue(Type valueType, int addressSpace) {
    super(valueType.table.pointer(valueType, addressSpace), NO_OPERANDS);
    this.valueType = valueType;
  }

  /** The type of what is at the address. */
  public final Type valueType() {
    return valueType;
  }

  public final int addressSpace() {
    return ((PointerType) type).addressSpace();
  }

  /** Whether this is in its module: added, and not erased since. */
  public final boolean isPlaced() {
    return placed;
  }

  /** The place in {@link IrModule#globals}. */
  public final int index() {
    module().settleGlobals();
    return index;
  }

  public abstract boolean isDeclaration();

  public final Linkage linkage() {
    return linkage;
  }

  public final void setLinkage(Linkage linkage) {
    this.linkage = linkage;
    changed();
  }

  /** Whether the linker or loader may put something that means otherwise in this one's place. */
  public final boolean isInterposable() {
    if (linkage.isLocal()) {
      return false;
    }
    boolean staysInObject =
        qualifiers.has("dso_local") || qualifiers.has("hidden") || qualifiers.has("protected");
    return linkage.isInterposable() || (!staysInObject && module().hasSemanticInterposition());
  }

  /** Whether the definition here is the very one that will run. */
  public final boolean hasExactDefinition() {
    return !isDeclaration() && !isInterposable() && !linkage.isEquivalentCopy();
  }

  /**
   * The keywords after the linkage: {@code dso_local}, visibility, DLL storage, {@code
   * thread_local}, {@code unnamed_addr}, {@code local_unnamed_addr}, {@code
   * externally_initialized}.
   */
  public final AttributeSet qualifiers() {
    return qualifiers;
  }

  public final void setQualifiers(AttributeSet qualifiers) {
    this.qualifiers = qualifiers;
    changed();
  }

  /** What is written last: {@code section}, {@code comdat}, {@code align}, {@code gc} and so on. */
  public final AttributeSet properties() {
    return properties;
  }

  public final void setProperties(AttributeSet properties) {
    this.properties = properties;
    changed();
  }

  /**
   * The group that the linker keeps or drops this with, spelt without its {@code $}; null if there
   * is none.
   */
  public final @Nullable String comdat() {
    String group = properties.argument("comdat");
    return group == null ? null : group.isEmpty() ? spelling() : group.strip().substring(1);
  }

  /** In bytes; 0 where none is written. */
  public final long alignment() {
    String bytes = properties.argument("align");
    return bytes == null ? 0 : Long.parseLong(bytes);
  }

  public final @Nullable Attachment attachments() {
    return attachments;
  }

  public final void setAttachments(@Nullable Attachment attachments) {
    this.attachments = attachments;
    changed();
  }

  /** The first node attached as {@code !kind}, or null. */
  public final @Nullable MetadataNode metadata(String kind) {
    return Attachment.find(attachments, kind);
  }

  /** Attaches a node or, given null, removes the attachment. */
  public final void setMetadata(String kind, @Nullable MetadataNode node) {
    setAttachments(Attachment.with(attachments, kind, node));
  }

  /** Grows with every change, a function's body included; 0 as read. */
  public final int revision() {
    return revision;
  }

  /** Whether this differs from the text that it was read from. */
  public final boolean isChanged() {
    return revision != 0;
  }

  /** Where the definition begins in the module's text; -1 if it was not read. */
  public final int sourceStart() {
    return sourceStart;
  }

  public final int sourceEnd() {
    return sourceEnd;
  }

  /** For readers: this is now just what the text between the offsets says. */
  public void markRead(int start, int end) {
    sourceStart = start;
    sourceEnd = end;
    revision = 0;
  }

  @Override
  void changed() {
    revision++;
  }

  /** Takes this out of the module. Whatever still mentions it gets poison. */
  public void erase() {
    module().trackUses();
    unlinkUses();
    replaceAllUsesWith(poison(type));
    module().remove(this);
  }

  @Override
  public final void appendReference(StringBuilder text) {
    if (spelling != null) {
      text.append('@').append(spelling);
    } else {
      text.append('@').append(number);
    }
  }

  @Override
  public final String identifier() {
    return reference();
  }
}
