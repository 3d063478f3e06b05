package org.philog.extractor;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.value.SymbolTable;
import org.philog.ir.Constant;
import org.philog.ir.GlobalValue;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * Converts between a module's values and the engine's symbols. Constants and types are ordinary
 * strings, so a rule that spells {@code i32 5} means the module's constant.
 */
public final class Symbols {
  private final Scope scope;
  private final EntityNumbers entities;
  private final SymbolTable table;
  private final Map<Value, Long> spelt = new HashMap<>();
  private final IdentityHashMap<Type, Long> types = new IdentityHashMap<>();
  private final Map<Long, Value> valueOfSpelling = new HashMap<>();

  Symbols(Scope scope) {
    this.scope = scope;
    entities = new EntityNumbers(scope);
    table = new SymbolTable(entities);
  }

  public SymbolTable table() {
    return table;
  }

  /** The symbol of a value's identifier. A global is {@code @g}. */
  public long of(Value value) {
    int number = entities.number(value);
    return number >= 0 ? number : spell(value);
  }

  /** The symbol of a constant with its type. A global is {@code ptr @g}. */
  public long ofConstant(Constant constant) {
    return spell(constant);
  }

  /** The symbol of a text. Control characters are escaped, so that it fits one field of a row. */
  public long of(String text) {
    return table.intern(printable(text));
  }

  /** The symbol of a type's text. */
  public long of(Type type) {
    Long symbol = types.get(type);
    if (symbol == null) {
      symbol = of(type.toString());
      types.put(type, symbol);
    }
    return symbol;
  }

  private long spell(Value value) {
    Long symbol = spelt.get(value);
    if (symbol == null) {
      symbol = of(value instanceof GlobalValue ? value.typedReference() : value.identifier());
      spelt.put(value, symbol);
      valueOfSpelling.put(symbol, value);
    }
    return symbol;
  }

  /** The value that a symbol names, or null. Both {@code @g} and {@code ptr @g} name the global. */
  public @Nullable Value value(long symbol) {
    if (symbol < entities.count()) {
      return entities.entity((int) symbol);
    }
    Value known = valueOfSpelling.get(symbol);
    return known != null ? known : readConstant(table.text(symbol));
  }

  /** The type that a symbol names, or null. */
  public @Nullable Type type(long symbol) {
    return readType(table.text(symbol));
  }

  /** Reads the scalar constants that a rule can put together from text. */
  private @Nullable Constant readConstant(String text) {
    int space = text.contains(" @") ? text.indexOf(" @") : text.lastIndexOf(' ');
    Type type = space < 0 ? null : readType(text.substring(0, space));
    if (type == null) {
      return null;
    }
    String word = text.substring(space + 1);
    if (word.startsWith("@")) {
      return scope.module.global(word.substring(1));
    }
    return switch (word) {
      case "undef" -> Constant.undef(type);
      case "poison" -> Constant.poison(type);
      case "null", "false", "zeroinitializer" -> Constant.zero(type);
      case "true" -> IntConstant.of(type.types(), true);
      default ->
          type instanceof IntType integer && isDigits(word, word.startsWith("-") ? 1 : 0)
              ? IntConstant.of(integer, new BigInteger(word))
              : null;
    };
  }

  private @Nullable Type readType(String text) {
    if (text.startsWith("i") && text.length() < 8 && isDigits(text, 1)) {
      int bits = Integer.parseInt(text.substring(1));
      return bits == 0 ? null : scope.module.types().integer(bits);
    }
    return scope.module.types().find(text);
  }

  private static boolean isDigits(String text, int from) {
    for (int at = from; at < text.length(); at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return false;
      }
    }
    return from < text.length();
  }

  /** Writes each control character as LLVM does: a newline is {@code \0A}. */
  public static String printable(String text) {
    int at = 0;
    while (at < text.length() && text.charAt(at) >= ' ') {
      at++;
    }
    if (at == text.length()) {
      return text;
    }
    StringBuilder escaped = new StringBuilder().append(text, 0, at);
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c < ' ') {
        escaped.append('\\').append(c >> 4).append("0123456789ABCDEF".charAt(c & 15));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  EntityNumbers entities() {
    return entities;
  }
}
