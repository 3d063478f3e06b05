package org.philog.analysis.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/**
 * The sizes that a module's functions will have once LLVM has inlined. It starts from what LLVM
 * would likely do by itself, callees first, and follows each choice that a pass then makes.
 */
public final class InlineGraph {
  /** The relations that it reads. */
  public static final List<String> NEEDS =
      List.of("call_order", "recursive", "call_component", "inline_candidate");

  private final Map<Function, InlineNode> nodes = new LinkedHashMap<>();
  private final List<InlineSite> candidates = new ArrayList<>();
  private final Map<InlineNode, Double> totalGrowths = new HashMap<>();
  private double moduleSize;

  /** From facts of the whole module. */
  public InlineGraph(Facts facts, CloneCosts costs) {
    for (Function function : facts.functions()) {
      nodes.put(function, new InlineNode(costs, function));
    }
    for (Row row : facts.relation("recursive")) {
      node(row.function(0)).recursive = true;
    }
    for (Row row : facts.relation("call_component")) {
      node(row.function(0)).leader = node(row.function(1));
    }
    Set<Instruction> legal = new HashSet<>();
    for (Row row : facts.relation("inline_candidate")) {
      legal.add(row.instruction(0));
    }
    for (InlineNode caller : nodes.values()) {
      for (Call call : caller.body.calls()) {
        Function callee = call.calledFunction();
        if (callee != null) {
          InlineSite site = new InlineSite(call, caller, node(callee));
          caller.calls.put(call, site);
          site.callee.callers.add(site);
          if (legal.contains(call)) {
            candidates.add(site);
          }
        }
      }
    }
    predict(facts);
    for (InlineNode node : nodes.values()) {
      moduleSize += node.emitted() * node.wholeSize();
      double growth = node.removable ? -node.wholeSize() : 0;
      for (InlineSite site : node.callers) {
        growth += site.growth();
      }
      totalGrowths.put(node, growth);
    }
  }

  private InlineNode node(Function function) {
    return requireNonNull(nodes.get(function));
  }

  private void predict(Facts facts) {
    Function[] callersFirst = new Function[nodes.size()];
    for (Row row : facts.relation("call_order")) {
      callersFirst[(int) row.number(1)] = row.function(0);
    }
    Set<InlineNode> done = new HashSet<>();
    for (int place = callersFirst.length - 1; place >= 0; place--) {
      InlineNode caller = node(callersFirst[place]);
      for (InlineSite site : caller.calls.values()) {
        set(site, done.contains(site.callee) ? LlvmInliner.chance(site) : 0);
      }
      caller.findAccesses();
      done.add(caller);
    }
  }

  /** The reachable calls that may be inlined, in the order of the module's functions. */
  public List<InlineSite> candidates() {
    return candidates;
  }

  /** If LLVM were left to itself. */
  public double moduleSize() {
    return moduleSize;
  }

  /**
   * The work of one call, callees aside. A call that stays a call pays for frame and return. One
   * that is inlined is free.
   */
  public double work(Function function) {
    InlineNode node = node(function);
    CloneCosts costs = node.costs;
    double work = 0;
    for (Block block : node.body.order()) {
      double once = costs.weight(function).blockWork[block.index()];
      for (Instruction instruction : block) {
        InlineSite site = node.calls.get(instruction);
        if (site != null && site.isInlined()) {
          once -= costs.target.cost(instruction).sizeLatency();
        } else if (instruction instanceof Call call && call.intrinsicName().isEmpty()) {
          once += CloneCosts.CALL_OVERHEAD;
        }
      }
      work += costs.frequency(block) * once;
    }
    return work;
  }

  /** The work of its inlined callees that one call saves, as their constant arguments fold. */
  double foldedWork(Function function) {
    InlineNode node = node(function);
    double work = 0;
    for (InlineSite site : node.calls.values()) {
      work +=
          site.isInlined() ? node.costs.frequency(site.call.block()) * site.weight().folded() : 0;
    }
    return work;
  }

  /** What inlining all calls of the site's callee adds to inlining none, if LLVM does the rest. */
  public double totalGrowth(InlineSite site) {
    return requireNonNull(totalGrowths.get(site.callee));
  }

  /** How many calls of the site's callee may stay calls. */
  public int remainingCount(InlineSite site) {
    return site.callee.callers.size() - site.callee.sureCallers;
  }

  /**
   * What inlining these further calls of one function would add, less its body if that goes. If
   * they leave one call, LLVM may take that too, into a caller of which there are many copies.
   */
  public double growth(List<InlineSite> sites) {
    InlineSite first = sites.get(0);
    double growth = 0;
    double stays = 0;
    for (InlineSite site : sites) {
      growth += (1 - site.chance) * site.growth();
      stays = Math.max(stays, 1 - site.chance);
    }
    InlineNode callee = first.callee;
    int left = remainingCount(first) - sites.size();
    if (left == 0 && callee.removable) {
      growth -= stays * callee.wholeSize();
    } else if (left == 1 && LlvmInliner.takesLastCall(callee)) {
      for (InlineSite last : callee.callers) {
        if (!sites.contains(last)) {
          growth += (1 - last.chance) * Math.max(0, last.growth() - callee.wholeSize());
        }
      }
    }
    return growth;
  }

  /** Whether the callee may already hold a copy of the caller. */
  public boolean closesCycle(InlineSite site) {
    Set<InlineNode> seen = new HashSet<>();
    Deque<InlineNode> work = new ArrayDeque<>(List.of(site.callee));
    while (!work.isEmpty()) {
      for (InlineSite inner : work.pop().calls.values()) {
        if (inner.chance > 0
            && inner.callee.leader == site.caller.leader
            && seen.add(inner.callee)) {
          work.push(inner.callee);
        }
      }
    }
    return seen.contains(site.caller);
  }

  /** Records a choice, as a chance of 1 or 0. It must not close a cycle. */
  public void set(InlineSite site, double chance) {
    if (site.chance != chance) {
      site.callee.sureCallers += (chance == 1 ? 1 : 0) - (site.chance == 1 ? 1 : 0);
      site.chance = chance;
      site.caller.forgetWeights();
      site.callee.forgetCopies();
    }
  }
}
