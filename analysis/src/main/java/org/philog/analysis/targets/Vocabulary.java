package org.philog.analysis.targets;

import java.util.List;
import java.util.regex.Pattern;
import org.philog.ir.Opcode;

/** The names that a cost row may use. Only users' files are checked against them. */
final class Vocabulary {
  private static final String TYPE = "(v[1-9]\\d{0,5})?(i[1-9]\\d{0,6}|f(16|32|64|80|128)|ptr)";
  private static final Pattern TYPES =
      Pattern.compile("\\*|integer|float|vector|" + TYPE + "(>" + TYPE + ")?");
  private static final List<String> FORMS =
      List.of(
          ("constant power-of-two constants eq ne or-equal unsigned unsigned-or-equal bit-test"
                  + " of-load into-index indexed indexed-constant first variable broadcast reverse"
                  + " blend high-half one-source may-poison rotate rotate-constant")
              .split(" "));

  private Vocabulary() {}

  static boolean isOpcode(String word) {
    for (Opcode opcode : Opcode.values()) {
      if (opcode.keyword().equals(word)) {
        return true;
      }
    }
    return false;
  }

  static boolean isOperation(String word) {
    return isOpcode(word) || word.startsWith("llvm.");
  }

  /** Whether the word can stand for values in a list of divergent or uniform ones. */
  static boolean isValue(String word) {
    return isOperation(word) || word.equals("argument") || word.startsWith("@");
  }

  static boolean isForm(String word) {
    return FORMS.contains(word);
  }

  static boolean isTypes(String word) {
    return TYPES.matcher(word).matches();
  }
}
