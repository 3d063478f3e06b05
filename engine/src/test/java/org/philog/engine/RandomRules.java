package org.philog.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * The text of a random program over {@link RandomParts}, which ends in relations named {@code
 * answer}. One seed gives the same program in several spellings.
 */
final class RandomRules {
  static final int ANSWERS = 4;

  /** How a program is written. All spellings have the same answers. */
  enum Spelling {
    PLAIN,
    /** The first two columns of some relations are one record. */
    RECORDS,
    /** Each stratum is an instance of a component that overrides rules of its base. */
    COMPONENTS
  }

  private record Name(String text, int stratum, int arity, boolean weighted, boolean packs) {}

  private static final List<Name> INPUTS =
      List.of(
          new Name("node", -1, 2, false, false),
          new Name("edge", -1, 2, false, false),
          new Name("edge", -1, 2, false, false),
          new Name("edge", -1, 2, false, false),
          new Name("edge", -1, 2, false, false),
          new Name("weight", -1, 1, true, false),
          new Name("edge", -1, 2, false, false),
          new Name("uses", -1, 2, false, false),
          new Name("cross", -1, 2, false, false),
          new Name("weight", -1, 1, true, false));

  private final Random random;
  private final Spelling spelling;
  private final StringBuilder text = new StringBuilder(RandomParts.DECLARATIONS);
  private final List<Name> lower = new ArrayList<>();
  private final List<String> derived = new ArrayList<>();
  private int stratum;
  private int variables;

  RandomRules(long seed, Spelling spelling) {
    this.random = new Random(seed * 7919);
    this.spelling = spelling;
    text.append(".type Pair = [first: symbol, second: symbol]\n");
    for (int strata = 2 + random.nextInt(3); stratum < strata; stratum++) {
      addStratum();
    }
    for (int answer = 0; answer < ANSWERS; answer++) {
      addAnswer("answer" + answer);
    }
  }

  String text() {
    return text.toString();
  }

  /** The names of the derived relations, in the plain spelling. */
  List<String> derived() {
    return derived;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private void addStratum() {
    boolean inComponent = spelling == Spelling.COMPONENTS;
    String type = inComponent ? "T" : "symbol";
    List<Name> own = new ArrayList<>();
    StringBuilder declarations = new StringBuilder();
    StringBuilder rules = new StringBuilder();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      int arity = pick(List.of(1, 2, 2, 2, 3));
      boolean weighted = oneIn(5);
      boolean equivalence = !weighted && arity == 2 && oneIn(12);
      Name name =
          new Name(
              "r" + derived.size(),
              stratum,
              arity,
              weighted,
              oneIn(2) && arity > 1 && !equivalence);
      own.add(name);
      derived.add(name.text);
      List<String> columns = new ArrayList<>(isPacked(name) ? List.of("pair: Pair") : List.of());
      for (int column = 2 * columns.size(); column < arity; column++) {
        columns.add("c" + column + ": " + type);
      }
      columns.addAll(weighted ? List.of("n: number") : List.of());
      declarations.append(
          ".decl %s(%s) overridable %s\n"
              .formatted(name.text, String.join(", ", columns), equivalence ? "eqrel" : ""));
      if (inComponent) {
        declarations
            .append(atom(name, Collections.nCopies(arity, "\"overridden\""), "0"))
            .append(".\n");
        rules.append(".override ").append(name.text).append('\n');
      }
      if (oneIn(25)) {
        declarations.append(".limitsize %s(n=%d)\n".formatted(name.text, 5 + random.nextInt(40)));
      }
    }
    for (Name name : own) {
      rules.append(rule(name, List.of()));
      for (int count = random.nextInt(3); count > 0; count--) {
        rules.append(rule(name, own));
      }
      rules.append(name.weighted && !oneIn(4) ? subsumption(name) : "");
    }
    text.append(
        inComponent
            ? ".comp Base%1$d<T> {\n%2$s}\n.comp Part%1$d<U> : Base%1$d<U> {\n%3$s}\n.init s%1$d = Part%1$d<symbol>\n"
                .formatted(stratum, declarations, rules)
            : declarations.append(rules));
    lower.addAll(own);
    if (stratum == 0) {
      Name provided = pick(own);
      List<String> columns = List.of("a", "b", "c").subList(0, provided.arity);
      stratum++;
      text.append("needed(a, %s) :- %s.\n".formatted(pick(columns), atom(provided, columns, "_")));
      stratum--;
      lower.add(new Name("mirrored", -1, 2, false, false));
    }
  }

  /** Keeps the least weight for each key, which may leave out the last column. */
  private String subsumption(Name name) {
    List<String> loser = List.of("a", "b", "c").subList(0, name.arity);
    List<String> winner = new ArrayList<>(loser);
    if (oneIn(3)) {
      winner.set(name.arity - 1, "other");
    }
    return "%s <= %s :- m < n.\n".formatted(atom(name, loser, "n"), atom(name, winner, "m"));
  }

  private String rule(Name head, List<Name> growing) {
    Body body = new Body();
    for (int atoms = pick(List.of(1, 1, 2, 2, 3)); atoms > 0; atoms--) {
      body.addAtom(!growing.isEmpty() && oneIn(2) ? pick(growing) : anyLower());
    }
    body.addConditions();
    List<String> unused = new ArrayList<>(body.bound);
    List<String> terms = new ArrayList<>();
    while (terms.size() < head.arity) {
      terms.add(
          oneIn(40)
              ? constant()
              : unused.isEmpty() ? pick(body.bound) : unused.remove(random.nextInt(unused.size())));
    }
    String weight = body.weights.isEmpty() ? "1" : "min(" + pick(body.weights) + " + 1, 4)";
    return atom(head, terms, weight) + " :- " + String.join(", ", body.literals) + ".\n";
  }

