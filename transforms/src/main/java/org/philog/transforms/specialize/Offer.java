package org.philog.transforms.specialize;

import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.cost.Binding;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Use;
import org.philog.ir.Value;

/** A binding, and the calls that pass its constants. */
record Offer(Binding binding, List<Call> sites) {
  Function function() {
    return binding.function();
  }

  /** The same offer without the calls that have been redirected since. */
  Offer remaining() {
    List<Call> remaining = new ArrayList<>();
    for (Call site : sites) {
      if (site.callee().equals(function())) {
        remaining.add(site);
      }
    }
    return new Offer(binding, remaining);
  }

  /** Whether the original would be dead once these calls go to a clone. */
  boolean replacesOriginal() {
    if (!DeadFunctions.isDisposable(function())) {
      return false;
    }
    int outside = 0;
    for (Call site : sites) {
      outside += site.function().equals(function()) ? 0 : 1;
    }
    for (Use use : function().uses()) {
      if (!(use.user() instanceof Call call) || use.index() != call.operandCount() - 1) {
        return false;
      }
      if (call.function().equals(function()) ? !keepsBinding(call) : --outside < 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether a recursive call would pass the same constants in the clone. */
  private boolean keepsBinding(Call call) {
    for (Argument argument : binding.arguments()) {
      Value actual =
          argument.index() < call.argumentCount() ? call.argument(argument.index()) : call;
      if (!actual.equals(argument) && !actual.equals(binding.get(argument))) {
        return false;
      }
    }
    return true;
  }
}
