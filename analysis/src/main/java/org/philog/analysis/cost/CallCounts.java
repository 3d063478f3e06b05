package org.philog.analysis.cost;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Type;

/**
 * How often each function is called in a run: its entry count if it has one, and else what its
 * callers' block frequencies carry down to it. Calls through pointers are shared among the
 * functions of their type whose address is taken.
 *
 * <p>A function's calls that can lead back to it are scaled down until they add up to less than one
 * for each of its own. So any recursion ends, and a clone gets the share of the calls sent to it.
 */
final class CallCounts {
  /** Of an exported function, where the module has a main and so is likely the whole program. */
  private static final double EXPORTED_BY_PROGRAM = 0.001;

  /** With this, a recursion makes at most ten calls for each that enters it. */
  private static final double MOST_RECURSION = 1 - 1.0 / Frequencies.ITERATIONS;

  /** Enough to follow all but a thousandth of a recursion. */
  private static final int SWEEPS = 66;

  /** A function, or the calls through pointers of one type. */
  private static final class Node {
    final List<Edge> calls = new ArrayList<>();
    final List<Node> callers = new ArrayList<>();
    boolean counted;
    boolean pointer;
    double waiting;
    double count;
    int followed = -1;
    int component = -1;
  }

  private record Edge(Node callee, double runs) {}

  private final Map<Object, Node> nodes = new HashMap<>();

  CallCounts(FunctionBodies structure, CloneCosts costs) {
    List<Function> functions = structure.functions();
    Map<Type, Integer> callbacks = new HashMap<>();
    List<Function> taken = new ArrayList<>();
    for (Function function : functions) {
      Node node = node(function);
      node.waiting = node.counted ? Profile.entryCount(function) : fromOutside(function);
      for (Call call : structure.body(function).calls()) {
        Object callee = call.callee() instanceof Function named ? named : call.functionType();
        link(node, node(callee), costs.frequency(call.block()));
      }
      if (function.isAddressTaken()) {
        taken.add(function);
        Type type = function.functionType();
        callbacks.put(type, callbacks.getOrDefault(type, 0) + 1);
      }
    }
    for (Function function : taken) {
      Node pointer = node(function.functionType());
      pointer.pointer = true;
      link(pointer, node(function), 1.0 / callbacks.getOrDefault(function.functionType(), 1));
    }
    List<Node> order = finishingOrder(functions);
    for (int place = order.size() - 1; place >= 0; place--) {
      if (order.get(place).component < 0) {
        spread(component(order.get(place), place));
      }
    }
  }

  double of(Function function) {
    return node(function).count;
  }

  private Node node(Object key) {
    Node node = nodes.get(key);
    if (node == null) {
      node = new Node();
      node.counted = key instanceof Function function && Profile.entryCount(function) >= 0;
      nodes.put(key, node);
    }
    return node;
  }

  private static void link(Node caller, Node callee, double runs) {
    if (!callee.counted) {
      caller.calls.add(new Edge(callee, runs));
      callee.callers.add(caller);
    }
  }

  private static double fromOutside(Function function) {
    if (function.isAddressTaken()) {
      return 1;
    } else if (function.linkage().isLocal() || function.linkage().isEquivalentCopy()) {
      return 0;
    }
    Function main = function.module().function("main");
    return main == null || main.isDeclaration() || main.equals(function) ? 1 : EXPORTED_BY_PROGRAM;
  }

  /** The first half of Kosaraju's algorithm for strongly connected components. */
  private List<Node> finishingOrder(List<Function> functions) {
    List<Node> order = new ArrayList<>();
    Deque<Node> path = new ArrayDeque<>();
    for (Function function : functions) {
      enter(node(function), path);
      while (!path.isEmpty()) {
        Node node = path.element();
        if (node.followed < node.calls.size()) {
          enter(node.calls.get(node.followed++).callee(), path);
        } else {
          order.add(path.pop());
        }
      }
    }
    return order;
  }

  private static void enter(Node node, Deque<Node> path) {
    if (node.followed < 0) {
      node.followed = 0;
      path.push(node);
    }
  }

  private static List<Node> component(Node first, int number) {
    List<Node> members = new ArrayList<>(List.of(first));
    first.component = number;
    for (int i = 0; i < members.size(); i++) {
      for (Node caller : members.get(i).callers) {
        // One that the search never reached is a type of pointer through which nothing calls.
        if (caller.component < 0 && caller.followed >= 0) {
          caller.component = number;
          members.add(caller);
        }
      }
    }
    return members;
  }

  private static void spread(List<Node> component) {
    boolean recursive = true;
    for (int sweep = 0; recursive && sweep < SWEEPS; sweep++) {
      recursive = false;
      for (Node node : component) {
        double flow =
            node.counted ? node.waiting : Math.min(Frequencies.MOST - node.count, node.waiting);
        node.waiting = 0;
        node.count += flow;
        double returning = 0;
        for (Edge call : node.calls) {
          returning += call.callee().component == node.component ? call.runs() : 0;
        }
        recursive |= returning > 0;
        double damping = node.pointer ? 1 : MOST_RECURSION / Math.max(MOST_RECURSION, returning);
        for (Edge call : node.calls) {
          boolean inside = call.callee().component == node.component;
          call.callee().waiting += flow * call.runs() * (inside ? damping : 1);
        }
      }
    }
  }
}
