package org.philog.transforms.terms;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Compound;
import org.philog.ir.AggregateAccess;
import org.philog.ir.AggregateConstant;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeSet;
import org.philog.ir.Binary;
import org.philog.ir.Call;
import org.philog.ir.Cast;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.InlineAssembly;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.IrModule;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Select;
import org.philog.ir.SplatConstant;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.Value;
import org.philog.ir.VectorType;
import org.philog.ir.verify.Verifier;

/**
 * Makes the code for a {@code Term} of {@code edits/edits.dl}, and checks its types. It serves one
 * module.
 */
public final class TermReader {
  /** The most operations and values in one term. */
  static final int MOST_PARTS = 1000;

  private final Types types;
  private final Globals globals;

  /** Equal parts of a term are one value, so both uses of a {@code freeze} see the same. */
  private final Map<Long, Value> parts = new HashMap<>();

  private List<Instruction> made = List.of();
  private int visited;

  public TermReader(IrModule module) {
    types = module.types();
    globals = new Globals(module);
  }

  public Code read(Compound term) throws IllFormedTerm {
    if (term.branch().equals("Value")) {
      return new Code(List.of(), named(term));
    }
    parts.clear();
    made = new ArrayList<>();
    visited = 0;
    Value result = part(term);
    return new Code(made, result);
  }

  private Value part(Compound term) throws IllFormedTerm {
    Value value = parts.get(term.identity());
    if (value == null) {
      value = build(term);
      parts.put(term.identity(), value);
    }
    return value;
  }

  private Value operand(Compound term, int field) throws IllFormedTerm {
    Value value = part(term.compound(field));
    if (value.type().isVoid()) {
      throw new IllFormedTerm("a call that gives void cannot be an operand");
    }
    return value;
  }

  private Value build(Compound term) throws IllFormedTerm {
    if (++visited > MOST_PARTS) {
      throw new IllFormedTerm("it has more than " + MOST_PARTS + " parts");
    }
    return switch (term.branch()) {
      case "Value" -> named(term);
      case "Int" -> integer(type(term, 0), term.number(1));
      case "Float" -> real(type(term, 0), term.real(1));
      case "Text" -> asBytes(globals.string(term.text(0)));
      case "Flags" -> flagged(term.text(0), term.compound(1));
      case "Offset" -> offset(operand(term, 0), operand(term, 1));
      default -> checked(operation(term));
    };
  }

  private Instruction operation(Compound term) throws IllFormedTerm {
    String branch = term.branch();
    return switch (branch) {
      case "Unary" -> {
        Value source = operand(term, 1);
        yield Instruction.of(Keywords.opcode(term.text(0), branch), source.type(), source);
      }
      case "Binary" ->
          new Binary(Keywords.opcode(term.text(0), branch), operand(term, 1), operand(term, 2));
      case "Compare" -> {
        Value left = operand(term, 1);
        yield new Compare(Keywords.predicate(term.text(0), left.type()), left, operand(term, 2));
      }
      case "Select" -> new Select(operand(term, 0), operand(term, 1), operand(term, 2));
      case "Cast" ->
          new Cast(Keywords.opcode(term.text(0), branch), operand(term, 1), dataType(term, 2));
      case "Extract" -> extract(operand(term, 0), term.number(1));
      default -> call(term);
    };
  }

  private Instruction checked(Instruction instruction) throws IllFormedTerm {
    String fault = Verifier.typeFault(instruction);
    if (fault != null) {
      throw new IllFormedTerm(fault);
    }
    made.add(instruction);
    return instruction;
  }

  private Type type(Compound term, int field) throws IllFormedTerm {
    return Keywords.type(term.text(field), types);
  }

  private Type dataType(Compound term, int field) throws IllFormedTerm {
    Type type = type(term, field);
    if (!Keywords.isData(type)) {
      throw new IllFormedTerm("no value has the type " + type);
    }
    return type;
  }

  private static Value named(Compound term) throws IllFormedTerm {
    Value value = term.value(0);
    if (value == null) {
      throw new IllFormedTerm("'" + term.text(0) + "' names nothing in the module");
    } else if (!Keywords.isData(value.type())
        || value instanceof InlineAssembly
        || (value instanceof Function function && function.isIntrinsic())) {
      throw new IllFormedTerm(value.identifier() + " is not a value that code can use");
    }
    return value;
  }

