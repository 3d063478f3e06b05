package org.philog.analysis.targets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Reads a target file: one statement a line, each a keyword and its words. A setting given twice
 * keeps its last value; lists, addresses and costs add up.
 */
final class TargetFile {
  static final int FORMAT = 1;

  /** Bounds every number, so that no sum of costs overflows. */
  private static final int LARGEST = 1_000_000;

  private static final List<String> NUMBERS =
      List.of(
          "vector-bits",
          "registers",
          "vector-registers",
          "immediate-bits",
          "unroll-threshold",
          "interleave-factor",
          "interleaved-access");
  private static final List<String> SWITCHES =
      List.of(
          "free-truncation",
          "two-address",
          "compare-and-branch",
          "population-count",
          "lookup-tables",
          "hoisting",
          "unroll-partial",
          "unroll-runtime");
  private static final List<String> IMMEDIATES =
      List.of("add-immediates", "compare-immediates", "logic-immediates", "post-increments");
  private static final List<String> LISTS =
      List.of("free-intrinsics", "inline-functions", "divergent", "uniform");

  final Map<String, String> settings = new TreeMap<>();
  final Map<String, List<CostTable.Row>> costs = new HashMap<>();
  final List<AddressRule> addresses = new ArrayList<>();
  private final Map<String, Immediates> immediates = new HashMap<>();

  /** Reads a file over what is already here. A trusted one's names are not checked. */
  void read(String name, String text, boolean trusted) {
    String[] lines = text.split("\n");
    int statements = 0;
    for (int i = 0; i < lines.length; i++) {
      Line line = new Line(name, i + 1, lines[i]);
      if (line.size() > 0) {
        statement(line, statements++, trusted);
      }
    }
    if (statements == 0) {
      throw new TargetException(name + ":1:1", "a target file starts with 'format " + FORMAT + "'");
    }
  }

  int number(String key) {
    return Integer.parseInt(settings.getOrDefault(key, "0"));
  }

  boolean is(String key, String value) {
    return value.equals(settings.get(key));
  }

  Set<String> words(String key) {
    Set<String> words = new HashSet<>(List.of(settings.getOrDefault(key, "").split(" ")));
    words.removeAll(List.of("", "none"));
    return words;
  }

  /** The widths in a list such as {@code 8 16} or {@code f32 f64}. */
  List<Integer> widths(String key) {
    List<Integer> widths = new ArrayList<>();
    for (String word : words(key)) {
      widths.add(Integer.parseInt(word.startsWith("f") ? word.substring(1) : word));
    }
    return widths;
  }

  Immediates immediates(String key) {
    return immediates.getOrDefault(key, new Immediates());
  }

  private void statement(Line line, int index, boolean trusted) {
    String key = line.word(0);
    if (index == 0) {
      format(line);
    } else if (line.size() < 2) {
      throw line.error(0, "'" + key + "' needs a value");
    } else if (key.equals("cost")) {
      cost(line, trusted);
    } else if (key.equals("address")) {
      address(line);
    } else if (key.equals("extends")) {
      if (index != 1 || line.size() != 2 || !Targets.BUILT_IN.contains(line.word(1))) {
        String known = String.join(", ", Targets.BUILT_IN);
        throw line.error(1, "'extends' must follow 'format', and name one of " + known);
      }
      if (!line.word(1).equals("generic")) {
        read(line.word(1), Targets.text(line.word(1)), true);
      }
    } else if (LISTS.contains(key)) {
      list(line);
    } else {
      setting(line);
      settings.put(key, line.join(1, line.size()));
    }
  }

  /** Adds to a list; the word {@code none} empties it. */
  private void list(Line line) {
    String key = line.word(0);
    Set<String> words = new TreeSet<>(words(key));
    for (int i = 1; i < line.size(); i++) {
      String word = line.word(i);
      if (word.equals("none")) {
        words.clear();
      } else if ((key.equals("divergent") || key.equals("uniform")) && !Vocabulary.isValue(word)) {
        throw line.error(i, "'" + word + "' is no opcode, intrinsic, @function or 'argument'");
      } else {
        words.add(word);
      }
    }
    settings.put(key, String.join(" ", words));
  }

  private static void format(Line line) {
    if (!line.word(0).equals("format") || line.size() != 2) {
      throw line.error(0, "a target file starts with 'format " + FORMAT + "'");
    }
    if (line.number(1, line.word(1), 1, LARGEST) > FORMAT) {
      throw line.error(1, "format " + line.word(1) + " needs a later philog");
    }
  }

