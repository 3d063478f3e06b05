package org.philog.proof.encode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.philog.ir.Argument;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Type;
import org.philog.proof.smt.Term;

/** Puts a model into words, with values named and written as the IR has them. */
public final class Counterexample {
  private static final int MOST_READS = 8;

  private final Function function;
  private final World world;
  private final Encoder source;
  private final Encoder target;
  private final Term sameCalls;
  private final Term sameResult;
  private final Term sameMemory;

  Counterexample(
      Function function,
      World world,
      Encoder source,
      Encoder target,
      Term sameCalls,
      Term sameResult,
      Term sameMemory) {
    this.function = function;
    this.world = world;
    this.source = source;
    this.target = target;
    this.sameCalls = sameCalls;
    this.sameResult = sameResult;
    this.sameMemory = sameMemory;
  }

  /** Whether no argument is poison, which makes for the plainest counterexample. */
  public Term isPlain() {
    return world.arguments.stream()
        .flatMap(List::stream)
        .map(input -> input.lane().poison().not())
        .reduce(world.terms.truth(true), Term::and);
  }

  /** The terms whose values {@link #describe} needs. */
  public List<Term> probes() {
    Set<Term> probes =
        new LinkedHashSet<>(
            List.of(target.run.undefined, sameCalls, sameResult, sameMemory, isPlain()));
    List<Lane> lanes = new ArrayList<>(source.result);
    lanes.addAll(target.result);
    for (List<World.Input> argument : world.arguments) {
      for (World.Input input : argument) {
        lanes.add(input.lane());
        probes.add(input.isUndef());
      }
    }
    for (Encoder.Read read : reads()) {
      lanes.addAll(read.value());
      probes.add(read.isMade());
    }
    lanes.forEach(lane -> probes.addAll(List.of(lane.bits(), lane.poison())));
    return List.copyOf(probes);
  }

  private List<Encoder.Read> reads() {
    return source.reads.subList(0, Math.min(MOST_READS, source.reads.size()));
  }

  /** Such as {@code %x = i8 -128: the source returns i8 -128, the target i8 poison}. */
  public String describe(UnaryOperator<Term> model) {
    List<String> given = new ArrayList<>();
    for (Argument argument : function.arguments()) {
      List<String> lanes = new ArrayList<>();
      for (World.Input input : world.arguments.get(argument.index())) {
        boolean isUndef =
            model.apply(input.isUndef()).isTrue() && model.apply(input.lane().poison()).isFalse();
        lanes.add(isUndef ? input.type() + " undef" : scalar(input.type(), input.lane(), model));
      }
      given.add(argument.reference() + " = " + joined(argument.type(), lanes));
    }
    for (Encoder.Read read : reads()) {
      if (model.apply(read.isMade()).isTrue()) {
        Instruction instruction = read.instruction();
        given.add(instruction.reference() + " = " + value(instruction.type(), read.value(), model));
      }
    }
    return (given.isEmpty() ? "" : String.join(", ", given) + ": ") + difference(model);
  }

  private String difference(UnaryOperator<Term> model) {
    if (model.apply(target.run.undefined).isTrue()) {
      return "the target has undefined behaviour";
    }
    if (model.apply(sameCalls).isFalse()) {
      return "the calls differ, or the arguments or memory that they get";
    }
    if (model.apply(sameResult).isFalse()) {
      Type type = function.resultType();
      return "the source returns "
          + value(type, source.result, model)
          + ", the target "
          + value(type, target.result, model);
    }
    return model.apply(sameMemory).isFalse()
        ? "the target leaves other contents in memory"
        : "the target gives undef where the source gives one value";
  }

  private String value(Type type, List<Lane> lanes, UnaryOperator<Term> model) {
    List<Shapes.Part> parts = world.shapes.parts(type);
    return joined(
        type,
        IntStream.range(0, lanes.size())
            .mapToObj(i -> scalar(parts.get(i).type(), lanes.get(i), model))
            .toList());
  }

  private static String joined(Type type, List<String> lanes) {
    String all = String.join(", ", lanes);
    return type.isVector() ? "<" + all + ">" : type.isAggregate() ? "{ " + all + " }" : all;
  }

  private static String scalar(Type type, Lane lane, UnaryOperator<Term> model) {
    if (model.apply(lane.poison()).isTrue()) {
      return type + " poison";
    }
    BigInteger bits = model.apply(lane.bits()).value();
    if (type instanceof IntType integer) {
      return IntConstant.of(integer, bits).typedReference();
    }
    if (type instanceof FloatType real) {
      return FloatConstant.ofBits(real, bits).typedReference();
    }
    return type + (bits.signum() == 0 ? " null" : " 0x" + bits.toString(16));
  }
}
