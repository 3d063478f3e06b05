package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Undecided;

/**
 * The {@code !tbaa} tags of one function's accesses. Which tags may alias is not modelled. But an
 * access that the source makes too, with the same tag, can break no rule that the source keeps.
 */
final class TypeTags {
  private static final int MOST_NODES = 10_000;

  private record Tagged(String tag, Term isMade, Memory.Access access) {}

  private final Execution run;
  private final List<Tagged> tagged = new ArrayList<>();

  TypeTags(Execution run) {
    this.run = run;
  }

  void add(MetadataNode tag, Memory.Access access) {
    StringBuilder text = new StringBuilder();
    describe(tag, new HashMap<>(), text);
    tagged.add(new Tagged(text.toString(), run.active(), access));
    if (run.isSource) {
      run.doubt("!tbaa");
    }
  }

  /** Writes a node without its numbers, which differ between modules. */
  private static void describe(Metadata item, Map<MetadataNode, Integer> seen, StringBuilder text) {
    if (!(item instanceof MetadataNode node)) {
      item.appendReference(text);
    } else if (seen.size() > MOST_NODES) {
      throw Undecided.notModelled("a !tbaa tag of more than " + MOST_NODES + " nodes");
    } else if (seen.putIfAbsent(node, seen.size()) != null) {
      text.append('^').append(seen.get(node));
    } else {
      text.append('{');
      node.operands().forEach(operand -> describe(operand, seen, text.append(',')));
      text.append('}');
    }
  }

  /** Whether this function makes a tagged access that the source does not. */
  Term exceeds(TypeTags source) {
    Term any = run.terms.truth(false);
    for (Tagged own : tagged) {
      Term isNew = own.isMade;
      for (Tagged old : source.tagged) {
        Memory.Access a = old.access;
        Memory.Access b = own.access;
        if (old.tag.equals(own.tag) && a.kind() == b.kind() && a.size().equals(b.size())) {
          Term samePlace =
              a.pointer()
                  .bits()
                  .eq(b.pointer().bits())
                  .and(a.pointer().object().eq(b.pointer().object()));
          isNew = isNew.and(old.isMade.and(samePlace).not());
        }
      }
      any = any.or(isNew);
    }
    return any;
  }
}