  private static Constant integer(Type type, long n) throws IllFormedTerm {
    if (type.scalar() instanceof IntType lane) {
      return inEveryLane(type, IntConstant.of(lane, n));
    } else if (type.scalar().isPointer() && n == 0) {
      return Constant.zero(type);
    }
    throw new IllFormedTerm("$Int takes an integer type, not " + type);
  }

  private static Constant real(Type type, double x) throws IllFormedTerm {
    if (type.scalar() instanceof FloatType lane && lane.bits() <= Double.SIZE) {
      return inEveryLane(type, FloatConstant.of(lane, x));
    }
    throw new IllFormedTerm("$Float takes half, bfloat, float or double, not " + type);
  }

  private static Constant inEveryLane(Type type, Constant lane) {
    if (!(type instanceof VectorType vector)) {
      return lane;
    }
    // LLVM before 18 cannot read a splat.
    return vector.isScalable()
        ? SplatConstant.of(vector, lane)
        : AggregateConstant.of(type, Collections.nCopies(vector.length(), lane));
  }

  private Value flagged(String flags, Compound operation) throws IllFormedTerm {
    // Not through `parts`, where the same operation may stand without the flags.
    Value built = build(operation);
    if (!(built instanceof Instruction instruction) || instruction.isPlaced()) {
      throw new IllFormedTerm("$Flags takes an operation, not $" + operation.branch());
    }
    instruction.setFlags(instruction.flags() | Keywords.flags(flags, instruction));
    return instruction;
  }

  private Value offset(Value pointer, Value bytes) throws IllFormedTerm {
    if (!pointer.type().isPointer() || !bytes.type().isInteger()) {
      throw new IllFormedTerm(
          "$Offset takes a pointer and an integer, not " + pointer.type() + " and " + bytes.type());
    }
    Value base = asBytes(pointer);
    return asType(
        checked(new GetElementPtr(base.type(), types.integer(8), base, bytes)), pointer.type());
  }

  private Value asBytes(Value pointer) throws IllFormedTerm {
    return asType(pointer, types.bytePointer(((PointerType) pointer.type()).addressSpace()));
  }

  /** Where pointers are typed, a term need not say how one becomes another. */
  private Value asType(Value value, Type type) throws IllFormedTerm {
    boolean converts =
        value.type() != type
            && value.type().isPointer()
            && type.isPointer()
            && types.hasTypedPointers();
    return converts ? checked(new Cast(Opcode.BITCAST, value, type)) : value;
  }

  private Instruction extract(Value whole, long n) throws IllFormedTerm {
    if (whole.type().isVector()) {
      return Instruction.of(
          Opcode.EXTRACTELEMENT,
          whole.type().scalar(),
          whole,
          IntConstant.of(types.integer(64), n));
    }
    Type member =
        n < 0 || n > Integer.MAX_VALUE
            ? null
            : AggregateAccess.memberType(whole.type(), List.of((int) n));
    if (member == null) {
      throw new IllFormedTerm(whole.type() + " has no member " + n);
    }
    return new AggregateAccess(Opcode.EXTRACTVALUE, member, List.of((int) n), whole);
  }

  private Instruction call(Compound term) throws IllFormedTerm {
    Type result = term.text(0).equals("void") ? types.voidType() : dataType(term, 0);
    List<Value> arguments = new ArrayList<>();
    for (Compound list = term.compound(2); !list.isNil(); list = list.compound(1)) {
      arguments.add(operand(list, 0));
    }
    Function callee = globals.function(term.text(1), result, arguments);
    if (callee.resultType() != result) {
      throw new IllFormedTerm(
          callee.reference() + " returns " + callee.resultType() + ", not " + result);
    }
    int fixed = Math.min(arguments.size(), callee.arguments().size());
    for (int n = 0; n < fixed; n++) {
      arguments.set(n, asType(arguments.get(n), callee.argument(n).type()));
    }
    Call call = Call.of(callee, arguments);
    // How an argument is passed must be said on both sides.
    for (int n = 0; n < fixed; n++) {
      call.setArgumentAttributes(n, passing(callee.argument(n).attributes()));
    }
    call.setResultAttributes(passing(callee.resultAttributes()));
    return call;
  }

  private static AttributeSet passing(AttributeSet attributes) {
    AttributeSet kept = AttributeSet.EMPTY;
    for (String name : List.of("zeroext", "signext", "inreg", "byval", "sret")) {
      Attribute attribute = attributes.get(name);
      kept = attribute == null ? kept : kept.with(attribute);
    }
    return kept;
  }
}
