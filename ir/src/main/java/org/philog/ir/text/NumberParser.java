package org.philog.ir.text;

import java.math.BigInteger;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Type;

/** Parses integer and floating-point constants. */
final class NumberParser {
  private NumberParser() {}

  static IntConstant integer(Lexer in, Type type) {
    if (!(type instanceof IntType integer)) {
      throw new SyntaxError(in.start, "an integer cannot have the type " + type);
    }
    IntConstant constant =
        in.token == Lexer.INTEGER
            ? IntConstant.of(integer, in.number)
            : IntConstant.of(integer, wide(in));
    in.next();
    return constant;
  }

  private static BigInteger wide(Lexer in) {
    String text = in.slice(in.start, in.end);
    if (in.token == Lexer.LONG_INTEGER) {
      return new BigInteger(text);
    }
    // The highest set bit of a signed hexadecimal number is its sign.
    BigInteger value = in.hexadecimal(text.substring(3));
    return text.charAt(0) == 's' && value.signum() > 0
        ? value.subtract(BigInteger.ONE.shiftLeft(value.bitLength()))
        : value;
  }

  static FloatConstant floating(Lexer in, Type type) {
    String text = in.slice(in.start, in.end);
    char letter =
        text.startsWith("0x") && text.charAt(2) > 'F' && text.charAt(2) <= 'Z'
            ? text.charAt(2)
            : ' ';
    if (!(type instanceof FloatType floating) || !suits(letter, floating)) {
      throw new SyntaxError(in.start, text + " cannot have the type " + type);
    }
    FloatConstant constant;
    if (letter != ' ') {
      constant = FloatConstant.ofBits(floating, lettered(in, letter, text.substring(3)));
    } else {
      long bits =
          text.startsWith("0x") ? in.hexadecimal(text.substring(2)).longValue() : decimal(in, text);
      constant = FloatConstant.ofDoubleBits(floating, bits);
      if (constant.doubleBits() != bits && !Double.isNaN(constant.doubleValue())) {
        throw new SyntaxError(in.start, text + " is not exactly a " + type);
      }
    }
    in.next();
    return constant;
  }

  private static long decimal(Lexer in, String text) {
    try {
      return Double.doubleToRawLongBits(Double.parseDouble(text));
    } catch (NumberFormatException e) {
      throw in.expected("a number");
    }
  }

  private static boolean suits(char letter, FloatType type) {
    return switch (letter) {
      case ' ' -> type.bits() <= 64;
      case 'H' -> type.format() == FloatType.Format.HALF;
      case 'R' -> type.format() == FloatType.Format.BFLOAT;
      case 'K' -> type.format() == FloatType.Format.X86_FP80;
      case 'L' -> type.format() == FloatType.Format.FP128;
      case 'M' -> type.format() == FloatType.Format.PPC_FP128;
      default -> false;
    };
  }

  /**
   * An x86_fp80 is written with its 16 high bits first, the 128-bit formats with their low half.
   */
  private static BigInteger lettered(Lexer in, char letter, String digits) {
    if (letter == 'H' || letter == 'R') {
      return in.hexadecimal(digits);
    }
    int split = letter == 'K' ? Math.min(4, digits.length()) : digits.length() < 16 ? 0 : 16;
    BigInteger first = in.hexadecimal("0" + digits.substring(0, split));
    BigInteger second = in.hexadecimal("0" + digits.substring(split));
    return letter == 'K' ? first.shiftLeft(64).or(second) : second.shiftLeft(64).or(first);
  }
}
