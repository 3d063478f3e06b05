package org.philog.policy.replay;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.philog.policy.Choice;
import org.philog.policy.Inlining;
import org.philog.policy.Row;
import org.philog.policy.Specialization;
import org.philog.policy.StrengthReduction;
import org.philog.policy.Unrolling;
import org.philog.policy.Verdict;
import org.philog.policy.replay.ChoiceFile.Line;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.Policy;

/**
 * Gives each candidate the verdict that a table has for it: a log of decisions, or some of its
 * columns with the verdicts of another chooser. A candidate that has no line is left alone.
 */
public final class ReplayPolicy implements Policy {
  /** Stands for the column {@code copy} in a file that lacks it. */
  private static final String ANY_COPY = "*";

  /** What tells a candidate from the others in its module. */
  private record Key(String pass, String place, String variant, String copy) {
    /** The pass, and the function that holds the place. */
    List<String> scope() {
      return List.of(pass, place.split(":%", 2)[0]);
    }
  }

  /** By the module's path, which is empty if the file does not say. */
  private final Map<String, Map<Key, List<Verdict>>> modules;

  private final Map<Key, List<Verdict>> verdicts;

  /** How often each candidate was offered. A later round may offer one again. */
  private final Map<Key, Integer> offers = new HashMap<>();

  private ReplayPolicy(Map<String, Map<Key, List<Verdict>>> modules, String module) {
    this.modules = modules;
    verdicts = modules.getOrDefault(closest(module), Map.of());
  }

  /** Whether a policy's name is that of a table. */
  public static boolean isTable(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.endsWith(".tsv") || lower.endsWith(".csv");
  }

  public static ReplayPolicy read(Path file) throws IOException {
    Map<String, Map<Key, List<Verdict>>> modules = new LinkedHashMap<>();
    for (Line line : ChoiceFile.read(file)) {
      String module = line.cell(line.cell("source").isEmpty() ? "module" : "source");
      Key key = key(line);
      if (!key.pass().isEmpty()) {
        modules
            .computeIfAbsent(module, path -> new LinkedHashMap<>())
            .computeIfAbsent(key, same -> new ArrayList<>())
            .add(verdict(line));
      }
    }
    return new ReplayPolicy(modules, "");
  }

  @Override
  public Policy forModule(String name) {
    return new ReplayPolicy(modules, name);
  }

  /** The file's only module, or the one whose path ends most like this one. */
  private String closest(String name) {
    List<String> own = List.of(name.split("/"));
    String best = "";
    int most = modules.size() == 1 ? -1 : 0;
    for (String module : modules.keySet()) {
      List<String> other = List.of(module.split("/"));
      int shared = 0;
      while (shared < Math.min(own.size(), other.size())
          && own.get(own.size() - 1 - shared).equals(other.get(other.size() - 1 - shared))) {
        shared++;
      }
      if (shared > most) {
        best = module;
        most = shared;
      }
    }
    return best;
  }

  @Override
  public List<Verdict> choose(List<? extends Choice> round, List<Row> rows) {
    List<Verdict> chosen = new ArrayList<>();
    for (Choice choice : round) {
      Key own = key(choice);
      Key key =
          verdicts.containsKey(own)
              ? own
              : new Key(own.pass(), own.place(), own.variant(), ANY_COPY);
      List<Verdict> lines = verdicts.getOrDefault(key, List.of(Verdict.NONE));
      chosen.add(lines.get(Math.min(lines.size(), offers.merge(key, 1, Integer::sum)) - 1));
    }
    return chosen;
  }

  /**
   * A line for a function with no candidates may be meant for another module. One that misses among
   * its function's candidates was likely made from other IR.
   */
  @Override
  public List<String> warnings() {
    Set<List<String>> offered = offers.keySet().stream().map(Key::scope).collect(toSet());
    List<String> missed =
        verdicts.entrySet().stream()
            .filter(line -> !offers.containsKey(line.getKey()))
            .filter(line -> offered.contains(line.getKey().scope()))
            .map(line -> line.getValue().get(0).rule())
            .filter(place -> !place.isEmpty())
            .toList();
    if (missed.isEmpty()) {
      return List.of();
    }
    String others = missed.size() > 1 ? " (" + missed.size() + " such lines)" : "";
    return List.of(missed.get(0) + ": warning: the line matches no candidate" + others);
  }

  private static Key key(Choice choice) {
    if (choice instanceof Inlining call) {
      return new Key("inline", call.getCall(), "", call.getCopy());
    } else if (choice instanceof Unrolling loop) {
      return new Key("unroll", loop.getLoop(), "" + loop.getFactor(), loop.getCopy());
    } else if (choice instanceof StrengthReduction loop) {
      return new Key("lsr", loop.getLoop(), "" + loop.getRank(), loop.getCopy());
    } else if (choice instanceof Specialization clone) {
      String arguments = String.join("; ", clone.getArguments());
      return new Key(
          "specialize", arguments, String.join("; ", clone.getConstants()), clone.getCopy());
    }
    return new Key("", "", "", "");
  }

  private static Key key(Line line) {
    String copy = line.cells().getOrDefault("copy", ANY_COPY);
    if (!line.cell("call").isEmpty()) {
      return new Key("inline", line.cell("call"), "", copy);
    } else if (!line.cell("loop").isEmpty() && !line.cell("factor").isEmpty()) {
      return new Key("unroll", line.cell("loop"), "" + number(line, "factor").longValue(), copy);
    } else if (!line.cell("loop").isEmpty() && !line.cell("rank").isEmpty()) {
      return new Key("lsr", line.cell("loop"), "" + number(line, "rank").longValue(), copy);
    } else if (!line.cell("argument").isEmpty() && !line.cell("constant").isEmpty()) {
      return new Key("specialize", line.cell("argument"), line.cell("constant"), copy);
    } else if (line.cell("pass").isEmpty()
        || List.of("inline", "unroll", "lsr", "specialize").contains(line.cell("pass"))) {
      throw line.error(
          "the line names no candidate: it needs call, loop and factor, loop and rank, or argument and constant");
    }
    // A log also has lines for the edits of rule files, which no policy chooses.
    return new Key("", "", "", "");
  }

  private static Verdict verdict(Line line) {
    String rule = line.file().getFileName() + ":" + line.number();
    double priority = line.cell("priority").isEmpty() ? 0 : number(line, "priority").doubleValue();
    return switch (line.cell("verdict").toLowerCase(Locale.ROOT)) {
      // The table does not have the limit, only that it was reached.
      case "accepted" ->
          line.cell("outcome").equals(Decision.OVER_LIMIT)
              ? Verdict.NONE
              : new Verdict(true, priority, rule);
      case "1", "1.0", "true" -> new Verdict(true, priority, rule);
      case "rejected", "0", "0.0", "false" -> new Verdict(false, 0, rule);
      case "none", "" -> Verdict.NONE;
      default ->
          throw line.error(
              "the verdict is '" + line.cell("verdict") + "', not accepted, rejected or none");
    };
  }

  private static BigDecimal number(Line line, String column) {
    try {
      return new BigDecimal(line.cell(column).replace("Infinity", "1e999"));
    } catch (NumberFormatException e) {
      throw line.error("the " + column + " is '" + line.cell(column) + "', not a number");
    }
  }
}
