package org.philog.transforms.edits;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Call;
import org.philog.ir.Effects;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.Opcode;
import org.philog.ir.edit.Promises;

/**
 * {@code insert_before}. A rule inserts before an instruction in one round only, and nothing is
 * inserted before inserted code. So "before every call" settles.
 */
final class Insertions implements Editor {
  private final Lineage lineage;
  private final Set<List<Object>> done = new HashSet<>();

  Insertions(Lineage lineage) {
    this.lineage = lineage;
  }

  @Override
  public void judge(List<Edit> edits, Round round) {
    Set<List<String>> asked = new HashSet<>();
    Map<Function, Boolean> hasFunclets = new HashMap<>();
    for (Edit edit : edits) {
      Instruction at = edit.instruction();
      if (lineage.isInserted(at) || done.contains(key(edit)) || !round.isReachable(at)) {
        edit.drop();
      } else if (!asked.add(edit.row.texts())) {
        // Two rules give one row, which is one edit.
        done.add(key(edit));
        edit.drop();
      } else if (round.readTerm(edit)
          && round.findPlace(edit, at)
          && edit.survives(edit.code().faultBefore(edit.place(), round.dominators(at)))) {
        if (edit.code().instructions().isEmpty()) {
          edit.drop();
        } else if (callsFunction(edit)
            && hasFunclets.computeIfAbsent(at.function(), Insertions::hasFunclets)) {
          edit.refuse(
              "a call in a function with funclets needs a bundle, which a term cannot have");
        }
      }
    }
  }

  @Override
  public void make(List<Edit> edits, Round round) {
    Set<Function> instrumented = new LinkedHashSet<>();
    // What is meant for a phi comes before what is meant for the instruction after the phis.
    List<Edit> ordered = new ArrayList<>(edits);
    ordered.sort(Comparator.comparing(edit -> edit.place() == edit.instruction()));
    for (Edit edit : ordered) {
      edit.code().placeBefore(edit.place(), location(edit.instruction()));
      lineage.inserted(edit.code().instructions());
      done.add(key(edit));
      if (edit.code().instructions().stream().anyMatch(Effects::hasSideEffects)) {
        instrumented.add(edit.place().function());
      }
      edit.made();
    }
    Promises.admitAnyEffect(instrumented);
  }

  private List<Object> key(Edit edit) {
    return List.of(edit.rule, lineage.origin(edit.instruction()));
  }

  private static boolean callsFunction(Edit edit) {
    return edit.code().instructions().stream()
        .anyMatch(part -> part instanceof Call call && call.intrinsicName().isEmpty());
  }

  private static boolean hasFunclets(Function function) {
    return function.blocks().stream()
        .anyMatch(
            block -> block.isExceptionPad() && block.firstNonPhi().opcode() != Opcode.LANDINGPAD);
  }

  /** LLVM demands a location of a call in a function with debug information. Line 0 says "none". */
  private static @Nullable MetadataNode location(Instruction at) {
    MetadataNode scope = at.function().subprogram();
    if (at.debugLocation() != null || scope == null) {
      return at.debugLocation();
    }
    return MetadataNode.inline(
        new MetadataNode.Content(
            "DILocation",
            false,
            List.of("line", "scope"),
            List.of(new Metadata.Literal("0"), scope)));
  }
}
