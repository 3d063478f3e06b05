package org.philog.ir.edit;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.philog.ir.Attachment;
import org.philog.ir.AttributeSet;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/** Takes back what attributes and metadata promise, where an edit may have made it false. */
public final class Promises {
  private static final String[] ON_MEMORY = {
    "memory", "argmemonly", "inaccessiblemem_or_argmemonly",
  };
  private static final String[] ON_EFFECTS = {
    "memory",
    "argmemonly",
    "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly",
    "readnone",
    "readonly",
    "writeonly",
    "nofree",
    "nosync",
    "willreturn",
    "speculatable",
  };

  /** Breaking these is undefined behaviour, where breaking others only gives poison. */
  private static final String[] ON_VALUES = {
    "noundef", "dereferenceable", "dereferenceable_or_null"
  };

  private static final Set<String> METADATA_TRUE_ANYWHERE =
      Set.of("dbg", "range", "nonnull", "align", "fpmath", "prof", "annotation", "nosanitize");

  private Promises() {}

  /** What the function reached through an argument, it will now reach by name. */
  public static void admitGlobalMemory(Function function) {
    if (limitsToArguments(function.attributes())) {
      function.setAttributes(function.attributes().without(ON_MEMORY));
    }
    for (Instruction user : function.users()) {
      if (user instanceof Call call && limitsToArguments(call.attributes())) {
        call.setAttributes(call.attributes().without(ON_MEMORY));
      }
    }
  }

  private static boolean limitsToArguments(AttributeSet attributes) {
    String memory = attributes.argument("memory");
    return (memory != null && memory.contains("argmem"))
        || attributes.has("argmemonly")
        || attributes.has("inaccessiblemem_or_argmemonly");
  }

  /** These functions, and so their callers, may now do anything but throw. */
  public static void admitAnyEffect(Collection<Function> functions) {
    Set<Function> reached = new HashSet<>(functions);
    Deque<Function> pending = new ArrayDeque<>(functions);
    while (!pending.isEmpty()) {
      Function function = pending.remove();
      if (hasAny(function.attributes(), ON_EFFECTS)) {
        function.setAttributes(function.attributes().without(ON_EFFECTS));
      }
      for (Instruction user : function.users()) {
        if (user instanceof Call call && call.callee() == function) {
          if (hasAny(call.attributes(), ON_EFFECTS)) {
            call.setAttributes(call.attributes().without(ON_EFFECTS));
          }
          if (reached.add(call.function())) {
            pending.add(call.function());
          }
        }
      }
    }
  }

  /** The instruction may now run where it did not before. */
  public static void admitSpeculation(Instruction instruction) {
    for (Attachment at = instruction.attachments(); at != null; at = at.next()) {
      if (!METADATA_TRUE_ANYWHERE.contains(at.kind())) {
        instruction.setMetadata(at.kind(), null);
      }
    }
    if (instruction instanceof Call call) {
      call.setResultAttributes(call.resultAttributes().without(ON_VALUES));
      for (int n = 0; n < call.argumentCount(); n++) {
        call.setArgumentAttributes(n, call.argumentAttributes(n).without(ON_VALUES));
      }
    }
  }

  private static boolean hasAny(AttributeSet attributes, String[] names) {
    for (String name : names) {
      if (attributes.has(name)) {
        return true;
      }
    }
    return false;
  }
}
