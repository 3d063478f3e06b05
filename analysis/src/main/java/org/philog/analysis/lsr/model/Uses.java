package org.philog.analysis.lsr.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Use.Kind;
import org.philog.analysis.lsr.model.Use.Place;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.lsr.recipe.Sums;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Branch;
import org.philog.ir.Compare;
import org.philog.ir.Effects;
import org.philog.ir.Instruction;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.PointerType;
import org.philog.ir.Value;

/** Gathers the operands that the rules classed into uses, each of which will get one formula. */
public final class Uses {
  /** A step up to this size cannot leap from one end of an object round to the other. */
  private static final long SMALL_STEP = 1 << 20;

  private final Inductions inductions;
  private final UseRows rows;
  private final Prices prices;
  private final Loop loop;
  private final Flow flow;
  private final List<Use> all = new ArrayList<>();
  private final Map<Linear, List<Use>> addresses = new HashMap<>();
  private final Map<Value, List<Use>> byValue = new HashMap<>();
  private final Map<Instruction, Place> accesses = new HashMap<>();
  private final boolean mayAbort;
  private boolean touchesPad;

  public Uses(Inductions inductions, UseRows rows, Prices prices) {
    this.inductions = inductions;
    this.rows = rows;
    this.prices = prices;
    loop = inductions.loop();
    flow = inductions.evolution().flow();
    mayAbort = findAbort();
    List<UseRows.Operand> operands = new ArrayList<>();
    for (UseRows.Operand operand : rows.operands) {
      if (siteOf(operand) != null) {
        operands.add(operand);
      }
    }
    operands.sort(new InDominanceOrder());
    for (UseRows.Operand operand : operands) {
      add(operand);
    }
    for (Use use : all) {
      finish(use);
    }
  }

  public List<Use> all() {
    return all;
  }

  /** Whether some value is needed where no instruction can be put. */
  public boolean touchesPad() {
    return touchesPad;
  }

  /** Whether a loop that is entered surely gets as far as this block. */
  public boolean isSurelyReached(Site site) {
    boolean reached = !mayAbort && loop.runsEveryIteration(site);
    for (Site exiting : loop.exiting()) {
      reached &= site.dominates(exiting);
    }
    return reached && (site.equals(loop.header()) || loop.children().isEmpty());
  }

