package org.philog.ir;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code call}, {@code invoke} or {@code callbr}. The operands are the arguments, the bundles'
 * operands, the successors (the normal one first) and last the callee.
 */
public final class Call extends Instruction {
  /**
   * An operand bundle, whose operands are those of the call from {@code start} up to {@code end}.
   */
  public record Bundle(String tag, int start, int end) {}

  private final FunctionType functionType;
  private final AttributeSet[] argumentAttributes;
  private final List<Bundle> bundles;
  private String callingConvention = "";
  private AttributeSet resultAttributes = AttributeSet.EMPTY;
  private AttributeSet attributes = AttributeSet.EMPTY;

  /** Takes over both arrays. There are as many arguments as sets of their attributes. */
  public Call(
      Opcode opcode,
      FunctionType functionType,
      Value[] operands,
      AttributeSet[] argumentAttributes,
      List<Bundle> bundles) {
    super(opcode, functionType.result(), operands);
    this.functionType = functionType;
    this.argumentAttributes = argumentAttributes;
    this.bundles = bundles;
  }

  /** A plain call. */
  public static Call of(Function callee, List<? extends Value> arguments) {
    Value[] operands = arguments.toArray(new Value[arguments.size() + 1]);
    operands[arguments.size()] = callee;
    AttributeSet[] none = new AttributeSet[arguments.size()];
    Arrays.fill(none, AttributeSet.EMPTY);
    Call call = new Call(Opcode.CALL, callee.functionType(), operands, none, List.of());
    call.callingConvention = callee.callingConvention();
    return call;
  }

  public FunctionType functionType() {
    return functionType;
  }

  public Value callee() {
    return operands[operands.length - 1];
  }

  public void setCallee(Value callee) {
    setOperand(operands.length - 1, callee);
  }

  /** The callee, if it is a function and is called with its own type; otherwise null. */
  public @Nullable Function calledFunction() {
    return callee() instanceof Function function && function.functionType() == functionType
        ? function
        : null;
  }

  /**
   * The callee's whole name if it is an intrinsic, such as {@code llvm.smax.i32}; otherwise empty.
   */
  public String intrinsicName() {
    return callee() instanceof Function function && function.isIntrinsic() ? function.name() : "";
  }

  /** Whether this calls the intrinsic {@code name}, such as {@code llvm.smax}, at any types. */
  public boolean isIntrinsic(String name) {
    String whole = intrinsicName();
    return whole.startsWith(name)
        && (whole.length() == name.length() || whole.charAt(name.length()) == '.');
  }

  public int argumentCount() {
    return argumentAttributes.length;
  }

  public Value argument(int index) {
    return operands[index];
  }

  public List<Value> arguments() {
    return operands().subList(0, argumentCount());
  }

  public List<Bundle> bundles() {
    return bundles;
  }

  public boolean hasBundle(String tag) {
    for (int i = 0; i < bundles.size(); i++) {
      if (bundles.get(i).tag().equals(tag)) {
        return true;
      }
    }
    return false;
  }

  /** As written, such as {@code fastcc}; empty for the default. */
  public String callingConvention() {
    return callingConvention;
  }

  public void setCallingConvention(String convention) {
    callingConvention = convention;
    changed();
  }

  /** The function attributes written at this call. */
  public AttributeSet attributes() {
    return attributes;
  }

  public void setAttributes(AttributeSet attributes) {
    this.attributes = attributes;
    changed();
  }

  public AttributeSet resultAttributes() {
    return resultAttributes;
  }

  public void setResultAttributes(AttributeSet attributes) {
    resultAttributes = attributes;
    changed();
  }

  public AttributeSet argumentAttributes(int index) {
    return argumentAttributes[index];
  }

  public void setArgumentAttributes(int index, AttributeSet attributes) {
    argumentAttributes[index] = attributes;
    changed();
  }

  /** A function attribute of this call or else of the function that it calls; null if absent. */
  public @Nullable Attribute attribute(String name) {
    Attribute own = attributes.get(name);
    Function function = calledFunction();
    return own != null || function == null ? own : function.attributes().get(name);
  }

  public boolean hasAttribute(String name) {
    return attribute(name) != null;
  }

  /** Whether an argument has an attribute, here or in the function that is called. */
  public boolean argumentHas(int index, String name) {
    Function function = calledFunction();
    return argumentAttributes[index].has(name)
        || (function != null
            && index < function.arguments().size()
            && function.argument(index).attributes().has(name));
  }

  @Override
  Instruction withOperands(Value[] copied) {
    Call copy = new Call(opcode(), functionType, copied, argumentAttributes.clone(), bundles);
    copy.callingConvention = callingConvention;
    copy.resultAttributes = resultAttributes;
    copy.attributes = attributes;
    return copy;
  }

  @Override
  void linkUses() {
    super.linkUses();
    linkArguments(true);
  }

  @Override
  void unlinkUses() {
    super.unlinkUses();
    linkArguments(false);
  }

  private void linkArguments(boolean on) {
    for (Value operand : operands) {
      if (operand instanceof MetadataOperand argument) {
        linkMetadata(argument.metadata(), on);
      }
    }
  }
}
