package org.philog.proof.encode;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.philog.ir.Attachment;
import org.philog.ir.Attribute;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.MemoryAccess;
import org.philog.ir.MetadataNode;
import org.philog.ir.Type;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Undecided;

/** Attributes and metadata that say what a value can be. */
final class Attributes {
  /** Those that {@link #apply} gives their meaning. */
  static final Set<String> OF_VALUES =
      words("noundef nonnull align range nofpclass dereferenceable dereferenceable_or_null");

  /** Those that say how a value is passed, and so must be the same on both sides. */
  static final Set<String> OF_PASSING =
      words("zeroext signext noext inreg sret nest swiftself swiftasync");

  /** Those that leave a program's meaning alone. */
  static final Set<String> HINTS =
      words(
          """
          alwaysinline cold hot inlinehint minsize noinline optnone optsize optdebug uwtable ssp
          sspstrong sspreq nonlazybind noredzone noimplicitfloat nomerge noduplicate noprofile
          nocf_check immarg builtin nobuiltin vscale_range nocreateundeforpoison
          """);

  private static final Set<String> HINTS_IN_METADATA =
      words("dbg prof annotation unpredictable nontemporal llvm.loop DIAssignID srcloc nosanitize");

  private static final List<String> FLOAT_CLASSES =
      List.of("snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf");

  private final Execution run;
  private final Memory memory;

  Attributes(Execution run, Memory memory) {
    this.run = run;
    this.memory = memory;
  }

  static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  static boolean isHint(Attribute attribute) {
    return HINTS.contains(attribute.name()) || attribute.text().startsWith("\"");
  }

  /** The value as it is past these attributes of a parameter or a result. */
  List<Lane> apply(List<Attribute> attributes, Type type, List<Lane> value) {
    List<Lane> lanes = new ArrayList<>(value);
    boolean isDefined = false;
    for (Attribute attribute : attributes) {
      lanes.replaceAll(lane -> lane.poisonIf(violates(attribute, type, lane)));
      isDefined |= attribute.name().equals("noundef") || attribute.name().startsWith("deref");
    }
    List<Lane> result = isDefined ? run.wellDefined(lanes) : lanes;
    for (Attribute attribute : attributes) {
      if (attribute.name().startsWith("dereferenceable")) {
        Lane pointer = result.get(0);
        Term size =
            run.terms.constant(pointer.bits().width(), new BigInteger(attribute.argument()));
        Term isExcused =
            run.terms.truth(attribute.name().endsWith("null")).and(pointer.bits().eq(0));
        run.undefinedIf(memory.isDereferenceable(pointer, size).or(isExcused).not());
      }
    }
    return result;
  }

  private Term violates(Attribute attribute, Type type, Lane lane) {
    Term bits = lane.bits();
    return switch (attribute.name()) {
      case "nonnull" -> bits.eq(0);
      case "align" -> memory.isMisaligned(lane, Long.parseLong(attribute.argument()));
      case "range" -> {
        String[] words = attribute.argument().split("[\\s,]+");
        yield isInRange(bits, number(words[1]), number(words[2])).not();
      }
      case "nofpclass" -> {
        if (!type.scalar().isFloat()) {
          throw Undecided.notModelled("nofpclass on " + type);
        }
        List<Lane> operands = List.of(lane, Lane.of(run.terms.constant(32, classes(attribute))));
        Lane test = new Floats(run, type.scalar(), 0).intrinsic("is.fpclass", operands, 1);
        yield Objects.requireNonNull(test).bits().eq(1);
      }
      default -> run.terms.truth(false);
    };
  }

  private static BigInteger number(String text) {
    if (!text.matches("-?\\d+|true|false")) {
      throw Undecided.notModelled("the bound " + text);
    }
    return new BigInteger(text.replace("true", "1").replace("false", "0"));
  }

  private static int classes(Attribute attribute) {
    int mask = 0;
    for (String word : attribute.argument().split("\\s+")) {
      mask |= word.matches("\\d{1,4}") ? Integer.parseInt(word) : 0;
      for (int i = 0; i < FLOAT_CLASSES.size(); i++) {
        String name = FLOAT_CLASSES.get(i);
        boolean isNamed = word.equals("all") || name.equals(word) || name.substring(1).equals(word);
        mask |= isNamed ? 1 << i : 0;
      }
    }
    return mask;
  }

  private Term isInRange(Term bits, BigInteger low, BigInteger high) {
    Term length = run.terms.constant(bits.width(), high.subtract(low));
    return bits.subtract(run.terms.constant(bits.width(), low)).ult(length);
  }

  /** The result of an instruction as it is past its metadata. */
  List<Lane> applyMetadata(Instruction instruction, List<Lane> value) {
    List<Lane> lanes = new ArrayList<>(value);
    List<Attribute> same = new ArrayList<>();
    for (Attachment each = instruction.attachments(); each != null; each = each.next()) {
      String kind = each.kind();
      MetadataNode node = each.node();
      switch (kind) {
        case "range" -> lanes.replaceAll(lane -> lane.poisonIf(isListed(lane.bits(), node).not()));
        case "nonnull", "noundef" -> same.add(Attribute.of(kind));
        case "align", "dereferenceable", "dereferenceable_or_null" ->
            same.add(new Attribute(kind, integer(node, 0).toString(), null, kind));
        default -> {
          boolean isTag = kind.equals("tbaa") && instruction instanceof MemoryAccess;
          if (!isTag && !HINTS_IN_METADATA.contains(kind)) {
            run.perhapsUndefinedIf(run.terms.truth(true), "!" + kind);
          }
        }
      }
    }
    return apply(same, instruction.type(), lanes);
  }

  private Term isListed(Term bits, MetadataNode ranges) {
    Term isListed = run.terms.truth(false);
    for (int i = 0; i < ranges.operands().size(); i += 2) {
      isListed = isListed.or(isInRange(bits, integer(ranges, i), integer(ranges, i + 1)));
    }
    return isListed;
  }

  private static BigInteger integer(MetadataNode node, int index) {
    if (index < node.operands().size() && node.constant(index) instanceof IntConstant constant) {
      return constant.unsigned();
    }
    throw Undecided.notModelled("the metadata " + node);
  }
}
