package org.philog.analysis.lsr.recipe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Poison;
import org.philog.ir.Value;

/** Finds values that are neither poison nor undef by the end of one block. */
public final class Definedness {
  private static final int MAX_FOLLOWED = 24;

  private final Flow flow;
  private final Site place;
  private final Map<Value, Boolean> known = new HashMap<>();

  public Definedness(Flow flow, Site place) {
    this.flow = flow;
    this.place = place;
  }

  /** False means "not proved". */
  public boolean holds(Value value) {
    Boolean defined = known.get(value);
    if (defined == null) {
      defined = holdsAt(value, place) || (value instanceof Phi phi && holdsOnEachEdge(phi));
      known.put(value, defined);
    }
    return defined;
  }

  private boolean holdsOnEachEdge(Phi phi) {
    for (int i = 0; i < phi.incomingCount(); i++) {
      Site from = flow.site(phi.incomingBlock(i));
      if (from != null && !holdsAt(phi.incomingValue(i), from)) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsAt(Value value, Site site) {
    if (value instanceof Constant) {
      return !value.isUndefOrPoison();
    }
    return Poison.isRuledOut(value) || wouldHaveBeenFatal(value, site);
  }

  /** Whether poison in the value is undefined behaviour on every path to the end of the site. */
  private boolean wouldHaveBeenFatal(Value value, Site site) {
    List<Value> tainted = new ArrayList<>(List.of(value));
    for (int i = 0; i < tainted.size(); i++) {
      Value source = tainted.get(i);
      for (Instruction user : source.users()) {
        Site home = flow.home(user);
        if (home == null || !home.dominates(site)) {
          continue;
        }
        for (int n = 0; n < user.operandCount(); n++) {
          if (user.operand(n).equals(source)) {
            if (Poison.isFatal(user, n)) {
              return true;
            }
            if (Poison.spreads(user, n) && tainted.size() < MAX_FOLLOWED) {
              tainted.add(user);
            }
          }
        }
      }
    }
    return false;
  }
}
