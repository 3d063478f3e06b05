package org.philog.proof.encode;

import java.util.HashMap;
import java.util.Map;
import org.philog.ir.AttributeSet;
import org.philog.proof.smt.Undecided;

/**
 * What the {@code memory} attribute, or its older spellings, allows. Each is a set of {@link #READ}
 * and {@link #WRITE}.
 */
record MemoryEffects(int onArguments, int onOther, int onInaccessible) {
  static final int READ = 1;
  static final int WRITE = 2;
  static final int ANY = READ | WRITE;

  static MemoryEffects of(AttributeSet attributes) {
    int all = access(attributes);
    boolean isUnseen = attributes.has("inaccessiblememonly");
    boolean isNear =
        attributes.has("argmemonly") || attributes.has("inaccessiblemem_or_argmemonly");
    String text = attributes.argument("memory");
    if (text == null) {
      return new MemoryEffects(
          isUnseen ? 0 : all, isUnseen || isNear ? 0 : all, attributes.has("argmemonly") ? 0 : all);
    }
    Map<String, Integer> byPlace = new HashMap<>();
    for (String item : text.replaceAll("\\s", "").split(",")) {
      String kind = item.substring(item.indexOf(':') + 1);
      int access = (kind.contains("read") ? READ : 0) | (kind.contains("write") ? WRITE : 0);
      byPlace.put(item.substring(0, item.indexOf(':') + 1), access);
    }
    int usual = byPlace.getOrDefault("", 0);
    if (byPlace.getOrDefault("errnomem:", usual) != usual) {
      throw Undecided.notModelled("errnomem");
    }
    return new MemoryEffects(
        byPlace.getOrDefault("argmem:", usual),
        usual,
        byPlace.getOrDefault("inaccessiblemem:", usual));
  }

  /** What {@code readnone}, {@code readonly} and {@code writeonly} leave. */
  static int access(AttributeSet attributes) {
    return attributes.has("readnone")
        ? 0
        : (attributes.has("writeonly") ? 0 : READ) | (attributes.has("readonly") ? 0 : WRITE);
  }

  MemoryEffects and(MemoryEffects other) {
    return new MemoryEffects(
        onArguments & other.onArguments,
        onOther & other.onOther,
        onInaccessible & other.onInaccessible);
  }
}
