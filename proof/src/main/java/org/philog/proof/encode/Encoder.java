package org.philog.proof.encode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.Atomic;
import org.philog.ir.Attribute;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.FloatConstant;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.InlineAssembly;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Load;
import org.philog.ir.MemoryAccess;
import org.philog.ir.MetadataNode;
import org.philog.ir.MetadataOperand;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Return;
import org.philog.ir.Store;
import org.philog.ir.Switch;
import org.philog.ir.SymbolicConstant;
import org.philog.ir.Type;
import org.philog.ir.User;
import org.philog.ir.Value;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;

/** Encodes one function without loops, a block at a time, each after its predecessors. */
final class Encoder {
  private static final int MOST_INSTRUCTIONS = 5000;

  /** The result of a load or a call, which a counterexample shows beside the arguments. */
  record Read(Instruction instruction, Term isMade, List<Lane> value) {}

  final List<Read> reads = new ArrayList<>();
  final Execution run;
  final Promises promises;
  final Memory memory;
  final Calls calls;
  final TypeTags tags;

  /** What it returns, if it does. */
  List<Lane> result;

  private final Function function;
  private final World world;
  private final Terms terms;
  private final Operations operations;
  private final Attributes attributes;
  private final IntrinsicCalls intrinsics;
  private final LibraryCalls library;
  private final Map<Value, List<Lane>> values = new HashMap<>();

  /** For each block, when control comes from each predecessor. */
  private final Map<Block, Map<Block, Term>> edges = new HashMap<>();

  Encoder(World world, Function function, boolean isSource) {
    this.world = world;
    this.function = function;
    terms = world.terms;
    run = new Execution(world, isSource);
    promises = new Promises(run, function);
    memory = new Memory(run, promises);
    operations = new Operations(run, promises);
    attributes = new Attributes(run, memory);
    calls = new Calls(run, memory, attributes, promises);
    intrinsics = new IntrinsicCalls(run, operations, memory, calls);
    library = new LibraryCalls(run, memory);
    tags = new TypeTags(run);
    result = operations.poison(function.resultType());
  }

  /** The reachable blocks in topological order. */
  private static List<Block> order(Function function) {
    if (function.instructionCount() > MOST_INSTRUCTIONS) {
      throw new Undecided("the function has more than " + MOST_INSTRUCTIONS + " instructions");
    }
    Map<Block, Integer> waiting = new HashMap<>(Map.of(function.entry(), 0));
    Deque<Block> work = new ArrayDeque<>(List.of(function.entry()));
    while (!work.isEmpty()) {
      for (Block next : work.pop().successors()) {
        if (waiting.merge(next, 1, Integer::sum) == 1) {
          work.push(next);
        }
      }
    }
    List<Block> order = new ArrayList<>(List.of(function.entry()));
    for (int i = 0; i < order.size(); i++) {
      for (Block next : order.get(i).successors()) {
        if (waiting.merge(next, -1, Integer::sum) == 0) {
          order.add(next);
        }
      }
    }
    if (order.size() < waiting.size()) {
      throw Undecided.notModelled("a loop");
    }
    return order;
  }

  void encode() {
    for (GlobalValue global : world.allocations.globals()) {
      Constant contents = Allocations.contents(global);
      if (contents != null) {
        memory.initialize(global, contents, this::use);
      }
    }
    for (Argument argument : function.arguments()) {
      List<Lane> lanes = new ArrayList<>();
      for (World.Input input : world.arguments.get(argument.index())) {
        Lane given = input.lane();
        Term undef = run.undef(given.bits().width(), World.origin(argument.index(), lanes.size()));
        lanes.add(Lane.select(input.isUndef(), new Lane(undef, given.poison()), given));
      }
      values.put(argument, attributes.apply(argument.attributes().all(), argument.type(), lanes));
    }
    for (Block block : order(function)) {
      run.reached =
          incoming(block).values().stream().reduce(Term::or).orElse(terms.truth(block.isEntry()));
      for (Instruction instruction : block) {
        if (instruction.isTerminator()) {
          leave(instruction);
        } else {
          List<Lane> value = attributes.applyMetadata(instruction, execute(instruction));
          values.put(instruction, value);
          boolean isCall = instruction instanceof Call call && call.intrinsicName().isEmpty();
          if (instruction instanceof Load || (isCall && instruction.hasResult())) {
            reads.add(new Read(instruction, run.active(), value));
          }
        }
      }
    }
  }

  private Map<Block, Term> incoming(Block block) {
    return edges.computeIfAbsent(block, key -> new LinkedHashMap<>());
  }

  private void leave(Instruction terminator) {
    Block block = terminator.block();
    if (terminator instanceof Return exit) {
      run.undefinedIf(terms.truth(function.attributes().has("noreturn")));
      Value value = exit.value();
      if (value != null) {
        List<Attribute> promised = function.resultAttributes().all();
        result = select(run.reached, attributes.apply(promised, value.type(), use(value)), result);
      }
    } else if (terminator instanceof Branch branch && !branch.isConditional()) {
      jump(block, branch.target(), terms.truth(true));
    } else if (terminator instanceof Branch branch) {
      Term condition = run.wellDefined(use(branch.condition())).get(0).bits().eq(1);
      jump(block, branch.ifTrue(), condition);
      jump(block, branch.ifFalse(), condition.not());
    } else if (terminator instanceof Switch choice) {
      Term value = run.wellDefined(use(choice.condition())).get(0).bits();
      Term isOther = terms.truth(true);
      for (int i = 0; i < choice.caseCount(); i++) {
        Term matches = value.eq(use(choice.caseValue(i)).get(0).bits());
        jump(block, choice.caseTarget(i), matches);
        isOther = isOther.and(matches.not());
      }
      jump(block, choice.defaultTarget(), isOther);
    } else if (terminator.opcode() == Opcode.UNREACHABLE) {
      run.undefinedIf(terms.truth(true));
    } else {
      throw Undecided.notModelled(terminator.opcode().keyword());
    }
  }

