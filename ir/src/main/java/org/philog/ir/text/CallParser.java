package org.philog.ir.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AttributeSet;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.FunctionType;
import org.philog.ir.InlineAssembly;
import org.philog.ir.Names;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Value;

/** Parses {@code call}, {@code invoke} and {@code callbr}, after the opcode. */
final class CallParser {
  private final ValueParser values;
  private final Lexer in;
  private final List<Value> operands = new ArrayList<>();
  private final List<AttributeSet> argumentAttributes = new ArrayList<>();
  private final List<Type> argumentTypes = new ArrayList<>();

  CallParser(ValueParser values) {
    this.values = values;
    in = values.in;
  }

  Call call(Opcode opcode) {
    String convention = values.attributes.callingConvention();
    AttributeSet resultAttributes = values.attributes.attributes();
    int addressSpace = values.types.addressSpace(values.reading.layout.programAddressSpace());
    Type written = values.types.type();
    // The callee's type depends on the arguments, so only a global can be resolved at once.
    int calleeStart = in.start;
    Value callee = in.token == Lexer.GLOBAL ? values.constants.findGlobal() : null;
    skipCallee();
    arguments();
    FunctionType type =
        written instanceof FunctionType whole ? whole : functionType(written, callee);
    checkArguments(type, calleeStart);
    AttributeSet attributes = values.attributes.trailingAttributes();
    List<Call.Bundle> bundles = in.token == '[' ? bundles() : List.of();
    if (opcode != Opcode.CALL) {
      successors(opcode);
    }
    if (callee == null) {
      int resume = in.previousEnd;
      in.seek(calleeStart);
      callee = callee(type, addressSpace);
      in.seek(resume);
    }
    TypeParser.checkPointer(callee, type, calleeStart);
    operands.add(callee);
    Call call =
        new Call(
            opcode,
            type,
            operands.toArray(new Value[operands.size()]),
            argumentAttributes.toArray(new AttributeSet[argumentAttributes.size()]),
            bundles);
    call.setCallingConvention(convention);
    call.setResultAttributes(resultAttributes);
    call.setAttributes(attributes);
    return call;
  }

  private void skipCallee() {
    if (in.token == Lexer.GLOBAL || in.token == Lexer.LOCAL) {
      in.next();
    } else if (in.at("asm")) {
      assembly(values.reading.module.types().bytePointer(0));
    } else {
      values.constants.skip();
    }
  }

  private Value callee(FunctionType type, int addressSpace) {
    if (in.token == Lexer.GLOBAL && in.number < 0 && in.word.text.startsWith("llvm.")) {
      return values.reading.implicitIntrinsic(in.word.text, type);
    }
    Type pointer = type.types().pointer(type, addressSpace);
    return in.at("asm") ? assembly(pointer) : values.value(pointer);
  }

  private Value assembly(Type type) {
    in.next();
    List<String> keywords = new ArrayList<>();
    while (in.token == Lexer.WORD) {
      keywords.add(in.take());
    }
    String code = in.expectString();
    in.expect(',');
    return new InlineAssembly(type, keywords, code, in.expectString());
  }

  private void arguments() {
    operands.clear();
    argumentAttributes.clear();
    argumentTypes.clear();
    in.expect('(');
    if (in.token != ')') {
      do {
        // A musttail call in a variadic function ends with an ellipsis, which the printer restores.
        if (!in.accept(Lexer.ELLIPSIS)) {
          Type type = values.types.valueType();
          argumentTypes.add(type);
          argumentAttributes.add(values.attributes.attributes());
          operands.add(values.value(type));
        }
      } while (in.accept(','));
    }
    in.expect(')');
  }

  private FunctionType functionType(Type result, @Nullable Value callee) {
    if (callee instanceof Function function
        && function.resultType() == result
        && !function.functionType().isVariadic()
        && fits(function.functionType())) {
      return function.functionType();
    }
    return result.types().function(result, argumentTypes, false);
  }

  private boolean fits(FunctionType type) {
    List<Type> parameters = type.parameters();
    int count = parameters.size();
    boolean fits =
        type.isVariadic() ? argumentTypes.size() >= count : argumentTypes.size() == count;
    for (int i = 0; fits && i < count; i++) {
      fits = parameters.get(i) == argumentTypes.get(i);
    }
    return fits;
  }

  private void checkArguments(FunctionType type, int offset) {
    if (!fits(type)) {
      throw new SyntaxError(offset, "the arguments do not fit " + type);
    }
  }

  private List<Call.Bundle> bundles() {
    List<Call.Bundle> bundles = new ArrayList<>();
    in.next();
    do {
      String tag = Names.decode(in.expectString());
      int start = operands.size();
      in.expect('(');
      if (in.token != ')') {
        do {
          operands.add(values.typedValue());
        } while (in.accept(','));
      }
      in.expect(')');
      bundles.add(new Call.Bundle(tag, start, operands.size()));
    } while (in.accept(','));
    in.expect(']');
    return List.copyOf(bundles);
  }

  private void successors(Opcode opcode) {
    in.expect("to");
    operands.add(values.label());
    if (opcode == Opcode.INVOKE) {
      in.expect("unwind");
      operands.add(values.label());
    } else {
      labels(operands);
    }
  }

  /** {@code [label %a, label %b]}. */
  void labels(List<Value> into) {
    in.expect('[');
    if (in.token != ']') {
      do {
        into.add(values.label());
      } while (in.accept(','));
    }
    in.expect(']');
  }
}
