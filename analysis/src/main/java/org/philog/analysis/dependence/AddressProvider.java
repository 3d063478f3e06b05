package org.philog.analysis.dependence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.RowWriter;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/** Groups the pointers whose scalar evolutions differ by constants. */
public final class AddressProvider implements Provider {
  private record Anchor(Value pointer, long offset) {}

  @Override
  public List<String> gives() {
    return List.of("evolved_address");
  }

  @Override
  public List<String> needs(String relation) {
    return Evolutions.NEEDS;
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    for (Function function : facts.functions()) {
      ScalarEvolution evolution = Evolutions.of(facts).fresh(function);
      Map<Expr, Anchor> anchors = new HashMap<>();
      for (Instruction pointer : pointers(function, evolution)) {
        Expr address = evolution.expression(pointer);
        Bits constant = constantTerm(address);
        // Offsets so far below the size of the address space compare as plain numbers.
        if (constant.fits(Math.max(1, Math.min(Long.SIZE, address.width()) - 3), true)) {
          long offset = constant.toLong(true);
          Expr rest = evolution.algebra().add(address, -offset);
          Anchor anchor =
              rest instanceof Unknown base
                  ? new Anchor(base.value(), 0)
                  : anchors.computeIfAbsent(rest, key -> new Anchor(pointer, offset));
          out.put(pointer).put(anchor.pointer).put(offset - anchor.offset).end();
        }
      }
    }
  }

  private static List<Instruction> pointers(Function function, ScalarEvolution evolution) {
    List<Instruction> pointers = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        if (instruction.type().isPointer()
            && evolution.flow().site(block) != null
            && evolution.isTracked(instruction)) {
          pointers.add(instruction);
        }
      }
    }
    return pointers;
  }

  private static Bits constantTerm(Expr expr) {
    if (expr.kind() == Kind.RECURRENCE) {
      return constantTerm(expr.operand(0));
    }
    Bits sum = expr.constant();
    sum = sum != null ? sum : Bits.zero(expr.width());
    for (int i = 0; expr.kind() == Kind.ADD && i < expr.operands().size(); i++) {
      sum = sum.add(constantTerm(expr.operand(i)));
    }
    return sum;
  }
}
