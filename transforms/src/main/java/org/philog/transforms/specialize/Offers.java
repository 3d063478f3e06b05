package org.philog.transforms.specialize;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.analysis.cost.Binding;
import org.philog.analysis.cost.CloneCosts;
import org.philog.analysis.cost.Estimate;
import org.philog.analysis.cost.FunctionBodies;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.policy.Specialization;
import org.philog.transforms.choice.InputNames;

/**
 * Gathers one round's offers from the rules' sites: each constant alone, and for each call all its
 * constants together, and those of them that save anything.
 */
final class Offers {

  /** From the most telling down. */
  private static final List<String> KINDS = List.of("function", "global", "literal");

  private final CloneCosts costs;
  private final Map<Binding, List<Call>> sites = new LinkedHashMap<>();
  private final Map<Argument, Integer> alternatives = new HashMap<>();
  private final Map<Constant, Integer> kinds = new HashMap<>();
  private final Map<Call, Binding> passed = new LinkedHashMap<>();

  /**
   * {@code found} are rows of a call, an argument, a constant and its kind. {@code fresh} are the
   * only calls to consider, or null for all.
   */
  Offers(List<Row> found, FunctionBodies structure, CloneCosts costs, @Nullable Set<Call> fresh) {
    this.costs = costs;
    for (Row row : found) {
      kinds.put(row.constant(2), KINDS.indexOf(row.text(3)));
      Call call = row.as(Call.class, 0);
      if ((fresh == null || fresh.contains(call)) && structure.canSpecialize(row.argument(1))) {
        Binding single = Binding.of(row.argument(1), row.constant(2));
        addSite(single, row.argument(1), call);
        Binding others = passed.get(call);
        passed.put(
            call, others == null ? single : others.with(row.argument(1).index(), row.constant(2)));
      }
    }
    for (Binding together : passed.values()) {
      addGroup(together);
      addGroup(usefulPart(together));
    }
  }

  /** In the order of the module's functions, and then of their first arguments. */
  List<Offer> list() {
    List<Offer> offers = new ArrayList<>();
    for (Map.Entry<Binding, List<Call>> entry : sites.entrySet()) {
      offers.add(new Offer(entry.getKey(), entry.getValue()));
    }
    offers.sort(
        new Comparator<>() {
          @Override
          public int compare(Offer left, Offer right) {
            int order = Integer.compare(left.function().index(), right.function().index());
            return order != 0 ? order : left.binding().firstIndex() - right.binding().firstIndex();
          }
        });
    return offers;
  }

  /** Puts numbers on an offer, for a policy. */
  Specialization describe(Offer offer, Growth growth, InputNames names) {
    Function function = offer.function();
    List<String> arguments = new ArrayList<>();
    List<String> constants = new ArrayList<>();
    long bonus = 0;
    int rivals = 0;
    int kind = KINDS.size() - 1;
    for (Argument argument : offer.binding().arguments()) {
      Constant constant = offer.binding().constant(argument);
      arguments.add(names.of(argument));
      constants.add(constant.typedReference());
      bonus += costs.useBonus(argument) + costs.inlineBonus(argument, constant);
      rivals = Math.max(rivals, alternatives.getOrDefault(argument, 0));
      kind = Math.min(kind, kinds.getOrDefault(constant, kind));
    }
    double frequency = 0;
    for (Call site : offer.sites()) {
      frequency += costs.frequency(site.function()) * costs.frequency(site.block());
    }
    Estimate estimate = costs.estimate(offer.binding());
    // With a rival constant there is surely another caller, and the uses need no look.
    boolean replaces = rivals == 1 && offer.replacesOriginal();
    return new Specialization(
        names.of(function),
        names.copyName(function),
        arguments,
        constants,
        KINDS.get(kind),
        bonus,
        costs.classicCost(function, growth.clones()),
        offer.sites().size(),
        growth.clones(),
        rivals,
        costs.instructions(function),
        costs.size(function),
        growth(offer, replaces, costs),
        Math.round(estimate.savings()),
        Math.round(estimate.work()),
        frequency,
        estimate.resolvedCalls(),
        replaces,
        CloneCosts.asksToBeSmall(function) || function.attributes().has("alwaysinline"),
        costs.isInlinable(function, estimate.size()),
        growth.moduleSize());
  }

  /** What the clone, and those of its callees, would add to the module's size. */
  static long growth(Offer offer, boolean replacesOriginal, CloneCosts costs) {
    Estimate estimate = costs.estimate(offer.binding());
    long removed = replacesOriginal ? costs.size(offer.function()) : 0;
    return estimate.size() + estimate.calleeSize() - removed;
  }

  private void addSite(Binding single, Argument argument, Call call) {
    List<Call> calls = sites.get(single);
    if (calls == null) {
      calls = new ArrayList<>(2);
      sites.put(single, calls);
      alternatives.put(argument, alternatives.getOrDefault(argument, 0) + 1);
    }
    calls.add(call);
  }

  private Binding usefulPart(Binding together) {
    Binding useful = Binding.of(together.function());
    for (Argument argument : together.arguments()) {
      Constant constant = together.constant(argument);
      if (costs.estimate(Binding.of(argument, constant)).savings() > 0) {
        useful = useful.with(argument.index(), constant);
      }
    }
    return useful;
  }

  private void addGroup(Binding group) {
    if (group.arguments().isEmpty() || sites.containsKey(group)) {
      return;
    }
    List<Call> fewest = null;
    for (Argument argument : group.arguments()) {
      List<Call> calls = sites.get(Binding.of(argument, group.constant(argument)));
      fewest =
          fewest == null || Objects.requireNonNull(calls).size() < fewest.size() ? calls : fewest;
    }
    List<Call> calls = new ArrayList<>();
    for (Call call : Objects.requireNonNull(fewest)) {
      if (Objects.requireNonNull(passed.get(call)).includes(group)) {
        calls.add(call);
      }
    }
    sites.put(group, calls);
  }
}
