package org.philog.transforms.terms;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.ir.Argument;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeSet;
import org.philog.ir.Function;
import org.philog.ir.FunctionType;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.Linkage;
import org.philog.ir.Names;
import org.philog.ir.NumericIntrinsic;
import org.philog.ir.PointerType;
import org.philog.ir.StringConstant;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.Value;

/**
 * The functions and strings that terms name. A new one stays outside the module until code that
 * uses it is placed.
 */
final class Globals {
  private final IrModule module;
  private final Types types;
  private final Map<String, Function> declared = new HashMap<>();
  private final Map<String, GlobalVariable> strings = new HashMap<>();

  Globals(IrModule module) {
    this.module = module;
    types = module.types();
  }

  /** A constant array that holds the text and a zero byte. */
  GlobalVariable string(String text) {
    GlobalVariable string = strings.get(text);
    if (string == null) {
      StringConstant bytes = StringConstant.of(types, (text + "\0").getBytes(UTF_8));
      string = new GlobalVariable(bytes.type(), 0);
      string.setSpelling(".text", -1);
      string.setLinkage(Linkage.PRIVATE);
      string.setConstant(true);
      string.setInitializer(bytes);
      strings.put(text, string);
    }
    return string;
  }

  /**
   * The function for a name, which may be written as its identifier. A new one takes these types.
   */
  Function function(String written, Type result, List<Value> arguments) throws IllFormedTerm {
    String spelling = written.startsWith("@") ? written.substring(1) : written;
    Function named = written.startsWith("@") ? module.function(spelling) : null;
    String name = spelling.matches("\".*\"") ? Names.decode(spelling) : spelling;
    if (named != null && !named.isIntrinsic()) {
      return named;
    } else if (name.isEmpty() || name.contains("\0")) {
      throw new IllFormedTerm("'" + written + "' is no name for a function");
    } else if (name.startsWith("llvm.")) {
      return intrinsic(name, arguments);
    }
    List<Type> parameters = new ArrayList<>();
    for (Value argument : arguments) {
      parameters.add(
          argument.type() instanceof PointerType pointer
              ? types.bytePointer(pointer.addressSpace())
              : argument.type());
    }
    // The one function with a variable list that a rule is likely to call without the module's
    // help.
    boolean isPrintf = name.equals("printf") && !parameters.isEmpty();
    return find(
        name, types.function(result, isPrintf ? parameters.subList(0, 1) : parameters, isPrintf));
  }

  private Function find(String name, FunctionType ifNew) throws IllFormedTerm {
    GlobalValue known = module.global(Names.spell(name));
    if (known != null && !(known instanceof Function)) {
      throw new IllFormedTerm(known.reference() + " is not a function");
    }
    Function function = known != null ? (Function) known : declared.get(name);
    if (function == null) {
      function = new Function(ifNew, module.dataLayout().programAddressSpace());
      function.setSpelling(Names.spell(name), -1);
      for (Argument parameter : function.arguments()) {
        if (parameter.type() == types.bool() && !function.isIntrinsic()) {
          parameter.setAttributes(attributes("zeroext"));
        }
      }
      declared.put(name, function);
    }
    return function;
  }

  /**
   * LLVM refuses a module with an intrinsic of the wrong type, so only known types are declared.
   */
  private Function intrinsic(String name, List<Value> arguments) throws IllFormedTerm {
    Type first = arguments.isEmpty() ? types.voidType() : arguments.get(0).type();
    String suffix = "." + NumericIntrinsic.suffix(first);
    String stem =
        name.substring(
            "llvm.".length(), name.length() - (name.endsWith(suffix) ? suffix.length() : 0));
    NumericIntrinsic shape = NumericIntrinsic.named(stem);
    if (shape == null) {
      return otherIntrinsic(name, arguments);
    }
    FunctionType type = shape.on(stem, first);
    if (type == null) {
      throw new IllFormedTerm(name + " cannot take " + first);
    } else if (shape == NumericIntrinsic.FLAGGED) {
      requireConstant(name, arguments, 1, 1);
    }
    Function function = find("llvm." + stem + suffix, type);
    if (!function.isPlaced()) {
      function.setAttributes(attributes("nounwind", "readnone", "speculatable", "willreturn"));
    }
    return function;
  }

  private Function otherIntrinsic(String name, List<Value> arguments) throws IllFormedTerm {
    Type nothing = types.voidType();
    Type word = types.integer(32);
    switch (name) {
      case "llvm.trap", "llvm.debugtrap" -> {
        return find(name, types.function(nothing, List.of(), false));
      }
      case "llvm.assume" -> {
        return find(name, types.function(nothing, List.of(types.bool()), false));
      }
      case "llvm.readcyclecounter" -> {
        return find(name, types.function(types.integer(64), List.of(), false));
      }
      case "llvm.prefetch", "llvm.prefetch.p0" -> {
        requireConstant(name, arguments, 1, 1);
        requireConstant(name, arguments, 2, 3);
        requireConstant(name, arguments, 3, 1);
        FunctionType type =
            types.function(nothing, List.of(types.bytePointer(0), word, word, word), false);
        return find(types.hasTypedPointers() ? "llvm.prefetch.p0i8" : "llvm.prefetch.p0", type);
      }
      default ->
          throw new IllFormedTerm(
              "a term cannot call "
                  + name
                  + " on these types; docs/passes.md lists the intrinsics");
    }
  }

  private static void requireConstant(String name, List<Value> arguments, int n, int most)
      throws IllFormedTerm {
    if (n >= arguments.size()
        || !(arguments.get(n) instanceof IntConstant constant)
        || constant.unsigned().compareTo(BigInteger.valueOf(most)) > 0) {
      throw new IllFormedTerm(
          "argument " + n + " of " + name + " must be a constant from 0 to " + most);
    }
  }

  private static AttributeSet attributes(String... names) {
    AttributeSet all = AttributeSet.EMPTY;
    for (String name : names) {
      all = all.with(Attribute.of(name));
    }
    return all;
  }
}
