package org.philog.transforms.edits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.philog.analysis.Analyzer;
import org.philog.analysis.RuleSet;
import org.philog.rules.RuleFiles;
import org.philog.transforms.Pass;
import org.philog.transforms.PassDefinition;

/**
 * A pass that is written as rules. It is compiled once, and its proofs are kept, for all modules
 * and threads.
 */
public final class RuleFile implements Supplier<Pass> {
  /** The relations to which a pass adds rows. */
  static final List<String> RELATIONS =
      List.of(
          "philog.insert_before",
          "philog.loop_hint",
          "philog.inline_hint",
          "philog.replace",
          "philog.move_before",
          "philog.erase");

  private static final Map<String, RuleFile> BUILT_IN = new HashMap<>();

  /** As written after {@code -p}. */
  final String name;

  /**
   * Whether its rules keep to one function at a time, and nobody need hear of edits that are not
   * made.
   */
  final boolean isBuiltIn;

  final boolean isTrusted;
  final RuleSet rules;

  private RuleFile(String name, RuleSet rules, boolean isBuiltIn, boolean isTrusted) {
    this.name = name;
    this.rules = rules;
    this.isBuiltIn = isBuiltIn;
    this.isTrusted = isTrusted;
    rules.check();
  }

  /**
   * A user's rules, which are compiled now. If they are trusted, every edit that is valid IR is
   * made.
   */
  public static PassDefinition pass(String name, RuleSet rules, boolean isTrusted) {
    return new PassDefinition(name, List.of(), null, new RuleFile(name, rules, false, isTrusted));
  }

  /** One of the library's {@code passes}. The tests prove its rules, so it needs no solver. */
  static synchronized RuleFile builtIn(String name) {
    RuleFile file = BUILT_IN.get(name);
    if (file == null) {
      file =
          new RuleFile(
              name,
              Analyzer.builder().rules(name + ".dl", textOf(name)).build().rules(),
              true,
              true);
      BUILT_IN.put(name, file);
    }
    return file;
  }

  /** The rules of a built-in pass. */
  public static String textOf(String name) {
    try {
      return new String(RuleFiles.read("passes/" + name + ".dl"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Pass get() {
    return new RulePass(this);
  }
}
