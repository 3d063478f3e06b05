package org.philog.analysis.targets;

import org.philog.ir.AggregateConstant;
import org.philog.ir.Binary;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Load;
import org.philog.ir.Opcode;
import org.philog.ir.Store;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/** Tells the form of an instruction: what about its operands or users a cost row may depend on. */
final class Forms {
  private Forms() {}

  static String of(Instruction instruction) {
    if (instruction instanceof Binary binary) {
      return binary.opcode().isIntegerBinary() ? ofOperand(binary.right()) : "";
    }
    if (instruction instanceof Compare compare) {
      return ofComparison(compare);
    }
    if (instruction instanceof Cast cast) {
      return cast.source() instanceof Load ? "of-load" : isIndex(cast) ? "into-index" : "";
    }
    if (instruction instanceof Store store) {
      return ofStore(store);
    }
    return instruction instanceof Call call ? ofIntrinsic(call) : "";
  }

  private static String ofOperand(Value operand) {
    if (!(operand instanceof Constant constant) || constant.mentionsGlobal()) {
      return "";
    }
    Constant common = constant;
    if (constant.type() instanceof VectorType vector) {
      common = constant.element(0);
      for (int i = 1; constant instanceof AggregateConstant && i < vector.length(); i++) {
        if (!constant.operand(i).equals(common)) {
          return "constants";
        }
      }
    }
    if (common instanceof IntConstant integer) {
      return integer.unsigned().bitCount() == 1 ? "power-of-two" : "constant";
    }
    return "";
  }

  private static String ofComparison(Compare compare) {
    if (compare.predicate().isEquality()
        && !compare.type().isVector()
        && compare.left() instanceof Binary masked
        && masked.opcode() == Opcode.AND
        && compare.right() instanceof IntConstant zero
        && zero.isZero()) {
      return "bit-test";
    }
    return switch (compare.predicate()) {
      case EQ -> "eq";
      case NE -> "ne";
      case SGE, SLE -> "or-equal";
      case UGT, ULT -> "unsigned";
      case UGE, ULE -> "unsigned-or-equal";
      default -> "";
    };
  }

  /** Whether every user shifts the extended value a little, which may absorb the extension. */
  private static boolean isIndex(Cast cast) {
    if (cast.opcode() != Opcode.ZEXT && cast.opcode() != Opcode.SEXT) {
      return false;
    }
    for (Instruction user : cast.users()) {
      boolean shifts = user.opcode() == Opcode.SHL && user.operand(1) instanceof IntConstant;
      if (!shifts && !scalesByShift(user, cast)) {
        return false;
      }
    }
    return true;
  }

  private static boolean scalesByShift(Instruction user, Value index) {
    DataLayout.Offset offset = user.module().dataLayout().offset(user);
    if (offset != null) {
      for (DataLayout.ScaledIndex scaled : offset.variable()) {
        if (scaled.index().equals(index)) {
          long step = Long.lowestOneBit(scaled.scale());
          return step >= 2 && step <= 16;
        }
      }
    }
    return false;
  }

  private static String ofStore(Store store) {
    boolean indexed = false;
    if (store.pointer() instanceof GetElementPtr address) {
      for (Value index : address.indices()) {
        indexed |= !(index instanceof Constant);
      }
    }
    boolean constant =
        store.value() instanceof Constant value
            && !value.mentionsGlobal()
            && !value.isUndefOrPoison();
    return indexed ? (constant ? "indexed-constant" : "indexed") : constant ? "constant" : "";
  }

  private static String ofIntrinsic(Call call) {
    if ((call.isIntrinsic("llvm.fshl") || call.isIntrinsic("llvm.fshr"))
        && call.argumentCount() == 3) {
      boolean constant = call.argument(2) instanceof Constant;
      if (call.argument(0).equals(call.argument(1))) {
        return constant ? "rotate-constant" : "rotate";
      }
      return constant ? "constant" : "";
    }
    boolean flagged =
        call.argumentCount() == 2
            && call.argument(1) instanceof IntConstant flag
            && flag.bits() == 1
            && flag.isOne();
    return flagged ? "may-poison" : "";
  }
}
