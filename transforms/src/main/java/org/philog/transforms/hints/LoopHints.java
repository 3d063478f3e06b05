package org.philog.transforms.hints;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.Block;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.Names;
import org.philog.ir.ValueMetadata;

/** Adds hints to the {@code !llvm.loop} node that all latches of a loop share. */
public final class LoopHints {
  /** The relations that the constructor reads. */
  public static final List<String> NEEDS = List.of("back_edge", "ordered_float_loop");

  /** LLVM makes as many copies as a hint asks for, whatever they cost. */
  public static final long MOST_COUNT = 1024;

  private static final String KIND = "llvm.loop";

  private final Map<Block, List<Block>> latches = new HashMap<>();
  private final Set<Block> sharedLatches = new HashSet<>();
  private final Set<Block> orderedFloats = new HashSet<>();
  private final boolean trusted;

  /**
   * Takes the facts of the loops' functions. They serve until a branch or block changes. If {@code
   * trusted}, any hint may be left on a loop.
   */
  public LoopHints(Facts facts, boolean trusted) {
    this.trusted = trusted;
    Set<Block> seen = new HashSet<>();
    for (Row row : facts.relation("back_edge")) {
      latches.putIfAbsent(row.block(1), new ArrayList<>());
      requireNonNull(latches.get(row.block(1))).add(row.block(0));
      if (!seen.add(row.block(0))) {
        sharedLatches.add(row.block(0));
      }
    }
    for (Row row : facts.relation("ordered_float_loop")) {
      orderedFloats.add(row.block(0));
    }
  }

  /** Why a hint, such as {@code llvm.loop.unroll.count}, must not be left; null if it may. */
  public @Nullable String refusal(Block header, String name, long n) {
    LoopHint hint = LoopHint.named(name);
    List<Block> own = latches.get(header);
    if (own == null) {
      return "it is not the header of a loop";
    } else if (trusted) {
      return null;
    } else if (hint == null) {
      return name + " is not a hint that is known to keep the program's meaning";
    } else if (hint.form == LoopHint.Form.COUNT && (n < 1 || n > MOST_COUNT)) {
      return hint.key + " takes a number from 1 to " + MOST_COUNT;
    } else if (hint.form != LoopHint.Form.COUNT && n != 0 && n != 1) {
      return hint.key + " takes 0 or 1";
    } else if (!Collections.disjoint(own, sharedLatches)) {
      return "the loop shares a latch with another loop";
    } else if (hint.allowsReordering(n) && orderedFloats.contains(header)) {
      return "it would let LLVM reorder floating-point arithmetic in the loop or its callees";
    }
    return null;
  }

  /**
   * Leaves a hint that is not refused, in place of any that contradicts it. A hint that has no
   * number is set by 1 and removed by 0. Says whether the loop changed.
   */
  public boolean write(Block header, String name, long n) {
    LoopHint hint = LoopHint.named(name);
    String key = hint == null ? name : hint.key;
    LoopHint.Form form = hint == null ? LoopHint.Form.COUNT : hint.form;
    List<Block> own = requireNonNull(latches.get(header));
    boolean removing = form == LoopHint.Form.MARK && n == 0;
    MetadataNode wanted = property(header.module(), key, form, n);
    List<Metadata> before = properties(own);
    List<Metadata> after = new ArrayList<>();
    boolean present = false;
    for (Metadata property : before) {
      String oldKey = keyOf(property);
      LoopHint old = LoopHint.named(oldKey);
      if (oldKey.equals(key) && !removing && text((MetadataNode) property).equals(text(wanted))) {
        present = true;
        after.add(property);
      } else if (!oldKey.equals(key)
          && (removing || old == null || hint == null || !hint.replaces(old))) {
        after.add(property);
      }
    }
    if (!present && !removing) {
      after.add(header.module().metadata().newNode(wanted.content()));
    }
    if (after.equals(before)) {
      return false;
    }
    MetadataNode identity = header.module().metadata().newNode();
    after.add(0, identity);
    identity.define(tuple(true, after));
    for (Block latch : own) {
      latch.terminator().setMetadata(KIND, identity);
    }
    return true;
  }

  /** What all latches agree on. A promise that only some make does not hold for the loop. */
  private static List<Metadata> properties(List<Block> own) {
    List<Metadata> common = null;
    for (Block latch : own) {
      MetadataNode node = latch.terminator().metadata(KIND);
      if (node == null || node.operands().isEmpty() || node.operands().get(0) != node) {
        return List.of();
      }
      List<Metadata> stated = node.operands().subList(1, node.operands().size());
      if (common == null) {
        common = new ArrayList<>(stated);
      }
      common.retainAll(stated);
    }
    return requireNonNull(common);
  }

  private static String keyOf(Metadata property) {
    return property instanceof MetadataNode node
            && !node.operands().isEmpty()
            && node.operands().get(0) instanceof Metadata.Text name
        ? name.value()
        : "";
  }

  private static MetadataNode property(IrModule module, String key, LoopHint.Form form, long n) {
    List<Metadata> operands =
        new ArrayList<>(List.of(new Metadata.Text("!" + Names.quote(key.getBytes(UTF_8)))));
    if (form != LoopHint.Form.MARK) {
      int bits = form == LoopHint.Form.COUNT ? 32 : 1;
      operands.add(new ValueMetadata(IntConstant.of(module.types().integer(bits), n)));
    }
    return MetadataNode.inline(tuple(false, operands));
  }

  private static MetadataNode.Content tuple(boolean distinct, List<Metadata> operands) {
    return new MetadataNode.Content(
        "", distinct, Collections.nCopies(operands.size(), ""), operands);
  }

  private static String text(MetadataNode node) {
    StringBuilder text = new StringBuilder();
    node.appendContent(text);
    return text.toString();
  }
}
