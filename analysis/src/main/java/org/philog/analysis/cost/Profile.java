package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.ValueMetadata;

/** Reads and writes the counts in {@code !prof} metadata. */
public final class Profile {
  private static final String KIND = "prof";
  private static final String ENTRY = "function_entry_count";
  private static final String WEIGHTS = "branch_weights";
  private static final double MOST_WEIGHT = 0xFFFF_FFFFL;
  private static final int MOST_NAMED = 3;

  /** The hot code is what makes up so many millionths of all counts. */
  private static final long HOT_SHARE = 990_000;

  private Profile() {}

  /** How often the profile saw the function entered; -1 if it does not say. */
  public static long entryCount(Function function) {
    MetadataNode node = function.metadata(KIND);
    return node != null && says(node, 0, ENTRY) && node.constant(1) instanceof IntConstant count
        ? Math.max(-1, count.longValue())
        : -1;
  }

  /** A sentence that names the functions which the module's profile does not fit; null if none. */
  public static @Nullable String staleWarning(IrModule module) {
    // A sampled profile leaves out what it did not catch.
    if (!(summary(module, "ProfileFormat") instanceof Metadata.Text format)
        || !format.value().equals("InstrProf")) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (Function function : module.definitions()) {
      if (isMismatched(function) || (entryCount(function) < 0 && isAlwaysCounted(function))) {
        names.add(function.identifier());
      }
    }
    if (names.isEmpty()) {
      return null;
    }
    int more = names.size() - MOST_NAMED;
    return "the profile is stale: it has no counts that fit "
        + String.join(", ", more > 0 ? names.subList(0, MOST_NAMED) : names)
        + (more > 0 ? " and " + more + " more" : "")
        + ", so frequencies there are guessed";
  }

  /**
   * The least count that LLVM takes for hot; infinite if the module has no summary of a profile.
   */
  static double hotCount(IrModule module) {
    if (summary(module, "DetailedSummary") instanceof MetadataNode levels) {
      for (Metadata operand : levels.operands()) {
        if (operand instanceof MetadataNode level
            && level.constant(0) instanceof IntConstant share
            && share.longValue() >= HOT_SHARE
            && level.constant(1) instanceof IntConstant count) {
          return (double) Math.max(1, count.longValue());
        }
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** One field of the summary that the compiler leaves of the whole program's profile. */
  private static @Nullable Metadata summary(IrModule module, String name) {
    for (MetadataNode flag : module.metadata().named("llvm.module.flags")) {
      if (says(flag, 1, "ProfileSummary") && last(flag) instanceof MetadataNode summary) {
        for (Metadata operand : summary.operands()) {
          if (operand instanceof MetadataNode field && says(field, 0, name)) {
            return last(field);
          }
        }
      }
    }
    return null;
  }

  private static Metadata last(MetadataNode node) {
    return node.operands().get(node.operands().size() - 1);
  }

  private static boolean isMismatched(Function function) {
    MetadataNode notes = function.metadata("annotation");
    return notes != null && says(notes, 0, "instr_prof_hash_mismatch");
  }

  /** Others may have been made by the compiler, or dropped by the linker with their counters. */
  private static boolean isAlwaysCounted(Function function) {
    String name = function.name();
    boolean written =
        function.linkage().isLocal()
            ? !name.contains(".") && (!name.startsWith("_") || name.startsWith("_ZL"))
            : !name.startsWith("_ZT");
    return written
        && function.hasExactDefinition()
        && !function.attributes().has("noprofile")
        && !function.attributes().has("skipprofile")
        && !function.attributes().has("naked");
  }

  /** The weight of each successor of a block, in order; null if it has none. */
  static double @Nullable [] weights(Block block) {
    MetadataNode node = block.terminator().metadata(KIND);
    if (node == null || !says(node, 0, WEIGHTS)) {
      return null;
    }
    int first = isExpectation(block) ? 2 : 1;
    double[] weights = new double[node.operands().size() - first];
    for (int i = 0; i < weights.length; i++) {
      if (!(node.constant(first + i) instanceof IntConstant weight) || !weight.fitsLong()) {
        return null;
      }
      weights[i] = Math.max(0, weight.unsignedLongValue());
    }
    return weights.length == block.successors().size() ? weights : null;
  }

  /** Whether the block's weights come from {@code __builtin_expect}, and so count nothing. */
  static boolean isExpectation(Block block) {
    MetadataNode node = block.terminator().metadata(KIND);
    return node != null && says(node, 1, "expected");
  }

  static void setEntryCount(Function function, double count) {
    function.setMetadata(KIND, node(function.module(), ENTRY, 64, count));
  }

  static void setWeights(Block block, double[] weights) {
    double[] fitted = new double[weights.length];
    for (int i = 0; i < weights.length; i++) {
      fitted[i] = Math.min(MOST_WEIGHT, weights[i]);
    }
    block.terminator().setMetadata(KIND, node(block.module(), WEIGHTS, 32, fitted));
  }

  private static MetadataNode node(IrModule module, String label, int bits, double... numbers) {
    List<Metadata> operands = new ArrayList<>(List.of(new Metadata.Text("!\"" + label + "\"")));
    for (double number : numbers) {
      long whole = Math.max(0, Math.round(number));
      operands.add(new ValueMetadata(IntConstant.of(module.types().integer(bits), whole)));
    }
    List<String> unnamed = Collections.nCopies(operands.size(), "");
    return module.metadata().newNode(new MetadataNode.Content("", false, unnamed, operands));
  }

  private static boolean says(MetadataNode node, int operand, String text) {
    return operand < node.operands().size()
        && node.operands().get(operand) instanceof Metadata.Text label
        && label.value().equals(text);
  }
}
