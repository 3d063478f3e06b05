package org.philog.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Anything that can be an operand. {@link #toString} is its identifier. */
public abstract sealed class Value permits User, Argument, Block, InlineAssembly, MetadataOperand {
  Type type;
  @Nullable String spelling;
  int number = -1;

  /** Whether the name may still clash with another, and then gives way. */
  boolean nameIsHint;

  @Nullable Use firstUse;
  @Nullable Use firstDebugUse;

  Value(Type type) {
    this.type = type;
  }

  public final Type type() {
    return type;
  }

  public final IrModule module() {
    return type.table.module;
  }

  /** The function that holds this argument, block or instruction; null for any other value. */
  public @Nullable Function enclosingFunction() {
    return null;
  }

  public final boolean hasName() {
    return spelling != null;
  }

  /** The name without sigil, quotes or escapes; empty for an unnamed value. */
  public final String name() {
    return spelling == null ? "" : Names.decode(spelling);
  }

  /** Names an argument, block or instruction. A suffix is added later if the name is taken. */
  public void setName(String hint) {
    spelling = hint.isEmpty() ? null : Names.spell(hint);
    nameIsHint = true;
    Function function = enclosingFunction();
    if (function != null) {
      function.changed();
    }
  }

  /**
   * For readers: gives a local value the unique spelling, or else the number, that it was read
   * with.
   */
  public final void setSpelling(@Nullable String spelling, int number) {
    this.spelling = spelling;
    this.number = number;
  }

  /** What follows the sigil in the text: the quoted and escaped name, or the number. */
  public final String spelling() {
    Function function = enclosingFunction();
    if (function != null) {
      function.settleNames();
    }
    return spelling != null ? spelling : Integer.toString(number);
  }

  /** Appends this value as an operand is written, without its type: {@code %x}, {@code -5}. */
  public void appendReference(StringBuilder text) {
    Function function = enclosingFunction();
    if (function != null) {
      function.settleNames();
    }
    text.append('%');
    if (spelling != null) {
      text.append(spelling);
    } else {
      text.append(number);
    }
  }

  /** Appends {@code i32 %x}. */
  public final void appendTyped(StringBuilder text) {
    appendReference(text.append(type.toString()).append(' '));
  }

  public final String reference() {
    StringBuilder text = new StringBuilder();
    appendReference(text);
    return text.toString();
  }

  /** The type and the reference: {@code ptr @compare}, which identifies a global as a constant. */
  public final String typedReference() {
    return type + " " + reference();
  }

  /** {@code @main}, {@code @main:%x}, {@code @main:%entry#3} or {@code i32 -5}. */
  public String identifier() {
    Function function = enclosingFunction();
    return function == null ? typedReference() : function.identifier() + ":" + reference();
  }

  /**
   * A snapshot of the uses by instructions and globals, debug uses aside. Of the constants only
   * globals have uses, and theirs include mentions inside other constants.
   */
  public final List<Use> uses() {
    module().trackUses();
    return snapshot(firstUse);
  }

  /** A snapshot of the uses by metadata, such as debug records. */
  public final List<Use> debugUses() {
    module().trackUses();
    return snapshot(firstDebugUse);
  }

  /** The instructions among the users, once for each use. */
  public final List<Instruction> users() {
    module().trackUses();
    List<Instruction> users = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next) {
      if (use.user() instanceof Instruction instruction) {
        users.add(instruction);
      }
    }
    Collections.reverse(users);
    return users;
  }

  public final boolean hasUses() {
    module().trackUses();
    return firstUse != null;
  }

  public final boolean hasOneUse() {
    module().trackUses();
    return firstUse != null && firstUse.next == null;
  }

  private static List<Use> snapshot(@Nullable Use first) {
    List<Use> uses = new ArrayList<>();
    for (Use use = first; use != null; use = use.next) {
      uses.add(use);
    }
    Collections.reverse(uses);
    return uses;
  }

  /** Makes every use, debug uses too, refer to {@code replacement}, which has the same type. */
  public final void replaceAllUsesWith(Value replacement) {
    if (replacement.type != type) {
      throw new IllegalArgumentException(
          typedReference() + " cannot become " + replacement.typedReference());
    }
    if (replacement == this) {
      return;
    }
    module().trackUses();
    while (firstUse != null) {
      firstUse.set(replacement);
    }
    while (firstDebugUse != null) {
      firstDebugUse.set(replacement);
    }
  }

  /** Whether this is {@code undef} or {@code poison} as a whole. */
  public final boolean isUndefOrPoison() {
    return this instanceof UndefConstant;
  }

  @Override
  public final String toString() {
    return identifier();
  }
}