  private void jump(Block from, Block to, Term condition) {
    incoming(to).merge(from, run.reached.and(condition), Term::or);
  }

  private static List<Lane> select(Term condition, List<Lane> ifTrue, List<Lane> ifFalse) {
    return IntStream.range(0, ifTrue.size())
        .mapToObj(i -> Lane.select(condition, ifTrue.get(i), ifFalse.get(i)))
        .toList();
  }

  private List<Lane> execute(Instruction instruction) {
    Type type = instruction.type();
    if (instruction instanceof Phi phi) {
      List<Lane> value = null;
      for (Map.Entry<Block, Term> edge : incoming(phi.block()).entrySet()) {
        List<Lane> arriving = use(phi.valueFrom(edge.getKey()));
        value = value == null ? arriving : select(edge.getValue(), arriving, value);
      }
      return operations.flagged(type, phi.flags(), Objects.requireNonNull(value));
    }
    if (instruction.opcode() == Opcode.INTTOPTR && !instruction.hasUses()) {
      return List.of();
    }
    if (instruction instanceof Alloca slot) {
      return slot.hasUses() ? List.of(memory.allocate(slot)) : List.of();
    }
    if (instruction instanceof MemoryAccess access) {
      return access(access);
    }
    if (instruction instanceof Call call) {
      return call(call);
    }
    return switch (instruction.opcode()) {
      case FENCE, VA_ARG, LANDINGPAD, CATCHPAD, CLEANUPPAD, UNKNOWN ->
          throw Undecided.notModelled(instruction.opcode().keyword());
      default -> compute(instruction, instruction.opcode(), instruction.flags());
    };
  }

  private List<Lane> compute(User user, Opcode opcode, int flags) {
    return operations.compute(
        user, opcode, flags, user.operands().stream().map(this::use).toList());
  }

  private List<Lane> access(MemoryAccess access) {
    if (!access.isSimple() || access instanceof Atomic) {
      throw Undecided.notModelled("a volatile or atomic access");
    }
    Type type = access.accessedType();
    List<Lane> value = access instanceof Store store ? use(store.value()) : operations.poison(type);
    long alignment = access.alignment() > 0 ? access.alignment() : world.layout.alignment(type);
    Lane pointer = use(access.pointer()).get(0);
    if (access instanceof Store) {
      memory.store(type, value, pointer, alignment);
    } else {
      value = memory.load(type, pointer, alignment);
    }
    MetadataNode tag = access.metadata("tbaa");
    if (tag != null) {
      tags.add(tag, memory.accesses.get(memory.accesses.size() - 1));
    }
    return access instanceof Store ? List.of() : value;
  }

  private List<Lane> call(Call call) {
    if (call.isIntrinsic("llvm.dbg")) {
      return List.of();
    }
    boolean isIntrinsic = !call.intrinsicName().isEmpty();
    List<List<Lane>> operands = new ArrayList<>();
    for (int i = 0; i < call.operandCount() - 1; i++) {
      Value operand = call.operand(i);
      if (operand instanceof MetadataOperand) {
        throw Undecided.notModelled(call.callee().reference());
      }
      List<Attribute> promised = i < call.argumentCount() ? Calls.attributesOf(call, i) : List.of();
      operands.add(attributes.apply(promised, operand.type(), use(operand)));
    }
    List<Lane> known = isIntrinsic ? intrinsics.call(call, operands) : library.call(call, operands);
    if (known != null) {
      return attributes.apply(Calls.attributesOf(call, -1), call.type(), known);
    }
    List<Lane> value = calls.call(call, use(call.callee()).get(0), operands);
    return operations.flagged(call.type(), call.flags(), value);
  }

  private List<Lane> use(Value value) {
    List<Lane> known = values.get(value);
    if (known != null) {
      return run.use(known);
    }
    Type type = value.type();
    if (value instanceof IntConstant integer) {
      return List.of(Lane.of(terms.constant(world.shapes.width(type), integer.unsigned())));
    }
    if (value instanceof FloatConstant real) {
      return List.of(Lane.of(terms.constant(world.shapes.width(type), real.bits())));
    }
    if (value instanceof GlobalValue global) {
      if (global.addressSpace() != 0) {
        throw Undecided.notModelled("the type " + type);
      }
      return List.of(world.allocations.address(global));
    }
    if (value instanceof ConstantExpression expression) {
      return compute(expression, expression.opcode(), expression.flags());
    }
    if (value instanceof Constant constant && !(value instanceof SymbolicConstant)) {
      return constant(constant);
    }
    throw Undecided.notModelled(
        value instanceof InlineAssembly ? "inline assembly" : value.reference());
  }

  private List<Lane> constant(Constant constant) {
    Type type = constant.type();
    List<Lane> poison = operations.poison(type);
    if (constant.equals(Constant.poison(type))) {
      return poison;
    }
    if (constant.isUndefOrPoison()) {
      return operations.each(
          type, i -> Lane.of(run.undef(poison.get(i).bits().width(), "undef " + i)));
    }
    if (constant.isZero()) {
      return poison.stream().map(lane -> Lane.of(lane.bits())).toList();
    }
    List<Lane> lanes = new ArrayList<>();
    for (int i = 0; lanes.size() < poison.size(); i++) {
      Constant element = constant.element(i);
      if (element == null) {
        throw Undecided.notModelled(constant.typedReference());
      }
      lanes.addAll(use(element));
    }
    return lanes;
  }
}
