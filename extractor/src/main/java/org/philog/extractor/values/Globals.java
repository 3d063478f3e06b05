package org.philog.extractor.values;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Atomic;
import org.philog.ir.AttributeSet;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.IrModule;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Store;
import org.philog.ir.Type;
import org.philog.ir.Use;
import org.philog.ir.Value;

/** The nodes that functions share: parameters, results, and the content of variables. */
final class Globals {
  /** A function as its callers see it. {@code result} is null if its returns tell nothing. */
  record Signature(int entry, List<Node> parameters, @Nullable Node result) {}

  private final Graph graph;
  private final @Nullable Signature[] signatures;
  private final Map<GlobalVariable, @Nullable Node> contents = new HashMap<>();

  Globals(Graph graph, IrModule module, List<Function> functions) {
    this.graph = graph;
    signatures = new Signature[module.globals().size()];
    for (Function function : functions) {
      signatures[function.index()] = makeSignature(function);
    }
  }

  /** Null for a function whose body is not analysed. */
  @Nullable Signature signature(Function function) {
    return signatures[function.index()];
  }

  /** The content of the variable that {@code pointer} names, if every access to it is in sight. */
  @Nullable Node content(Value pointer, Literals literals) {
    if (!(pointer instanceof GlobalVariable variable)) {
      return null;
    }
    if (!contents.containsKey(variable)) {
      Constant initializer = variable.initializer();
      Node content = null;
      if (initializer != null && isOnlyLoadedAndStored(variable)) {
        content = graph.merge(Graph.width(variable.valueType()));
        graph.flow(Graph.ALWAYS, literals.node(initializer), content);
        graph.open(graph.variableNode, variable, content);
      }
      contents.put(variable, content);
    }
    return contents.get(variable);
  }

  private Signature makeSignature(Function function) {
    // A naked function's body is assembly, and a coroutine gets its returns when it is split.
    AttributeSet attributes = function.attributes();
    boolean isOpaque =
        attributes.has("naked")
            || attributes.has("presplitcoroutine")
            || attributes.has("coroutine.presplit");
    Node[] parameters = new Node[function.arguments().size()];
    for (Argument argument : function.arguments()) {
      Type type = argument.type();
      if (isOpaque || isCopy(argument) || !function.linkage().isLocal()) {
        parameters[argument.index()] = graph.unknown(type);
      } else {
        parameters[argument.index()] = graph.merge(type);
        graph.open(graph.parameterNode, function, parameters[argument.index()]);
      }
    }
    Node result = null;
    if (!isOpaque && !function.resultType().isVoid()) {
      result = graph.merge(function.resultType());
      graph.open(graph.resultNode, function, result);
    }
    int entry = graph.newPoint();
    graph.functionPoint.put(function).put(entry);
    return new Signature(entry, List.of(parameters), result);
  }

  /** Whether the argument points to a copy, rather than to what the caller passes. */
  private static boolean isCopy(Argument argument) {
    AttributeSet attributes = argument.attributes();
    return attributes.has("byval") || attributes.has("inalloca") || attributes.has("preallocated");
  }

  private boolean isOnlyLoadedAndStored(GlobalVariable variable) {
    // Code may find a variable through the bounds of its section.
    if (variable.isConstant()
        || variable.valueType().isAggregate()
        || !variable.hasDefinitiveInitializer()
        || variable.properties().has("section")) {
      return false;
    }
    for (Use use : variable.uses()) {
      if (!(use.user() instanceof MemoryAccess access)
          || access instanceof Atomic
          || access.isVolatile()
          || access.pointer() != variable
          || access.accessedType() != variable.valueType()
          || (access instanceof Store && use.index() == 0)
          || signature(access.function()) == null) {
        return false;
      }
    }
    return true;
  }
}
