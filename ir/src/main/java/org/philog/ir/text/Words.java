package org.philog.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Flag;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;

/** One parser's table of words. */
final class Words {
  private static final String TYPES =
      "void label metadata token x86_mmx x86_amx half bfloat float double x86_fp80 fp128 ppc_fp128 ptr target";
  private static final String CONSTANTS =
      "true false null none undef poison zeroinitializer c splat blockaddress dso_local_equivalent no_cfi ptrauth asm";
  private static final String AFTER_ATTRIBUTES =
      "define declare attributes module source_filename deplibs uselistorder uselistorder_bb tail musttail notail to"
          + " addrspace section partition comdat gc prefix prologue personality";

  private @Nullable Word[] buckets = new Word[2048];
  private int count;

  /** A table in which no word has a meaning, for a reader that only compares spellings. */
  static Words plain() {
    return new Words();
  }

  static Words withKeywords() {
    Words words = new Words();
    words.addKeywords();
    return words;
  }

  private Words() {}

  private void addKeywords() {
    for (Opcode opcode : Opcode.values()) {
      if (opcode != Opcode.UNKNOWN) {
        Word word = of(opcode.keyword());
        word.opcode = opcode;
        word.endsAttributes = true;
      }
    }
    for (Flag flag : Flag.values()) {
      of(flag.keyword()).flags = flag.mask();
    }
    of("fast").flags = Flag.FAST;
    for (Predicate predicate : Predicate.values()) {
      if (predicate.isFloat()) {
        of(predicate.keyword()).floatPredicate = predicate;
      } else {
        of(predicate.keyword()).integerPredicate = predicate;
      }
    }
    for (String keyword : TYPES.split(" ")) {
      Word word = of(keyword);
      word.startsType = true;
      word.endsAttributes = true;
    }
    for (String keyword : CONSTANTS.split(" ")) {
      Word word = of(keyword);
      word.startsConstant = true;
      word.endsAttributes = true;
    }
    for (String keyword : AFTER_ATTRIBUTES.split(" ")) {
      of(keyword).endsAttributes = true;
    }
  }

  Word of(String text) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    return of(bytes, 0, bytes.length);
  }

  Word of(byte[] text, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 31 + text[i];
    }
    return of(text, from, to, hash);
  }

  Word of(byte[] text, int from, int to, int hash) {
    for (Word word = buckets[hash & (buckets.length - 1)]; word != null; word = word.nextInBucket) {
      if (word.hash == hash && word.bytes.length == to - from) {
        byte[] bytes = word.bytes;
        int i = 0;
        while (i < bytes.length && bytes[i] == text[from + i]) {
          i++;
        }
        if (i == bytes.length) {
          return word;
        }
      }
    }
    return add(new Word(Arrays.copyOfRange(text, from, to), hash));
  }

  private Word add(Word word) {
    if (++count > buckets.length / 2) {
      grow();
    }
    put(word);
    word.startsType = isIntegerType(word.bytes);
    word.startsConstant = word.text.startsWith("u0x") || word.text.startsWith("s0x");
    word.endsAttributes = word.startsType || word.startsConstant;
    return word;
  }

  private void grow() {
    @Nullable Word[] old = buckets;
    buckets = new Word[old.length * 4];
    for (Word first : old) {
      Word word = first;
      while (word != null) {
        Word following = word.nextInBucket;
        put(word);
        word = following;
      }
    }
  }

  private void put(Word word) {
    int bucket = word.hash & (buckets.length - 1);
    word.nextInBucket = buckets[bucket];
    buckets[bucket] = word;
  }

  private static boolean isIntegerType(byte[] bytes) {
    boolean digits = bytes.length > 1 && bytes[0] == 'i';
    for (int i = 1; digits && i < bytes.length; i++) {
      digits = bytes[i] >= '0' && bytes[i] <= '9';
    }
    return digits;
  }
}