  private void addAnswer(String name) {
    Body body = new Body();
    String start = body.fresh();
    body.literals.add(
        pick(List.of(
                "node(%s, \"p%d\")",
                "node(%s, \"p%d\")",
                "node(%s, \"p%d\")",
                "%s = \"p%dn1\"",
                "edge(\"p%2$dn2\", %1$s)",
                "%s = \"p%d\""))
            .formatted(start, random.nextInt(RandomParts.PARTS)));
    for (int atoms = pick(List.of(1, 1, 2)); atoms > 0; atoms--) {
      body.addAtom(lower.get(Math.max(random.nextInt(lower.size()), random.nextInt(lower.size()))));
    }
    body.addConditions();
    text.append(".decl %s(a: symbol, b: symbol, n: number)\n".formatted(name));
    text.append(
        "%s(%s, %s, %s) :- %s.\n"
            .formatted(
                name,
                pick(body.bound),
                body.bound.get(body.bound.size() - 1),
                body.weights.isEmpty() ? "0" : pick(body.weights),
                String.join(", ", body.literals)));
  }

  private Name anyLower() {
    return pick(lower.isEmpty() || oneIn(2) ? INPUTS : lower);
  }

  private String constant() {
    return "\"p"
        + random.nextInt(RandomParts.PARTS)
        + (oneIn(5) ? "" : "n" + random.nextInt(4))
        + "\"";
  }

  private boolean isPacked(Name name) {
    return name.packs && spelling == Spelling.RECORDS;
  }

  private String atom(Name name, List<String> symbols, String weight) {
    List<String> terms = new ArrayList<>(symbols);
    if (isPacked(name)) {
      terms.add(0, "[" + terms.remove(0) + ", " + terms.remove(0) + "]");
    }
    terms.addAll(name.weighted ? List.of(weight) : List.of());
    boolean qualified =
        spelling == Spelling.COMPONENTS && name.stratum >= 0 && name.stratum != stratum;
    return (qualified ? "s" + name.stratum + "." : "")
        + name.text
        + "("
        + String.join(", ", terms)
        + ")";
  }

  private final class Body {
    final List<String> literals = new ArrayList<>();
    final List<String> bound = new ArrayList<>();
    final List<String> weights = new ArrayList<>();

    String fresh() {
      bound.add("v" + variables++);
      return bound.get(bound.size() - 1);
    }

    /** It shares a variable with what is before it, so that few rules are cross products. */
    void addAtom(Name name) {
      int shared = bound.isEmpty() ? -1 : random.nextInt(name.text.equals("node") ? 1 : name.arity);
      List<String> before = List.copyOf(bound);
      List<String> terms = new ArrayList<>();
      for (int column = 0; column < name.arity; column++) {
        boolean known = column == shared || (shared >= 0 && oneIn(20));
        terms.add(known ? pick(before) : column > 0 && oneIn(60) ? constant() : fresh());
      }
      String weight = "n" + variables++;
      weights.addAll(name.weighted ? List.of(weight) : List.of());
      literals.add(atom(name, terms, weight));
    }

    void addConditions() {
      for (int count = pick(List.of(0, 0, 0, 1, 1, 2)); count > 0; count--) {
        switch (random.nextInt(8)) {
          case 0, 1, 2 -> addNegation(anyLower());
          case 3, 4 -> addAggregate(anyLower());
          case 5 -> literals.add(pick(bound) + " != " + constant());
          case 6 -> addDivision();
          default -> addInterval();
        }
      }
    }

    private void addNegation(Name name) {
      List<String> terms = new ArrayList<>();
      while (terms.size() < name.arity) {
        terms.add(
            (!name.packs || terms.size() > 1) && terms.size() > 0 && oneIn(4) ? "_" : pick(bound));
      }
      literals.add("!" + atom(name, terms, oneIn(2) ? "_" : "1"));
    }

    private void addAggregate(Name name) {
      Body inner = new Body();
      inner.bound.add(pick(bound));
      inner.addAtom(name);
      if (oneIn(3)) {
        inner.addNegation(anyLower());
      }
      String result = "n" + variables++;
      String fold =
          name.weighted ? pick(List.of("min ", "max ", "sum ")) + inner.weights.get(0) : "count";
      literals.add("%s = %s : { %s }".formatted(result, fold, String.join(", ", inner.literals)));
      literals.add(result + pick(List.of(" < 3", " > 0", " != 1")));
      weights.add(result);
    }

    /** It would fail for a node that has no edge, if the edge were not looked for first. */
    private void addDivision() {
      String node = pick(bound);
      String degree = "n" + variables++;
      literals.add(
          "%1$s = count : edge(%2$s, _), 6 / %1$s > 2, edge(%2$s, _)".formatted(degree, node));
    }

    /** With only one of the bounds, the new node may be in another part. */
    private void addInterval() {
      String known = pick(bound);
      String other = fresh();
      boolean swapped = oneIn(2);
      literals.add(
          "place(%2$s, low%1$d, high%1$d), place(%3$s, at%1$d, _), low%1$d <= at%1$d, at%1$d <= high%1$d%4$s"
              .formatted(
                  variables++,
                  swapped ? other : known,
                  swapped ? known : other,
                  oneIn(4) ? " + 2" : ""));
    }
  }
}
