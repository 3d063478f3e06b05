package org.philog.engine.compile;

import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.NOP;

import java.util.List;
import org.objectweb.asm.Label;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;

/** Writes expressions and comparisons. A value is converted only where its form has to change. */
final class TermWriter {
  static final String RECORD_POOL = "org/philog/engine/value/RecordPool";

  // The forms of a value on the stack, as in an operator's signature.
  private static final char BITS = 'n';
  private static final char FLOAT = 'f';
  private static final char TEXT = 't';

  private static final String SYMBOLS = "org/philog/engine/value/SymbolTable";
  private static final String VALUES = "org/philog/engine/value/Values";
  private static final String EXTERNAL = "org/philog/engine/core/ExternalFunction";
  private static final String BUILDER = "java/lang/StringBuilder";
  private static final String STRING = "Ljava/lang/String;";

  private final Code code;

  TermWriter(Code code) {
    this.code = code;
  }

  /** Pushes a term's 64 bits. */
  void push(Term term) {
    push(term, BITS);
  }

  /** {@code array[0] = terms[0]; ...} */
  void fill(int array, List<Term> terms) {
    for (int at = 0; at < terms.size(); at++) {
      code.load(array);
      code.pushInt(at);
      push(terms.get(at));
      code.op(LASTORE);
    }
  }

  /** Pushes an array of the terms' values, which is reused each time this code runs. */
  void pushArray(List<Term> terms) {
    int array = code.newLongArray(terms.size());
    fill(array, terms);
    code.load(array);
  }

  /** The local that holds the records of an arity. */
  int recordPool(int arity) {
    return code.input(code.linkage.values.records().pool(arity), RECORD_POOL);
  }

  /** {@code if (!(left comparator right)) goto otherwise;} */
  void test(Comparator comparator, Term left, Term right, Label otherwise) {
    if ((comparator == Comparator.EQUAL || comparator == Comparator.NOT_EQUAL)
        && (naturalForm(left, BITS) == TEXT || naturalForm(right, BITS) == TEXT)) {
      // Text that is only compared need not become a symbol.
      push(left, TEXT);
      push(right, TEXT);
      code.call("java/lang/String", "equals", "(Ljava/lang/Object;)Z");
      code.jump(comparator == Comparator.EQUAL ? IFEQ : IFNE, otherwise);
      return;
    }
    char form = comparator.readsText() ? TEXT : BITS;
    push(left, form);
    push(right, form);
    int jump =
        comparator == Comparator.EQUAL
            ? IFNE
            : comparator == Comparator.NOT_EQUAL
                ? IFEQ
                : comparator == Comparator.LESS
                    ? IFGE
                    : comparator == Comparator.LESS_OR_EQUAL ? IFGT : NOP;
    if (jump == NOP) {
      code.callStatic(
          "org/philog/engine/value/Comparisons",
          comparator.method(),
          "(" + descriptor(form) + descriptor(form) + ")Z");
      code.jump(IFEQ, otherwise);
    } else {
      code.op(LCMP);
      code.jump(jump, otherwise);
    }
  }

  private void push(Term term, char form) {
    char natural = naturalForm(term, form);
    if (natural == TEXT && form != TEXT) {
      code.load(symbols());
      pushNatural(term, natural);
      code.call(SYMBOLS, "intern", "(" + STRING + ")J");
    } else if (natural != TEXT && form == TEXT) {
      code.load(symbols());
      push(term, BITS);
      code.call(SYMBOLS, "text", "(J)" + STRING);
    } else {
      pushNatural(term, natural);
    }
    if (natural == FLOAT && form == BITS) {
      code.callStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
    } else if (natural != FLOAT && form == FLOAT) {
      code.callStatic("java/lang/Double", "longBitsToDouble", "(J)D");
    }
  }

  private static char naturalForm(Term term, char wanted) {
    if (term instanceof Term.Operation operation) {
      String signature = operation.operator().signature();
      return signature.charAt(signature.length() - 1);
    }
    return term instanceof Term.Text && wanted == TEXT ? TEXT : BITS;
  }

