package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeGroup;
import org.philog.ir.AttributeSet;
import org.philog.ir.Names;
import org.philog.ir.Type;

/**
 * Parses attributes by their shape: a word with an optional argument, a string or a group. So those
 * of later LLVM versions are carried along too.
 */
final class AttributeParser {
  private static final Set<String> WITH_TYPE =
      Set.of("byval", "byref", "sret", "inalloca", "preallocated", "elementtype");
  private static final Set<String> WITH_STRING = Set.of("section", "partition", "gc", "code_model");
  private static final Set<String> COMMON_ON_CALLS =
      Set.of(
          "nounwind",
          "noreturn",
          "readnone",
          "readonly",
          "memory",
          "builtin",
          "nobuiltin",
          "noinline",
          "alwaysinline",
          "cold",
          "convergent",
          "strictfp",
          "willreturn");

  private final Lexer in;
  private final Reading reading;
  private final TypeParser types;

  AttributeParser(Lexer in, Reading reading, TypeParser types) {
    this.in = in;
    this.reading = reading;
    this.types = types;
  }

  boolean atAttribute() {
    return in.token == Lexer.WORD
        ? !in.word.endsAttributes
        : in.token == Lexer.GROUP || in.token == Lexer.STRING;
  }

  /** The attributes of a parameter or a result. */
  AttributeSet attributes() {
    return atAttribute() ? cached(false) : AttributeSet.EMPTY;
  }

  /** Attributes that may end an instruction or a global, and so be followed by anything. */
  AttributeSet trailingAttributes() {
    return atTrailing() ? cached(true) : AttributeSet.EMPTY;
  }

  private boolean atTrailing() {
    return atAttribute()
        && (in.token != Lexer.WORD || !in.startsLine() || COMMON_ON_CALLS.contains(in.word.text));
  }

  /** A few sets recur everywhere, so each is skimmed, and parsed only if its text is new. */
  private AttributeSet cached(boolean trailing) {
    int start = in.start;
    do {
      skip();
    } while (trailing ? atTrailing() : atAttribute());
    int end = in.previousEnd;
    Word text = in.words.of(in.text, start, end);
    if (text.attributes == null) {
      in.seek(start);
      List<Attribute> direct = new ArrayList<>();
      List<AttributeGroup> groups = new ArrayList<>();
      while (in.start < end) {
        if (in.token == Lexer.GROUP) {
          groups.add(reading.module.attributeGroup((int) in.number));
          in.next();
        } else {
          direct.add(attribute());
        }
      }
      text.attributes = new AttributeSet(direct, groups);
    }
    return text.attributes;
  }

  private void skip() {
    boolean takesNumber = in.at("align");
    in.next();
    if (in.token == '(') {
      in.skipBrackets();
    } else if (in.accept('=') || (takesNumber && in.token == Lexer.INTEGER)) {
      in.next();
    }
  }

  /** One attribute, qualifier or property. */
  Attribute attribute() {
    int start = in.start;
    if (in.token == Lexer.STRING) {
      String key = in.take();
      String value = in.accept('=') ? in.expectString() : "";
      return new Attribute(
          Names.decode(key), Names.decode(value), null, value.isEmpty() ? key : key + "=" + value);
    }
    if (in.token != Lexer.WORD) {
      throw in.expected("an attribute");
    }
    String name = in.word.text;
    in.next();
    if (in.accept('=') || (name.equals("align") && in.token != '(')) {
      String number = Long.toUnsignedString(in.expectUnsigned());
      return new Attribute(
          name, number, null, name.equals("align") ? "align " + number : name + "(" + number + ")");
    }
    if (in.token == Lexer.STRING && WITH_STRING.contains(name)) {
      String value = in.take();
      return new Attribute(name, Names.decode(value), null, name + " " + value);
    }
    if (in.token != '(') {
      return Attribute.of(name);
    }
    int from = in.end;
    Type type = null;
    if (WITH_TYPE.contains(name)) {
      in.next();
      type = types.type();
      in.expect(')');
    } else {
      in.skipBrackets();
    }
    return new Attribute(
        name, in.slice(from, in.previousEnd - 1).trim(), type, in.slice(start, in.previousEnd));
  }

  /** The calling convention here, if there is one; empty for the default. */
  String callingConvention() {
    if (in.token != Lexer.WORD || in.word.endsAttributes || !isConvention(in.word.text)) {
      return "";
    }
    String convention = in.word.text;
    in.next();
    if (convention.equals("cc")) {
      convention = "cc" + in.expectUnsigned();
    } else if (in.accept('(')) {
      convention += "(" + in.expectUnsigned() + ")";
      in.expect(')');
    }
    return convention.equals("ccc") || convention.equals("cc0") ? "" : convention;
  }

  private static boolean isConvention(String word) {
    return word.endsWith("cc")
        || word.startsWith("cc")
        || (word.indexOf('_') > 0
            && (word.startsWith("amdgpu_")
                || word.startsWith("ptx_")
                || word.startsWith("spir_")
                || word.startsWith("aarch64_")));
  }
}
