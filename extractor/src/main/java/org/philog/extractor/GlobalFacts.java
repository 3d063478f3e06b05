package org.philog.extractor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.philog.ir.AggregateConstant;
import org.philog.ir.ArrayType;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.StringConstant;
import org.philog.ir.StructType;
import org.philog.ir.Use;

/** Global variables, aliases and linkage: {@code schema/globals.dl}. */
final class GlobalFacts implements Topic {
  private record Piece(Constant constant, long offset) {}

  @Override
  public List<String> gives() {
    return List.of(
        "global_variable",
        "global_alias",
        "global_ifunc",
        "global_name",
        "linkage",
        "comdat",
        "local_linkage",
        "interposable",
        "exact_definition",
        "constant_global",
        "thread_local",
        "initializer",
        "definitive_initializer",
        "initializer_piece",
        "global_reference",
        "address_taken");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    for (GlobalValue global : scope.globals) {
      extract(relation, global, scope, out);
    }
  }

  private static void extract(String relation, GlobalValue g, Scope scope, Output out) {
    switch (relation) {
      case "global_alias", "global_ifunc" -> {
        if (g instanceof GlobalAlias alias
            && alias.isIndirectFunction() == relation.equals("global_ifunc")) {
          out.put(g).put(alias.target()).end();
        }
      }
      case "global_name" -> {
        if (g.hasName()) {
          out.put(g).put(g.name()).end();
        }
      }
      case "linkage" -> out.put(g).put(g.linkage().keyword()).end();
      case "comdat" -> {
        if (g.comdat() != null) {
          out.put(g).put("$" + g.comdat()).end();
        }
      }
      case "local_linkage" -> out.rowIf(g.linkage().isLocal(), g);
      case "interposable" -> out.rowIf(g.isInterposable(), g);
      case "exact_definition" ->
          out.rowIf(g.hasExactDefinition() && (!(g instanceof Function f) || scope.hasBody(f)), g);
      case "global_reference" -> references(g, scope, out);
      case "address_taken" ->
          out.rowIf(g instanceof Function f && (f.isAddressTaken() || isUsedOutside(f, scope)), g);
      default -> {
        if (g instanceof GlobalVariable variable) {
          extract(relation, variable, out);
        }
      }
    }
  }

  private static void extract(String relation, GlobalVariable g, Output out) {
    Constant initializer = g.initializer();
    switch (relation) {
      case "global_variable" -> out.put(g).put(g.valueType()).end();
      case "constant_global" -> out.rowIf(g.isConstant(), g);
      case "thread_local" -> out.rowIf(g.isThreadLocal(), g);
      case "definitive_initializer" -> out.rowIf(g.hasDefinitiveInitializer(), g);
      case "initializer" -> {
        if (initializer != null) {
          out.put(g).put(initializer).end();
        }
      }
      case "initializer_piece" -> {
        if (initializer != null) {
          pieces(g, initializer, out);
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private static void references(GlobalValue global, Scope scope, Output out) {
    for (Use use : global.uses()) {
      if (use.user() instanceof GlobalValue user) {
        out.put(user).put(global).end();
      } else if (use.user() instanceof Instruction user && !scope.hasBody(user.function())) {
        out.put(user.function()).put(global).end();
      }
    }
  }

  /** Rules cannot see such a use, so they must not take the calls that they see for all. */
  private static boolean isUsedOutside(Function function, Scope scope) {
    for (Instruction user : function.users()) {
      if (!scope.hasBody(user.function())) {
        return true;
      }
    }
    return false;
  }

  private static void pieces(GlobalVariable global, Constant initializer, Output out) {
    DataLayout layout = global.module().dataLayout();
    Deque<Piece> work = new ArrayDeque<>();
    work.push(new Piece(initializer, 0));
    while (!work.isEmpty()) {
      Piece piece = work.pop();
      if (piece.constant instanceof StringConstant string) {
        IntType byteType = global.module().types().integer(Byte.SIZE);
        long offset = piece.offset;
        for (byte value : string.bytes()) {
          out.put(global).put(offset++).put(IntConstant.of(byteType, value)).end();
        }
      } else if (piece.constant instanceof AggregateConstant whole && whole.type().isAggregate()) {
        for (int n = 0; n < whole.operandCount(); n++) {
          long offset =
              whole.type() instanceof ArrayType array
                  ? n * layout.allocSize(array.element())
                  : layout.fieldOffset((StructType) whole.type(), n);
          work.push(new Piece((Constant) whole.operand(n), piece.offset + offset));
        }
      } else {
        out.put(global).put(piece.offset).put(piece.constant).end();
      }
    }
  }
}
