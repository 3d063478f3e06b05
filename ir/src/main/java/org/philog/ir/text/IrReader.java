package org.philog.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.philog.ir.IrModule;
import org.philog.ir.SourceText;

/** Reads the text IR of LLVM 14 to 22, with typed or opaque pointers. */
public final class IrReader {
  /** How deeply types, constants and inline metadata may nest. */
  public static final int MAX_NESTING = 256;

  private IrReader() {}

  /** Reads a module from a string, under the name {@code input.ll}. */
  public static IrModule parse(String text) {
    return read("input.ll", text.getBytes(UTF_8));
  }

  /**
   * Reads a module, which keeps {@code bytes}. Errors give {@code name} as the file.
   *
   * @throws IrException if the text is not IR
   */
  public static IrModule read(String name, byte[] bytes) {
    SourceText source = new SourceText(name, bytes);
    rejectOtherFormats(source);
    try {
      return beginsWithTypedPointers(source)
          ? readTyped(source)
          : new ModuleParser(source, false).parse();
    } catch (SyntaxError error) {
      throw source.error(error.offset, error.reason);
    }
  }

  /**
   * LLVM 15 and later read {@code i8*} as {@code ptr}, so what fails as typed gets that reading.
   */
  private static IrModule readTyped(SourceText source) {
    try {
      return new ModuleParser(source, true).parse();
    } catch (SyntaxError asTyped) {
      return new ModuleParser(source, false).parse();
    }
  }

  private static boolean beginsWithTypedPointers(SourceText source) {
    Lexer in = new Lexer(source.bytes(), Words.plain());
    try {
      in.seek(source.start());
      while (in.token != Lexer.END && in.token != '*' && !in.at("ptr")) {
        in.next();
      }
    } catch (SyntaxError leftToTheParser) {
      return false;
    }
    return in.token == '*';
  }

  private static void rejectOtherFormats(SourceText source) {
    byte[] bytes = source.bytes();
    String head = new String(bytes, 0, Math.min(4, bytes.length), ISO_8859_1);
    if (head.startsWith("\u00FF\u00FE") || head.startsWith("\u00FE\u00FF")) {
      throw source.error(0, "this file is UTF-16; save it as UTF-8");
    }
    if (isBitcode(bytes)) {
      throw source.error(0, "this is LLVM bitcode, not text; name the file .bc");
    }
    for (int i = 0; i < Math.min(bytes.length, 64); i++) {
      if (bytes[i] == 0) {
        throw source.error(0, "this is a binary file or UTF-16, not text IR in UTF-8");
      }
    }
  }

  /** Whether the bytes begin as LLVM bitcode does, bare or wrapped. */
  public static boolean isBitcode(byte[] bytes) {
    String head = new String(bytes, 0, Math.min(4, bytes.length), ISO_8859_1);
    return head.equals("BC\u00C0\u00DE") || head.equals("\u00DE\u00C0\u0017\u000B");
  }
}
