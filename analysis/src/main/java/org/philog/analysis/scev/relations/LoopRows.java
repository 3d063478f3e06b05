package org.philog.analysis.scev.relations;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.RowWriter;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.facts.Reason;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Block;

/** Writes how often one function's loops run. */
final class LoopRows {
  private final ScalarEvolution evolution;
  private final RowWriter out;

  LoopRows(ScalarEvolution evolution, RowWriter out) {
    this.evolution = evolution;
    this.out = out;
  }

  void write(String relation) {
    for (Loop loop : evolution.flow().loops()) {
      write(relation, loop, evolution.count(loop));
    }
  }

  private void write(String relation, Loop loop, LoopCount count) {
    Block header = loop.header().block();
    Expr exact = count.formula();
    Reason reason = count.reason();
    switch (relation) {
      case "backedge_count" -> {
        if (exact != null) {
          out.put(header).put(text(exact)).end();
        }
      }
      case "trip_count" -> trips(header, exact == null ? null : exact.constant());
      case "max_trip_count" -> trips(header, count.maxBackedges());
      case "trip_multiple" -> {
        if (exact != null) {
          out.put(header).put(evolution.tripMultiple(loop)).end();
        }
      }
      case "count_unknown" -> {
        if (reason != null) {
          out.put(header).put(reason.label()).end();
        }
      }
      case "exit_count" -> exits(header, count);
      default -> throw new AssertionError(relation);
    }
  }

  private void exits(Block header, LoopCount count) {
    for (Map.Entry<Site, ExitCount> exit : count.exits().entrySet()) {
      Expr exact = exit.getValue().exact();
      if (exact != null) {
        out.put(header).put(exit.getKey().block()).put(text(exact)).end();
      }
    }
  }

  private void trips(Block header, @Nullable Bits backedges) {
    if (backedges != null
        && backedges.fitsLong(false)
        && backedges.toLong(false) < Long.MAX_VALUE) {
      out.put(header).put(backedges.toLong(false) + 1).end();
    }
  }

  /** A constant count has its type in front, since it is unsigned but is printed as signed. */
  private String text(Expr count) {
    return count instanceof Constant ? "i" + count.width() + " " + count : evolution.text(count);
  }
}
