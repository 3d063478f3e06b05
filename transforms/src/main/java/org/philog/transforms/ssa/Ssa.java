package org.philog.transforms.ssa;

import java.util.ArrayList;
import java.util.List;
import org.philog.ir.AttributeGroup;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.edit.SlotPromotion;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;

/**
 * Makes unoptimized compiler output fit for analysis: promotes stack slots as {@link SlotPromotion}
 * says, and drops {@code optnone}.
 */
public final class Ssa implements Pass {
  @Override
  public boolean round(PassContext context) {
    for (Function function : context.module().definitions()) {
      if (!SlotPromotion.hasSlots(function)) {
        continue;
      }
      SlotPromotion promotion = SlotPromotion.run(function);
      context.count("slots split", promotion.splitSlots());
      context.count("slots promoted", promotion.promotedSlots());
      context.count("phis placed", promotion.phis());
    }
    context.count("optnone dropped", dropOptnone(context.module()));
    return false;
  }

  private static int dropOptnone(IrModule module) {
    List<Function> marked = new ArrayList<>();
    for (Function function : module.definitions()) {
      if (function.attributes().has("optnone")) {
        marked.add(function);
      }
    }
    for (Function function : marked) {
      for (AttributeGroup group : function.attributes().groups()) {
        // LLVM refuses an empty group, so a lone optnone is dropped from the function instead.
        if (group.attributes().size() > 1) {
          group.remove("optnone");
        }
      }
      function.setAttributes(function.attributes().without("optnone"));
    }
    return marked.size();
  }
}
