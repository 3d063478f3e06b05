package org.philog.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;
import org.philog.ir.AttributeSet;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.MetadataNode;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * A distinct run of bytes, with all that one parser has learnt about it. Finding the word is then
 * the only look-up that a keyword or a name needs.
 */
final class Word {
  final byte[] bytes;
  final int hash;

  /** One char for each byte. */
  final String text;

  @Nullable Word nextInBucket;

  /** How much of the word can be a keyword; less than all where it has a dot, dash or dollar. */
  final int keywordLength;

  // As a keyword.
  @Nullable Opcode opcode;
  @Nullable Type type;
  @Nullable Predicate integerPredicate;
  @Nullable Predicate floatPredicate;
  int flags;
  boolean startsType;
  boolean startsConstant;
  boolean endsAttributes;

  // As a name.
  @Nullable Word spelling;
  @Nullable Type namedType;
  @Nullable GlobalValue global;
  @Nullable Value local;
  @Nullable Function localOwner;

  // As a longer stretch of text.
  @Nullable AttributeSet attributes;
  @Nullable MetadataNode expression;

  Word(byte[] bytes, int hash) {
    this.bytes = bytes;
    this.hash = hash;
    text = new String(bytes, ISO_8859_1);
    int length = 0;
    while (length < bytes.length
        && bytes[length] != '.'
        && bytes[length] != '-'
        && bytes[length] != '$') {
      length++;
    }
    keywordLength = length;
  }
}
