package org.philog.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable list of attached metadata, such as {@code !dbg !7, !tbaa !3}; null when empty. */
public record Attachment(String kind, MetadataNode node, @Nullable Attachment next) {
  static @Nullable MetadataNode find(@Nullable Attachment list, String kind) {
    for (Attachment at = list; at != null; at = at.next) {
      if (at.kind.equals(kind)) {
        return at.node;
      }
    }
    return null;
  }

  /**
   * The list with {@code node} as its only attachment of this kind, or with none if that is null.
   */
  static @Nullable Attachment with(
      @Nullable Attachment list, String kind, @Nullable MetadataNode node) {
    List<Attachment> kept = new ArrayList<>();
    for (Attachment at = list; at != null; at = at.next) {
      if (!at.kind.equals(kind)) {
        kept.add(at);
      }
    }
    Attachment result = node == null ? null : new Attachment(kind, node, null);
    for (int i = kept.size() - 1; i >= 0; i--) {
      result = new Attachment(kept.get(i).kind, kept.get(i).node, result);
    }
    return result;
  }
}
