package org.philog.transforms;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.policy.Choice;
import org.philog.policy.Inlining;
import org.philog.policy.Specialization;
import org.philog.policy.StrengthReduction;
import org.philog.policy.Unrolling;

/** The table of passes. The command line, the table of decisions and the tests all read it. */
public final class Passes {
  private static final String IN_MEMORY = "it does not follow values through stack slots";
  private static final String FITS_THE_LOOP = "it fits its code to each loop as it finds it";

  public static final PassDefinition SSA = PassDefinition.of("ssa", "ssa.Ssa");

  public static final PassDefinition SPECIALIZE =
      PassDefinition.of("specialize", "specialize.Specialize")
          .offering(Specialization.class)
          .after("ssa", IN_MEMORY);

  public static final PassDefinition SCCP =
      PassDefinition.of("sccp", "sccp.Sccp").after("ssa", IN_MEMORY);

  public static final PassDefinition SIMPLIFY =
      PassDefinition.ofRules("simplify").after("ssa", IN_MEMORY);

  public static final PassDefinition CSE = PassDefinition.ofRules("cse").after("ssa", IN_MEMORY);

  public static final PassDefinition LOOP_SIMPLIFY =
      PassDefinition.of("loop-simplify", "loops.LoopSimplify");

  public static final PassDefinition LICM =
      PassDefinition.ofRules("licm")
          .after("ssa", IN_MEMORY)
          .after("loop-simplify", "it moves code only to a preheader");

  public static final PassDefinition DCE = PassDefinition.ofRules("dce").after("ssa", IN_MEMORY);

  public static final PassDefinition LCSSA =
      PassDefinition.of("lcssa", "loops.Lcssa").after("ssa", IN_MEMORY);

  public static final PassDefinition INLINE =
      PassDefinition.of("inline", "inline.Inline")
          .offering(Inlining.class)
          .after("ssa", IN_MEMORY)
          .after("specialize", "it weighs each callee as it finds it");

  public static final PassDefinition UNROLL =
      PassDefinition.of("unroll", "unroll.Unroll")
          .offering(Unrolling.class)
          .after("ssa", IN_MEMORY);

  public static final PassDefinition LSR =
      PassDefinition.of("lsr", "lsr.StrengthReduce")
          .offering(StrengthReduction.class)
          .after("ssa", IN_MEMORY)
          .after("specialize", FITS_THE_LOOP)
          .after("sccp", FITS_THE_LOOP);

  /** In an order that meets every need. */
  public static final List<PassDefinition> ALL =
      List.of(
          SSA,
          SPECIALIZE,
          SCCP,
          SIMPLIFY,
          CSE,
          LOOP_SIMPLIFY,
          LICM,
          DCE,
          LCSSA,
          INLINE,
          UNROLL,
          LSR);

  private Passes() {}

  public static @Nullable PassDefinition named(String name) {
    for (PassDefinition pass : ALL) {
      if (pass.name().equals(name)) {
        return pass;
      }
    }
    return null;
  }

  public static List<String> names() {
    return names(ALL);
  }

  /** Whether a name after {@code -p} is the path of a user's rule file. */
  public static boolean isUsersFile(String name) {
    return name.endsWith(".dl");
  }

  /** Whether a name after {@code -p} means a rule file, built in or the user's. */
  public static boolean isWrittenAsRules(String name) {
    PassDefinition pass = named(name);
    return pass == null ? isUsersFile(name) : pass.isBuiltInRules();
  }

  /** Every kind of choice that some pass puts to a policy. */
  public static List<Class<? extends Choice>> choices() {
    List<Class<? extends Choice>> kinds = new ArrayList<>();
    for (PassDefinition pass : ALL) {
      if (pass.choice() != null) {
        kinds.add(pass.choice());
      }
    }
    return kinds;
  }

  /** A sentence for each pass that runs before one that it needs. Any order is still correct. */
  public static List<String> unmetNeeds(List<PassDefinition> order) {
    List<String> names = names(order);
    List<String> unmet = new ArrayList<>();
    for (int place = 0; place < order.size(); place++) {
      String name = names.get(place);
      for (PassDefinition.Need need : order.get(place).needs()) {
        if (names.indexOf(need.pass()) > place && names.lastIndexOf(name) == place) {
          unmet.add(name + " does better after " + need.pass() + ", since " + need.reason());
        }
      }
    }
    return unmet;
  }

  private static List<String> names(List<PassDefinition> passes) {
    List<String> names = new ArrayList<>();
    for (PassDefinition pass : passes) {
      names.add(pass.name());
    }
    return names;
  }
}
