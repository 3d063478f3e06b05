package org.philog.frontend;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.frontend.Linker.Part;

/** Chooses the files of one program, as a linker takes members of an archive. */
public final class ArchiveSearch {
  private final Map<String, List<Part>> offered = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> defined = new HashSet<>();
  private final Set<String> exclusive = new HashSet<>();
  private final Deque<String> wanted = new ArrayDeque<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Part> members;

  /** Takes {@code main}, and then a member for each symbol that those taken need and lack. */
  public ArchiveSearch(Part main, List<Part> members) {
    this.members = members;
    for (Part member : members) {
      if (member.triple().isEmpty()
          || main.triple().isEmpty()
          || Linker.machine(member.triple()).equals(Linker.machine(main.triple()))) {
        for (String symbol : member.offers()) {
          offered.computeIfAbsent(symbol, each -> new ArrayList<>()).add(member);
        }
      }
    }
    take(main);
    // A symbol with one definition goes first, since its file may settle those with several.
    Deque<String> ambiguous = new ArrayDeque<>();
    while (!wanted.isEmpty() || !ambiguous.isEmpty()) {
      boolean isLastResort = wanted.isEmpty();
      String symbol = isLastResort ? ambiguous.pop() : wanted.pop();
      List<Part> candidates = defined.contains(symbol) ? List.of() : candidates(symbol);
      if (candidates.size() > 1 && !isLastResort) {
        ambiguous.add(symbol);
      } else if (!candidates.isEmpty()) {
        take(candidates.get(0));
        warnOfRival(symbol, candidates);
      }
    }
  }

  /** The chosen members, in their order. */
  public List<Part> program() {
    return members.stream().filter(member -> taken.contains(member.name())).toList();
  }

  /** A line for each choice between files that only the build system could make for certain. */
  public List<String> warnings() {
    return warnings;
  }

  /**
   * The members that define the symbol and clash with none that is taken. If all clash, those that
   * are no programs of their own, so that the clash is reported.
   */
  private List<Part> candidates(String symbol) {
    List<Part> all = offered.getOrDefault(symbol, List.of());
    List<Part> fitting =
        all.stream().filter(part -> Collections.disjoint(exclusive, part.symbols())).toList();
    return fitting.isEmpty()
        ? all.stream().filter(part -> !part.offers().contains("@main")).toList()
        : fitting;
  }

  private void take(Part part) {
    taken.add(part.name());
    defined.addAll(part.offers());
    exclusive.addAll(part.symbols());
    wanted.addAll(part.needs());
  }

  private void warnOfRival(String symbol, List<Part> candidates) {
    for (Part rival : candidates.subList(1, candidates.size())) {
      if (rival.symbols().contains(symbol)) {
        warnings.add(
            candidates.get(0).name()
                + ": warning: "
                + symbol
                + " is taken from here, though "
                + rival.name()
                + " defines it too");
        return;
      }
    }
  }
}