  private int symbols() {
    return code.field(0, Code.KERNEL, "symbols", "L" + SYMBOLS + ";");
  }

  private void pushNatural(Term term, char form) {
    if (term instanceof Term.Variable variable) {
      code.variable(LLOAD, code.local(variable.name()));
    } else if (term instanceof Term.Constant constant) {
      code.pushLong(constant.bits());
    } else if (term instanceof Term.Text text) {
      pushText(text.text(), form);
    } else if (term instanceof Term.Operation count && count.operator() == Operator.NEXT_COUNT) {
      code.load(code.input(code.linkage.values, VALUES));
      code.call(VALUES, Operator.NEXT_COUNT.method(), "()J");
    } else if (term instanceof Term.Operation operation) {
      pushOperation(operation);
    } else if (term instanceof Term.Pack pack) {
      code.load(recordPool(pack.fields().size()));
      pushArray(pack.fields());
      code.call(RECORD_POOL, "pack", "([J)J");
    } else if (term instanceof Term.Call call) {
      code.load(code.input(call.function(), EXTERNAL));
      code.load(code.input(code.linkage.values, VALUES));
      pushArray(call.arguments());
      code.callInterface(EXTERNAL, "apply", "(L" + VALUES + ";[J)J");
    } else {
      throw new IllegalStateException("a wildcard has no value");
    }
  }

  private void pushText(String text, char form) {
    if (form == TEXT) {
      code.load(code.input(text, "java/lang/String"));
    } else {
      code.load(code.field(0, Code.KERNEL, "symbolNumbers", "[J"));
      code.pushInt(code.linkage.symbols.size());
      code.op(LALOAD);
      code.linkage.symbols.add(text);
    }
  }

  private void pushOperation(Term.Operation operation) {
    Operator operator = operation.operator();
    if (operator == Operator.CONCATENATE) {
      code.construct(BUILDER);
      append(operation);
      code.call(BUILDER, "toString", "()" + STRING);
      return;
    }
    if (operator == Operator.LENGTH
        && operation.operands().get(0) instanceof Term.Variable symbol) {
      code.load(symbols());
      push(symbol);
      code.call(SYMBOLS, "length", "(J)J");
      return;
    }
    StringBuilder descriptor = new StringBuilder("(");
    for (int at = 0; at < operation.operands().size(); at++) {
      push(operation.operands().get(at), operator.signature().charAt(at));
      descriptor.append(descriptor(operator.signature().charAt(at)));
    }
    int opcode =
        operator == Operator.ADD
            ? LADD
            : operator == Operator.SUBTRACT ? LSUB : operator == Operator.MULTIPLY ? LMUL : NOP;
    if (opcode == NOP
        && operation.operands().size() == 2
        && operation.operands().get(1) instanceof Term.Constant divisor
        && divisor.bits() != 0) {
      opcode = operator == Operator.DIVIDE ? LDIV : operator == Operator.REMAINDER ? LREM : NOP;
    }
    if (opcode == NOP) {
      descriptor.append(')').append(descriptor(naturalForm(operation, BITS)));
      code.callStatic("org/philog/engine/value/Functors", operator.method(), descriptor.toString());
    } else {
      code.op(opcode);
    }
  }

  /** A whole tree of {@code cat} goes into one builder. */
  private void append(Term part) {
    if (part instanceof Term.Operation operation && operation.operator() == Operator.CONCATENATE) {
      for (Term operand : operation.operands()) {
        append(operand);
      }
    } else if (part instanceof Term.Operation operation
        && operation.operator() == Operator.NUMBER_TO_TEXT) {
      push(operation.operands().get(0), BITS);
      code.call(BUILDER, "append", "(J)L" + BUILDER + ";");
    } else {
      push(part, TEXT);
      code.call(BUILDER, "append", "(" + STRING + ")L" + BUILDER + ";");
    }
  }

  private static String descriptor(char form) {
    return form == TEXT ? STRING : form == FLOAT ? "D" : "J";
  }
}
