package org.philog.analysis.advice;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.lower.ColumnTexts;
import org.philog.engine.schema.Names;
import org.philog.ir.Flag;
import org.philog.ir.Linkage;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;

/**
 * The words that Java puts in the library's columns, and that it takes from them. The words of a
 * column that rules fill follow from those rules, and need no line here.
 */
public final class Keywords implements ColumnTexts.Stated {
  @Override
  public @Nullable List<String> keywords(String owner, String column) {
    return switch (key(owner, column)) {
      case "opcode.name", "constant_expression.name" -> opcodes(Opcode.RET, Opcode.UNKNOWN);
      case "binary_operation.name", "$Binary.opcode" -> opcodes(Opcode.ADD, Opcode.FREM);
      case "cast.name", "$Cast.opcode" -> opcodes(Opcode.TRUNC, Opcode.ADDRSPACECAST);
      case "comparison.predicate", "$Compare.predicate" -> predicates();
      case "$Unary.opcode" -> words("fneg freeze");
      case "inline_hint.hint" -> words("always never");
      case "instruction_flag.flag" -> names(Flag.values());
      case "linkage.name" -> names(Linkage.values());
      case "atomic_ordering.ordering" ->
          words("unordered monotonic acquire release acq_rel seq_cst");
      case "memory_access.kind", "accesses_variadic.kind" -> words("read write");
      case "constant.kind" ->
          words("integer float null undef poison zero string aggregate expression address other");
      case "type_kind.kind" ->
          words("integer float pointer vector array struct function void other");
      case "count_unknown.reason" ->
          words(
              "no-exit conditional-exit unsupported-exit data-dependent varying-bound invariant-test may-wrap may-miss not-linear joint-tests too-complex");
      case "expression.kind" ->
          words(
              "constant unknown vscale trunc zext sext ptrtoint add mul udiv umax smax umin smin umin_seq recurrence");
      case "expression_flag.flag" -> words("nuw nsw nusw nw");
      case "cost.kind" -> words("throughput latency size size-latency");
      case "target_registers.bank" -> words("general vector");
      case "type_legalization.action" -> words("legal promote expand widen split scalarize");
      case "legal_immediate.use" -> words("add compare");
      case "lsr_use.kind" -> words("address zero value register conversion after");
      case "lsr_register.role" -> words("base scaled factor");
      case "lsr_cost.measure" ->
          words(
              "registers recurrences multiplies adds scale immediates setup instructions spills total");
      case "carried_dependence.kind",
          "iteration_dependence.kind",
          "dependence_distance.kind",
          "dependence_direction.kind" ->
          words("flow anti output");
      case "dependence_direction.direction" -> words("< = >");
      default -> null;
    };
  }

  /** Empty for a user's relation or branch, which may have the name of one in the library. */
  static String key(String owner, String column) {
    boolean isBranch = owner.startsWith("$");
    String name = isBranch ? owner.substring(1) : owner;
    return name.startsWith(Names.LIBRARY)
        ? (isBranch ? "$" : "") + Names.shortName(name) + "." + column
        : "";
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  private static List<String> opcodes(Opcode first, Opcode last) {
    return names(Opcode.values()).subList(first.ordinal(), last.ordinal() + 1);
  }

  private static List<String> names(Enum<?>[] constants) {
    List<String> names = new ArrayList<>();
    for (Enum<?> constant : constants) {
      names.add(constant.name().toLowerCase(Locale.ROOT));
    }
    return names;
  }

  /** Those of integers come first, as the likelier ones. */
  private static List<String> predicates() {
    Set<String> keywords = new LinkedHashSet<>();
    for (int at = Predicate.values().length - 1; at >= 0; at--) {
      keywords.add(Predicate.values()[at].keyword());
    }
    return List.copyOf(keywords);
  }
}
