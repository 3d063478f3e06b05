package org.philog.extractor;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.philog.engine.demand.Role;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;

/** Internal. How the columns of a relation are tied to the one function that a row is about. */
public final class FunctionRoles {
  /** The base relations whose topics write a function's rows from its body alone. */
  private static final Set<String> PER_FUNCTION =
      Set.of(
          """
          argument block entry_block block_size instruction instruction_function terminator \
          cfg_edge idom ipdom dom_frontier block_order dominator_interval dominator_place \
          post_dominator_interval post_dominator_place \
          opcode operand def_use instruction_flag binary_operation comparison cast select phi_incoming \
          unary_operation phi_operand \
          aggregate_index jump branch switch switch_case return_value value_type value_width \
          called_operand direct_call indirect_call intrinsic_call call_argument invoke call_function \
          call_attribute call_argument_attribute call_return_attribute used_argument \
          alloca alloca_size load store alignment atomic_ordering memory_access \
          gep gep_offset gep_index gep_constant_offset gep_field \
          may_read_memory may_write_memory may_throw may_not_return"""
              .split(" "));

  /** Where a function is the one that the row is about, and not a callee. */
  private static final Set<String> NAME_OWNER =
      Set.of("argument", "block", "entry_block", "instruction_function", "call_function");

  private static final Set<String> NUMBER_BLOCKS =
      Set.of(
          "dominator_interval",
          "dominator_place",
          "post_dominator_interval",
          "post_dominator_place");

  private FunctionRoles() {}

  static boolean isPerFunction(String baseRelation) {
    return PER_FUNCTION.contains(baseRelation);
  }

  /** For a relation in whose rows all blocks, arguments and instructions are of one function. */
  public static List<Role> of(Declaration relation) {
    boolean isLibrary = relation.name().startsWith(Names.LIBRARY);
    List<Role> roles = new ArrayList<>();
    for (Column column : relation.columns()) {
      roles.add(
          switch (column.type().name()) {
            case "philog.Block", "philog.Loop", "philog.Argument", "philog.Instruction" ->
                Role.MEMBER;
            case "philog.Value" -> Role.LINK;
            case "philog.Function" ->
                isLibrary && NAME_OWNER.contains(relation.shortName()) ? Role.OWNER : Role.NONE;
            default ->
                isLibrary && NUMBER_BLOCKS.contains(relation.shortName()) ? Role.PLACE : Role.NONE;
          });
    }
    return roles;
  }
}
