package org.philog.extractor;

import java.util.ArrayList;
import java.util.List;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Argument;
import org.philog.ir.Atomic;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Return;
import org.philog.ir.Store;
import org.philog.ir.StructType;
import org.philog.ir.Switch;
import org.philog.ir.Type;
import org.philog.ir.Use;
import org.philog.ir.Value;

/** What the IR says of its values: {@code schema/values.dl}. */
final class ValueFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "value_bits",
        "reused_value",
        "struct_member",
        "stated_range",
        "stated_nonnull",
        "null_is_valid",
        "call_block",
        "returned_argument",
        "call_through",
        "scalar_load",
        "scalar_operation",
        "scalar_gep",
        "block_branch",
        "exit_block",
        "scalar_variable",
        "variable_store",
        "extracted_value",
        "inserted_value");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    switch (relation) {
      case "call_block", "returned_argument", "call_through" -> {
        for (Call call : scope.calls()) {
          ofCall(relation, call, out);
        }
      }
      case "scalar_variable", "variable_store" -> {
        for (GlobalValue global : scope.globals) {
          if (global instanceof GlobalVariable variable && isScalar(variable, scope)) {
            ofVariable(relation, variable, out);
          }
        }
      }
      case "extracted_value", "inserted_value" -> {
        for (AggregateAccess access : scope.instructions(AggregateAccess.class)) {
          access(relation, access, out);
        }
      }
      case "scalar_operation" -> operations(scope, out);
      case "block_branch" -> {
        for (Branch branch : scope.instructions(Branch.class)) {
          if (branch.isConditional()) {
            out.put(branch.block()).put(branch).put(branch.condition());
            out.put(branch.ifTrue()).put(branch.ifFalse()).end();
          }
        }
      }
      case "scalar_gep" -> {
        for (GetElementPtr gep : scope.instructions(GetElementPtr.class)) {
          step(gep, out);
        }
      }
      case "scalar_load", "stated_nonnull" -> {
        for (Load load : scope.instructions(Load.class)) {
          ofLoad(relation, load, out);
        }
      }
      case "stated_range" -> StatedRanges.write(scope, out);
      case "exit_block" -> exits(scope, out);
      default -> Locals.of(scope).write(relation, out);
    }
  }

  /** The arguments and the instructions with a result, sorted in one walk of the module. */
  private static final class Locals {
    private final List<Value> all = new ArrayList<>();
    private final List<Value> structs = new ArrayList<>();
    private final List<Value> nullable = new ArrayList<>();

    static Locals of(Scope scope) {
      Locals kept = scope.kept(Locals.class);
      return kept != null ? kept : scope.keep(new Locals(scope));
    }

    private Locals(Scope scope) {
      for (Function function : scope.functions) {
        boolean nullIsValid = function.attributes().has("null_pointer_is_valid");
        if (function.resultType() instanceof StructType) {
          structs.add(function);
        }
        for (Argument argument : function.arguments()) {
          add(argument, nullIsValid);
        }
        for (Block block : function.blocks()) {
          for (Instruction at = block.first(); at != null; at = at.next()) {
            if (at.hasResult()) {
              add(at, nullIsValid);
            }
          }
        }
      }
    }

    private void add(Value value, boolean nullIsValid) {
      all.add(value);
      if (value.type() instanceof StructType) {
        structs.add(value);
      } else if (value.type() instanceof PointerType pointer
          && (nullIsValid || pointer.addressSpace() != 0)) {
        nullable.add(value);
      }
    }

    void write(String relation, Output out) {
      switch (relation) {
        case "value_bits" -> {
          for (Value value : all) {
            local(value, out);
          }
        }
        case "reused_value" -> {
          for (Value value : all) {
            out.rowIf(value.hasUses() && !value.hasOneUse(), value);
          }
        }
        case "struct_member" -> {
          for (Value value : structs) {
            members(value, out);
          }
        }
        case "null_is_valid" -> {
          for (Value value : nullable) {
            out.put(value).end();
          }
        }
        default -> throw new AssertionError(relation);
      }
    }
  }

  private static void local(Value value, Output out) {
    Block block =
        value instanceof Instruction at ? at.block() : ((Argument) value).function().entry();
    out.put(value).put(block).put(ValueBits.of(value.type())).end();
  }

  private static void operations(Scope scope, Output out) {
    for (Binary binary : scope.instructions(Binary.class)) {
      int bits = ValueBits.of(binary.type());
      if (bits > 0) {
        String name = binary.opcode().keyword();
        out.put(binary).put(binary.has(Flag.NSW) && bits > 1 ? name + " nsw" : name).put(bits);
        out.put(binary.left()).put(binary.right()).end();
      }
    }
    for (Compare compare : scope.instructions(Compare.class)) {
      Type type = compare.left().type();
      if (type.isInteger() || type.isPointer()) {
        out.put(compare).put(compare.predicate().keyword()).put(ValueBits.of(type));
        out.put(compare.left()).put(compare.right()).end();
      }
    }
    for (Cast cast : scope.instructions(Cast.class)) {
      int from = ValueBits.of(cast.source().type());
      int to = ValueBits.of(cast.type());
      if ((from > 0 && to > 0) || (from == 0 && to == 0 && cast.opcode() == Opcode.BITCAST)) {
        out.put(cast).put(cast.opcode().keyword()).put(Math.min(from, to));
        out.put(cast.source()).put(cast.source()).end();
      }
    }
  }

  private static void exits(Scope scope, Output out) {
    List<Instruction> exits = new ArrayList<>(scope.instructions(Return.class));
    exits.addAll(scope.instructions(Switch.class));
    for (Instruction exit : exits) {
      out.put(exit).put(exit.block()).put(exit.function()).end();
    }
  }

  private static void step(GetElementPtr gep, Output out) {
    DataLayout.Offset offset = gep.module().dataLayout().offset(gep);
    if (offset != null && gep.type().isPointer()) {
      out.put(gep).put(gep.pointer()).put(offset.constant());
      out.put(gep.has(Flag.INBOUNDS) ? 1 : 0).put(gep.has(Flag.NUW) ? 1 : 0).end();
    }
  }

  private static void ofLoad(String relation, Load load, Output out) {
    if (relation.equals("stated_nonnull")) {
      out.rowIf(load.metadata("nonnull") != null, load);
    } else if (!load.isVolatile() && !load.type().isAggregate()) {
      out.put(load).put(load.pointer()).put(load.type()).end();
    }
  }

  private static void members(Value value, Output out) {
    Type type = value instanceof Function function ? function.resultType() : value.type();
    List<Type> fields = ValueBits.fields(type);
    for (int n = 0; n < fields.size(); n++) {
      out.put(value).put(n).put(ValueBits.of(fields.get(n))).end();
    }
  }

  private static void access(String relation, AggregateAccess access, Output out) {
    boolean inserts = access.opcode() == Opcode.INSERTVALUE;
    if (inserts && relation.equals("inserted_value")) {
      out.put(access).put(access.aggregate()).put(access.inserted()).end();
    } else if (!inserts && relation.equals("extracted_value")) {
      out.put(access).put(access.aggregate()).end();
    }
  }

  private static void ofCall(String relation, Call call, Output out) {
    switch (relation) {
      case "call_block" -> out.put(call).put(call.block()).end();
      case "call_through" -> {
        if (call.callee() instanceof Instruction || call.callee() instanceof Argument) {
          out.put(call).put(call.callee()).put(call.functionType()).end();
        }
      }
      default -> {
        for (int n = 0; n < call.argumentCount(); n++) {
          if (call.argument(n).type() == call.type() && call.argumentHas(n, "returned")) {
            out.put(call).put(call.argument(n)).end();
          }
        }
      }
    }
  }

  private static void ofVariable(String relation, GlobalVariable variable, Output out) {
    if (relation.equals("scalar_variable")) {
      out.put(variable).put(ValueBits.of(variable.valueType())).end();
      return;
    }
    for (Instruction user : variable.users()) {
      if (user instanceof Store store) {
        out.put(store).put(store.block()).put(store.operand(0)).put(variable).end();
      }
    }
  }

  private static boolean isScalar(GlobalVariable variable, Scope scope) {
    // Code may find a variable through the bounds of its section.
    if (variable.valueType().isAggregate() || variable.properties().has("section")) {
      return false;
    }
    for (Use use : variable.uses()) {
      if (!(use.user() instanceof MemoryAccess access)
          || access instanceof Atomic
          || access.isVolatile()
          || access.pointer() != variable
          || access.accessedType() != variable.valueType()
          || (access instanceof Store && use.index() == 0)
          || !scope.hasBody(access.function())) {
        return false;
      }
    }
    return true;
  }
}
