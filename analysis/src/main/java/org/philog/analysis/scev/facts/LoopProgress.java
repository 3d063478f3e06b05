package org.philog.analysis.scev.facts;

import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.AttributeSet;
import org.philog.ir.Call;
import org.philog.ir.Effects;
import org.philog.ir.Instruction;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.Store;

/**
 * How a loop can end.
 *
 * @param mayAbort an instruction in it may throw or never return
 * @param finite running for ever would be undefined behaviour
 */
public record LoopProgress(boolean mayAbort, boolean finite) {
  public static LoopProgress of(Loop loop) {
    boolean mayAbort = false;
    boolean observable = false;
    for (Site site : loop.sites()) {
      for (Instruction instruction : site.block()) {
        mayAbort |= !Effects.alwaysContinues(instruction);
        observable |= isObservable(instruction);
      }
    }
    AttributeSet attributes = loop.header().block().function().attributes();
    boolean mustProgress = attributes.has("mustprogress") || isMarked(loop);
    return new LoopProgress(
        mayAbort, attributes.has("willreturn") || (mustProgress && !observable));
  }

  private static boolean isObservable(Instruction instruction) {
    if (instruction instanceof Call call
        && (call.isIntrinsic("llvm.lifetime") || call.isIntrinsic("llvm.assume"))) {
      return false;
    }
    return instruction instanceof Store store
        ? !store.isSimple()
        : Effects.hasSideEffects(instruction);
  }

  private static boolean isMarked(Loop loop) {
    for (Site latch : loop.latches()) {
      MetadataNode properties = latch.block().terminator().metadata("llvm.loop");
      if (properties == null || !hasMustProgress(properties)) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasMustProgress(MetadataNode properties) {
    for (Metadata property : properties.operands()) {
      if (property instanceof MetadataNode node
          && node.kind().isEmpty()
          && !node.operands().isEmpty()
          && node.operands().get(0) instanceof Metadata.Text text
          && text.value().equals("llvm.loop.mustprogress")) {
        return true;
      }
    }
    return false;
  }
}
