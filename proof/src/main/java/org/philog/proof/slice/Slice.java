package org.philog.proof.slice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Attribute;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Poison;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.proof.slice.Premises.Bounds;
import org.philog.proof.slice.Premises.Condition;

/**
 * A claim as a module of two functions, {@code @src} and {@code @tgt}. Values are numbered as they
 * are met, so claims of one shape have one text.
 */
final class Slice {
  private static final Pattern INPUT = Pattern.compile("%in(\\d+)( = i\\d+ (-?\\d+))?");

  private final Claim claim;
  private final Selection selection;
  private final @Nullable Premises facts;
  private final Spelling spelling;
  private final Map<Value, String> names = new HashMap<>();
  private final List<Value> inputs = new ArrayList<>();
  private final StringJoiner parameters = new StringJoiner(", ");
  private final Set<String> declarations = new LinkedHashSet<>();
  private final StringBuilder shared = new StringBuilder();
  private final StringBuilder added = new StringBuilder();
  private final String text;
  private int lines;

  Slice(Claim claim, Reach reach, Premises premises, Spelling spelling) {
    this.claim = claim;
    this.spelling = spelling;
    selection = new Selection(claim, reach, premises);
    facts = reach == Reach.INFORMED ? premises : null;
    for (Condition condition : selection.conditions) {
      String left = spelling.of(condition.left().type()) + " " + name(condition.left());
      String holds =
          define(
              shared,
              "icmp "
                  + condition.predicate().keyword()
                  + " "
                  + left
                  + ", "
                  + name(condition.right()));
      shared.append("call void @llvm.assume(i1 ").append(holds).append(")\n");
      declarations.add("declare void @llvm.assume(i1)\n");
    }
    String replacement = nameOfNew(claim.replacement());
    String original = name(claim.original());
    text =
        "target datalayout = \""
            + claim.place().module().dataLayout()
            + "\"\n"
            + function("@src", "", original)
            + function("@tgt", added, replacement)
            + String.join("", declarations);
  }

  String text() {
    return text;
  }

  /** Whether the slice says how the original value comes about. */
  boolean explainsOriginal() {
    return !claim.replaces(claim.original()) || !inputs.contains(claim.original());
  }

  private String function(String name, CharSequence more, String result) {
    String type = spelling.of(claim.original().type());
    StringBuilder modes = new StringBuilder();
    for (Attribute attribute : claim.place().function().attributes().all()) {
      boolean bearsOnFloats =
          attribute.name().startsWith("denormal") || attribute.name().equals("strictfp");
      if (bearsOnFloats
          ? involves(Type::isFloat)
          : attribute.name().equals("null_pointer_is_valid") && involves(Type::isPointer)) {
        modes.append(attribute.text()).append(' ');
      }
    }
    return "define "
        + type
        + " "
        + name
        + "("
        + parameters
        + ") "
        + modes
        + "{\n"
        + shared
        + more
        + "ret "
        + type
        + " "
        + result
        + "\n}\n";
  }

  private boolean involves(java.util.function.Predicate<Type> kind) {
    return names.keySet().stream().anyMatch(value -> kind.test(value.type().scalar()));
  }

  private String nameOfNew(Value value) {
    if (!(value instanceof Instruction instruction) || instruction.isPlaced()) {
      return name(claim.translated(value));
    }
    String name = names.get(value);
    if (name == null) {
      name = copy(instruction, this::nameOfNew, added);
      names.put(value, name);
    }
    return name;
  }

  private String name(Value written) {
    Value value = selection.resolved(written);
    String name = names.get(value);
    if (name == null) {
      if (value instanceof Constant constant && Spelling.standsAlone(constant)) {
        name = value.reference();
      } else if (value instanceof Instruction instruction
          && selection.copied.contains(instruction)) {
        name = copy(instruction, this::name, shared);
        name = claim.replaces(value) ? name : bounded(value, name);
      } else {
        name = bounded(value, input(value));
      }
      names.put(value, name);
    }
    return name;
  }

  private String copy(
      Instruction instruction,
      java.util.function.Function<Value, String> naming,
      StringBuilder body) {
    if (instruction instanceof Call call) {
      declarations.add(spelling.declaration(call));
    }
    List<String> operands = new ArrayList<>();
    for (Value operand : Selection.inputsOf(instruction)) {
      operands.add(naming.apply(operand));
    }
    return define(body, spelling.operation(instruction, operands));
  }

  private String define(StringBuilder body, String operation) {
    String name = "%v" + lines++;
    body.append(name).append(" = ").append(operation).append('\n');
    return name;
  }

  private String input(Value value) {
    String name = "%in" + inputs.size();
    inputs.add(value);
    boolean isDefined = value instanceof GlobalValue || Poison.isRuledOut(value);
    boolean isNeverNull = facts != null && value.type().isPointer() && facts.isNeverNull(value);
    parameters.add(
        spelling.of(value.type())
            + (isDefined ? " noundef" : "")
            + (isNeverNull ? " nonnull " : " ")
            + name);
    return name;
  }

  /**
   * Forces a value within its bounds. An assumption would not do, since it would also rule out
   * poison and undef.
   */
  private String bounded(Value value, String name) {
    Bounds bounds = facts == null ? null : facts.bounds(value);
    if (bounds == null) {
      return name;
    }
    IntType type = (IntType) value.type();
    String within = extreme("smin", type, extreme("smax", type, name, bounds.low()), bounds.high());
    String cleared =
        define(
            shared,
            "and "
                + type
                + " "
                + within
                + ", "
                + IntConstant.of(type, ~bounds.zeros()).reference());
    return define(
        shared,
        "or " + type + " " + cleared + ", " + IntConstant.of(type, bounds.ones()).reference());
  }

  private String extreme(String which, IntType type, String name, long bound) {
    String callee = type + " @llvm." + which + "." + type;
    declarations.add("declare " + callee + "(" + type + ", " + type + ")\n");
    return define(
        shared,
        "call "
            + callee
            + "("
            + type
            + " "
            + name
            + ", "
            + IntConstant.of(type, bound).typedReference()
            + ")");
  }

  /**
   * A counterexample to this slice, in the function's own names and with the values that they then
   * have.
   */
  String inOwnNames(String counterexample) {
    return INPUT
        .matcher(counterexample)
        .replaceAll(
            found -> {
              Value input = inputs.get(Integer.parseInt(found.group(1)));
              Bounds bounds = facts == null ? null : facts.bounds(input);
              String value = Objects.requireNonNullElse(found.group(2), "");
              if (bounds != null && !value.isEmpty()) {
                long within =
                    Math.min(Math.max(Long.parseLong(found.group(3)), bounds.low()), bounds.high());
                value =
                    " = "
                        + IntConstant.of(
                                (IntType) input.type(), (within & ~bounds.zeros()) | bounds.ones())
                            .typedReference();
              }
              return Matcher.quoteReplacement(input.reference() + value);
            });
  }
}
