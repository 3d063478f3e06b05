package org.philog.transforms.hints;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.Attribute;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/** Tells LLVM to inline a call or to leave it, by {@code alwaysinline} or {@code noinline}. */
public final class InlineHints {
  /** The relations that the constructor reads. */
  public static final List<String> NEEDS = List.of("inline_obstacle", "noinline_obstacle");

  private static final String ALWAYS = "alwaysinline";
  private static final String NEVER = "noinline";

  private final Map<Instruction, String> obstacles;
  private final Map<Instruction, String> noinlineObstacles;
  private final boolean trusted;

  /**
   * Takes the facts of the whole module, before any edit. If {@code trusted}, only a hint that
   * makes no sense is refused.
   */
  public InlineHints(Facts facts, boolean trusted) {
    this.trusted = trusted;
    obstacles = firstReasons(facts, "inline_obstacle");
    noinlineObstacles = firstReasons(facts, "noinline_obstacle");
  }

  private static Map<Instruction, String> firstReasons(Facts facts, String relation) {
    Map<Instruction, String> reasons = new HashMap<>();
    for (Row row : facts.relation(relation)) {
      String other = reasons.get(row.instruction(0));
      if (other == null || row.text(1).compareTo(other) < 0) {
        reasons.put(row.instruction(0), row.text(1));
      }
    }
    return reasons;
  }

  /** Why the hint {@code always} or {@code never} must not be left here; null if it may. */
  public @Nullable String refusal(Instruction site, String hint) {
    if (!(site instanceof Call call)) {
      return "it is not a call";
    } else if (trusted && (hint.equals("always") || hint.equals("never"))) {
      return null;
    }
    return switch (hint) {
      case "always" ->
          call.callee() instanceof Function callee && !callee.isDeclaration()
              ? obstacles.get(call)
              : "it does not name a function that the module defines";
      case "never" -> noinlineObstacles.get(call);
      default -> "the hint is " + hint + ", not always or never";
    };
  }

  /** Leaves a hint that is not refused. Says whether the call changed. */
  public static boolean write(Call call, boolean always) {
    String name = always ? ALWAYS : NEVER;
    if (call.attributes().has(name)) {
      return false;
    }
    call.setAttributes(call.attributes().without(ALWAYS, NEVER).with(Attribute.of(name)));
    return true;
  }
}