  private void setting(Line line) {
    String key = line.word(0);
    if (NUMBERS.contains(key)) {
      line.expectOneValue();
      int value = line.number(1, line.word(1), key.equals("immediate-bits") ? 1 : 0, LARGEST);
      if (key.equals("vector-bits") && Integer.bitCount(value) > 1) {
        throw line.error(1, "expected 0 or a power of two, not " + value);
      }
    } else if (SWITCHES.contains(key)) {
      line.expectOneValue();
      line.expect(1, List.of("yes", "no"));
    } else if (key.equals("inline-features")) {
      line.expectOneValue();
      line.expect(1, List.of("equal", "subset"));
    } else if (IMMEDIATES.contains(key)) {
      Immediates values = new Immediates();
      for (int i = 1; i < line.size() && !line.word(i).equals("none"); i++) {
        addRange(values, line, i, line.word(i));
      }
      immediates.put(key, values);
    } else if (key.equals("integers")) {
      for (int i = 1; i < line.size(); i++) {
        line.number(i, line.word(i), 1, 4096);
      }
    } else if (key.equals("floats") || key.equals("fast-square-root")) {
      for (int i = 1; i < line.size(); i++) {
        line.expect(i, List.of("f16", "f32", "f64", "f80", "f128", "none"));
      }
    } else if (!key.equals("name")) {
      throw line.error(0, "unknown setting '" + key + "'");
    }
  }

  private void cost(Line line, boolean trusted) {
    int colon = line.indexOf(":");
    int count = line.size() - colon - 1;
    if (colon < 3 || (count != 1 && count != 4)) {
      throw line.error(0, "expected 'cost OPERATION TYPES : ' and then one number or four");
    }
    String[] name = line.word(1).split("/", 2);
    String form = name.length > 1 ? name[1] : "";
    if (!trusted) {
      checkNames(line, name[0], form, colon);
    }
    int[] n = new int[4];
    for (int kind = 0; kind < 4; kind++) {
      int at = colon + 1 + kind % count;
      n[kind] = line.number(at, line.word(at), 0, LARGEST);
    }
    List<CostTable.Row> rows = costs.get(name[0]);
    if (rows == null) {
      rows = new ArrayList<>();
      costs.put(name[0], rows);
    }
    String types = " " + line.join(2, colon) + " ";
    rows.add(new CostTable.Row(form, types, new Cost(n[0], n[1], n[2], n[3])));
  }

  private static void checkNames(Line line, String operation, String form, int colon) {
    if (!Vocabulary.isOperation(operation)) {
      throw line.error(1, "'" + operation + "' is neither an opcode nor an intrinsic");
    }
    if (!form.isEmpty() && !Vocabulary.isForm(form)) {
      throw line.error(1, "unknown form '" + form + "'");
    }
    for (int i = 2; i < colon; i++) {
      if (!Vocabulary.isTypes(line.word(i))) {
        String expected = "a type such as i32, f64, ptr, v4i32 or i8>i32, or *";
        throw line.error(i, "expected " + expected + ", not '" + line.word(i) + "'");
      }
    }
  }

  private void address(Line line) {
    if (line.size() == 2 && line.word(1).equals("none")) {
      addresses.clear();
      return;
    }
    AddressMode.Symbol symbol = AddressMode.Symbol.NONE;
    Immediates scales = ranges(line, "scale=");
    Immediates offsets = ranges(line, "offset=");
    int cost = 0;
    for (int i = 1; i < line.size(); i++) {
      String word = line.word(i);
      if (word.equals("absolute") || word.equals("relative")) {
        symbol = AddressMode.Symbol.valueOf(word.toUpperCase(Locale.ROOT));
      } else if (word.startsWith("cost=")) {
        cost = line.number(i, word.substring("cost=".length()), 0, LARGEST);
      } else if (!word.startsWith("scale=") && !word.startsWith("offset=")) {
        line.expect(i, List.of("base", "absolute", "relative", "scale=", "offset=", "cost="));
      }
    }
    addresses.add(new AddressRule(symbol, line.indexOf("base") > 0, scales, offsets, cost));
  }

  /** The comma-separated ranges after {@code prefix}; just 0 if the line has no such word. */
  private static Immediates ranges(Line line, String prefix) {
    Immediates values = new Immediates();
    boolean given = false;
    for (int i = 1; i < line.size(); i++) {
      if (line.word(i).startsWith(prefix)) {
        given = true;
        for (String range : line.word(i).substring(prefix.length()).split(",", -1)) {
          addRange(values, line, i, range.equals("size") ? "1*size" : range);
        }
      }
    }
    if (!given) {
      values.add("0");
    }
    return values;
  }

  private static void addRange(Immediates values, Line line, int at, String range) {
    try {
      values.add(range);
    } catch (NumberFormatException e) {
      throw line.error(at, "expected a range such as -256..255, not '" + range + "'");
    }
  }
}