  private boolean findAbort() {
    for (Site site : loop.sites()) {
      for (Instruction instruction : site.block()) {
        if (!instruction.isTerminator() && !Effects.alwaysContinues(instruction)) {
          return true;
        }
      }
      if (site.block().terminator().opcode() == Opcode.INVOKE) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Site siteOf(UseRows.Operand operand) {
    Site home = flow.home(operand.user());
    return home != null && operand.user() instanceof Phi phi
        ? flow.site(phi.incomingBlock(operand.index()))
        : home;
  }

  private void add(UseRows.Operand operand) {
    Instruction user = operand.user();
    Value value = user.operand(operand.index());
    Site site = requireNonNull(siteOf(operand));
    touchesPad |=
        user.opcode().isExceptionPad() || site.block().terminator().opcode() == Opcode.CATCHSWITCH;
    Place place = new Place(user, operand.index(), value, site, 0, 0);
    if (!inductions.contains(user)) {
      addValue(place, Kind.AFTER, operand.incremented());
      return;
    }
    switch (operand.kind()) {
      case "address" -> addAddress(place);
      case "zero" -> addTest(place, operand.incremented());
      case "register" -> addValue(place, Kind.REGISTER, false);
      default -> {
        boolean converts = user.opcode() == Opcode.SITOFP || user.opcode() == Opcode.UITOFP;
        if (converts && loop.equals(site.loop())) {
          start(Kind.CONVERSION, inductions.linear(value), false).places.add(place);
        } else {
          addValue(place, Kind.VALUE, operand.incremented());
        }
      }
    }
  }

  private Use start(Kind kind, Linear value, boolean incremented) {
    Use use = new Use(kind, value, incremented);
    all.add(use);
    return use;
  }

  private void addAddress(Place place) {
    Linear address = inductions.linear(place.value());
    MemoryAccess access = (MemoryAccess) place.user();
    long bytes = Math.max(0, access.module().dataLayout().storeSize(access.accessedType()));
    List<Use> alike = listOf(addresses, address.withStart(address.start().withConstant(0)));
    Use use = null;
    for (int i = 0; use == null && i < alike.size(); i++) {
      use = prices.isFreeOffset(distance(alike.get(i), address), bytes) ? alike.get(i) : null;
    }
    if (use == null) {
      use = start(Kind.ADDRESS, address, false);
      alike.add(use);
    }
    Place moved =
        new Place(
            access, place.operand(), place.value(), place.site(), distance(use, address), bytes);
    use.places.add(moved);
    accesses.put(access, moved);
  }

  private static long distance(Use from, Linear to) {
    return Sum.wrap(to.start().constant() - from.value().start().constant(), to.width());
  }

  private void addValue(Place place, Kind kind, boolean incremented) {
    List<Use> alike = listOf(byValue, place.value());
    for (Use use : alike) {
      boolean after = use.kind() == Kind.AFTER;
      if (after == (kind == Kind.AFTER) && use.isIncremented() == incremented) {
        use.places.add(place);
        return;
      }
    }
    Use use = start(kind, inductions.linear(place.value()), incremented);
    use.places.add(place);
    alike.add(use);
  }

  private void addTest(Place place, boolean incremented) {
    Compare compare = (Compare) place.user();
    Sums sums = inductions.sums();
    Linear left = inductions.linear(compare.left());
    Linear right = inductions.linear(compare.right());
    Linear difference =
        new Linear(
            sums.toInteger(left.start()).plus(sums.toInteger(right.start()), -1),
            left.step().plus(right.step(), -1));
    if (difference.isInvariant()) {
      addValue(place, Kind.VALUE, incremented);
    } else if (place.operand() == 0 || left.isInvariant()) {
      start(Kind.ZERO, difference, incremented).places.add(place);
    }
  }

  private void finish(Use use) {
    Site site = use.first().site();
    for (Place place : use.places) {
      while (!site.dominates(place.site())) {
        site = requireNonNull(site.dominator());
      }
    }
    while (use.kind() != Kind.AFTER && !loop.equals(site.loop())) {
      site = requireNonNull(site.dominator());
    }
    use.site = site;
    if (use.kind() == Kind.ZERO) {
      use.test = test((Compare) use.first().user());
    } else if (use.kind() == Kind.ADDRESS && site.equals(use.first().site())) {
      Instruction before = rows.chained.get(use.first().user());
      use.previous = before == null ? null : accesses.get(before);
    }
  }

  private Test test(Compare compare) {
    if (rows.exitTests.contains(compare)) {
      Branch branch = (Branch) compare.users().get(0);
      ExitCount count = inductions.counts().get(flow.home(branch));
      Expr iteration = count == null ? null : count.exact();
      if (count != null && iteration != null) {
        // A maximum may rest on the counter not overflowing, which says nothing of an exit that is
        // never taken.
        Instruction top = loop.header().block().firstNonPhi();
        Bits max =
            endsByItsExit()
                ? count.max()
                : inductions.evolution().rangeAt(iteration, top).high(false);
        long bound = max == null || max.activeBits() > Long.SIZE ? -1 : max.toLong(false);
        long byObject = iterationsWithinObjects();
        bound = Long.compareUnsigned(bound, byObject) < 0 ? bound : byObject;
        return new Test(compare, iteration, bound, inductions.leavesIfTrue(branch));
      }
    }
    return new Test(compare, null, -1, false);
  }

  /** Whether the loop has one exit, and nothing else can end it or hold it up. */
  private boolean endsByItsExit() {
    return !mayAbort && loop.exiting().size() == 1 && loop.children().isEmpty();
  }

  /**
   * A bound on the iteration of the only exit: until then each iteration accesses the same object a
   * step further on, and no object fills half of the address space.
   */
  private long iterationsWithinObjects() {
    long bound = -1;
    if (!endsByItsExit()) {
      return bound;
    }
    for (Use use : all) {
      Place place = use.first();
      long step = use.value().step().isConstant() ? Math.abs(use.value().step().constant()) : 0;
      if (place.bytes() > 0
          && step > 0
          && step <= SMALL_STEP
          && use.value().width() == Long.SIZE
          && ((PointerType) place.value().type()).addressSpace() == 0
          && !((MemoryAccess) place.user()).isVolatile()
          && loop.runsEveryIteration(place.site())) {
        long iterations = Long.MAX_VALUE / step + 1;
        bound = Long.compareUnsigned(iterations, bound) < 0 ? iterations : bound;
      }
    }
    return bound;
  }

  private static <K> List<Use> listOf(Map<K, List<Use>> lists, K key) {
    List<Use> list = lists.get(key);
    if (list == null) {
      list = new ArrayList<>(2);
      lists.put(key, list);
    }
    return list;
  }

  private final class InDominanceOrder implements Comparator<UseRows.Operand> {
    @Override
    public int compare(UseRows.Operand left, UseRows.Operand right) {
      int order = requireNonNull(siteOf(left)).order() - requireNonNull(siteOf(right)).order();
      return order != 0 ? order : Integer.compare(rank(left.user()), rank(right.user()));
    }

    private static int rank(Instruction user) {
      return user instanceof Phi ? Integer.MAX_VALUE : user.index();
    }
  }
}
