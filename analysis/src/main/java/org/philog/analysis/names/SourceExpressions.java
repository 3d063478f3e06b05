package org.philog.analysis.names;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Alloca;
import org.philog.ir.Attachment;
import org.philog.ir.Block;
import org.philog.ir.Cast;
import org.philog.ir.DataLayout;
import org.philog.ir.DebugRecord;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.Opcode;
import org.philog.ir.Store;
import org.philog.ir.StructType;
import org.philog.ir.User;
import org.philog.ir.Value;

/**
 * Internal. Spells a value as the source would, such as {@code list->items[i]}, from the variables
 * and types of debug information.
 */
public final class SourceExpressions {
  /** Bounds the parts of an expression, and walks over metadata, which may form a cycle. */
  private static final int DEEPEST = 24;

  /** An expression and its type. With {@code isAddress}, the value is where that object lies. */
  private record Spelling(String text, @Nullable MetadataNode type, boolean isAddress) {}

  private final Map<Value, List<Spelling>> variables = new HashMap<>();
  private final String line;

  private SourceExpressions(String line) {
    this.line = line;
  }

  /** Null if the source has no name for it. Of several, one that is on the {@code line} wins. */
  public static @Nullable String of(Value value, String line) {
    SourceExpressions expressions = new SourceExpressions(line);
    Function function = value.enclosingFunction();
    for (Block block : function == null ? List.<Block>of() : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        expressions.noteVariables(at);
      }
    }
    List<Spelling> found = expressions.spell(value, 0);
    if (found.isEmpty() && value instanceof Instruction result) {
      found = expressions.destinations(result);
    }
    if (found.isEmpty()) {
      return null;
    }
    // The source writes an array where it means the address of its first element.
    Spelling first = found.get(0);
    return first.isAddress() ? first.text().replaceFirst("\\[0]$", "") : first.text();
  }

  /** The name of a function in the source, or null if it is known only by a mangled symbol. */
  public static @Nullable String of(Function function) {
    MetadataNode subprogram = function.subprogram();
    String name = subprogram == null ? null : subprogram.text("name");
    if (name != null || !function.hasName()) {
      return name;
    }
    return switch (function.name().replaceFirst("^(_Z..).*", "$1")) {
      case "_Znw", "_Zna" -> "new";
      case "_Zdl", "_Zda" -> "delete";
      default -> function.name().startsWith("_Z") ? null : function.name();
    };
  }

  private void noteVariables(Instruction at) {
    for (DebugRecord record : DebugRecord.at(at)) {
      note(record.value(), record.variable(), record.kind().contains("declare"));
    }
  }

  private void note(@Nullable Value value, @Nullable MetadataNode variable, boolean isAddress) {
    String name = variable == null ? null : variable.text("name");
    if (value == null || variable == null || name == null) {
      return;
    }
    List<Spelling> known = variables.computeIfAbsent(value, key -> new ArrayList<>());
    Spelling spelling = new Spelling(name, variable.node("type"), isAddress);
    boolean isOnLine = Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(line).find();
    known.add(isOnLine ? 0 : known.size(), spelling);
  }

  /** The places that a value without a name of its own is stored in. */
  private List<Spelling> destinations(Instruction result) {
    List<Spelling> found = new ArrayList<>();
    for (Instruction user : result.users()) {
      if (user instanceof Store store && store.pointer() != result) {
        found.addAll(contents(store.pointer(), 0));
      } else if (user.opcode() == Opcode.PHI || user instanceof Cast) {
        found.addAll(variables.getOrDefault(user, List.of()));
      }
    }
    return found;
  }

  private List<Spelling> spell(Value value, int depth) {
    List<Spelling> found = new ArrayList<>(variables.getOrDefault(value, List.of()));
    if (depth > DEEPEST || !found.isEmpty()) {
      return found;
    } else if (value instanceof GlobalVariable global) {
      for (Attachment at = global.attachments(); at != null; at = at.next()) {
        note(global, at.kind().equals("dbg") ? at.node().node("var") : null, true);
      }
      return variables.getOrDefault(global, List.of(new Spelling(global.name(), null, true)));
    } else if (value instanceof Cast cast) {
      return spell(cast.source(), depth + 1);
    } else if (value instanceof Load load) {
      return contents(load.pointer(), depth + 1);
    } else if (value instanceof User address && !(value instanceof Alloca)) {
      DataLayout.Offset offset = value.module().dataLayout().offset(value);
      for (Spelling base : offset == null ? found : spell(address.operand(0), depth + 1)) {
        Spelling part = offset == null ? null : part(address, base, offset, depth);
        if (part != null) {
          return List.of(part);
        }
      }
    }
    return found;
  }

  /** What a load from the address gives. */
  private List<Spelling> contents(Value address, int depth) {
    List<Spelling> found = new ArrayList<>();
    for (Spelling base : spell(address, depth)) {
      Spelling object = pointee(base);
      // The address of a struct is that of its first member.
      for (int level = 0; level < DEEPEST; level++) {
        Spelling first = member(object, 0, "", 0);
        object = first == null ? object : first;
      }
      found.add(new Spelling(object.text(), object.type(), false));
    }
    return found;
  }

  /** The member or element of {@code base} that an address computation picks. */
  private @Nullable Spelling part(
      User address, Spelling base, DataLayout.Offset offset, int depth) {
    boolean isMember =
        !(address instanceof GetElementPtr gep)
            || (gep.sourceType() instanceof StructType && gep.indices().size() > 1);
    if (isMember && offset.variable().isEmpty()) {
      return member(
          pointee(base), 8 * offset.constant(), address.hasName() ? address.name() : "", 0);
    }
    List<Spelling> index =
        offset.variable().size() == 1
            ? spell(offset.variable().get(0).index(), depth + 1)
            : List.of();
    String last = address.operand(address.operandCount() - 1).reference();
    String subscript = !index.isEmpty() ? index.get(0).text() : last.matches("\\d+") ? last : "...";
    MetadataNode type = underlying(base.type());
    return new Spelling(
        base.text() + "[" + subscript + "]", type == null ? null : type.node("baseType"), true);
  }

  private static Spelling pointee(Spelling pointer) {
    MetadataNode type = underlying(pointer.type());
    if (pointer.isAddress()) {
      return pointer;
    }
    boolean isReference = type != null && String.valueOf(type.text("tag")).contains("reference");
    return new Spelling(
        (isReference ? "" : "*") + pointer.text(),
        type == null ? null : type.node("baseType"),
        true);
  }

  /**
   * The member that holds a bit, seen through base classes and nested structs. Clang names an
   * address after its member, and only that {@code hint} tells the members of a union apart.
   */
  private static @Nullable Spelling member(Spelling object, long bit, String hint, int depth) {
    MetadataNode type = underlying(object.type());
    boolean isUnion = type != null && "DW_TAG_union_type".equals(type.text("tag"));
    List<MetadataNode> fields = depth > DEEPEST ? List.of() : fieldsUpTo(type, bit);
    for (int n = fields.size() - 1; n >= (isUnion ? 0 : Math.max(0, fields.size() - 1)); n--) {
      MetadataNode field = fields.get(n);
      String name = field.text("name");
      String text = name == null ? object.text() : select(object.text(), name);
      Spelling part = new Spelling(text, field.node("baseType"), true);
      long rest = bit - field.integer("offset", 0);
      boolean isWhole = name != null && rest == 0 && (!isUnion || hint.startsWith(name));
      Spelling found = isWhole ? part : member(part, rest, hint, depth + 1);
      String last = found == null ? "" : found.text().replaceFirst(".*\\W", "");
      if (found != null && (!isUnion || hint.startsWith(last))) {
        return found;
      }
    }
    return null;
  }

  private static String select(String object, String member) {
    if (object.equals("*this")) {
      return member;
    } else if (!object.startsWith("*")) {
      return object + "." + member;
    }
    String pointer = object.substring(1);
    return (pointer.startsWith("*") ? "(" + pointer + ")" : pointer) + "->" + member;
  }

  /** The members and base classes that begin at or before a bit. */
  private static List<MetadataNode> fieldsUpTo(@Nullable MetadataNode type, long bit) {
    MetadataNode elements = type == null ? null : type.node("elements");
    List<MetadataNode> found = new ArrayList<>();
    for (Metadata element : elements == null ? List.<Metadata>of() : elements.operands()) {
      if (element instanceof MetadataNode field
          && String.valueOf(field.text("tag")).matches("DW_TAG_(member|inheritance)")
          && !String.valueOf(field.text("flags")).contains("StaticMember")
          && field.integer("offset", 0) <= bit) {
        found.add(field);
      }
    }
    return found;
  }

  /** A type without its typedefs and qualifiers. */
  private static @Nullable MetadataNode underlying(@Nullable MetadataNode type) {
    for (int level = 0; type != null && level < DEEPEST; level++) {
      if (!String.valueOf(type.text("tag"))
          .matches("DW_TAG_(typedef|(const|volatile|restrict|atomic)_type)")) {
        break;
      }
      type = type.node("baseType");
    }
    return type;
  }
}
