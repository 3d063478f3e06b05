package org.philog.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeGroup;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.ir.MetadataNode;
import org.philog.ir.SourceText;
import org.philog.ir.Use;

/**
 * Prints a module in the dialect that it was read in. All that no rewrite touched is copied from
 * the text, byte for byte, comments included.
 */
public final class IrPrinter {
  private static final String ATTRIBUTES_COMMENT = "; Function Attrs:";

  private final IrModule module;
  private final byte[] source;
  private final OutputStream out;
  private final String newline;
  private final StringBuilder text = new StringBuilder();
  private final PrintedGlobals printed;
  private final boolean changed;

  private boolean reprint;

  /** How much of the source has been copied or replaced. */
  private int done;

  private IrPrinter(IrModule module, boolean reprint, OutputStream out) {
    this.module = module;
    this.out = out;
    module.renumberGlobals();
    this.reprint = reprint || module.isTextInvalid();
    source = module.source().bytes();
    newline = lineBreak(source);
    changed = module.revision() != 0;
    Set<GlobalValue> stale = module.hasBlockAddresses() ? usersOfStaleBlockAddresses() : Set.of();
    List<GlobalValue> anew = new ArrayList<>();
    for (GlobalValue global : module.globals()) {
      if (global.isChanged()
          || (global.sourceStart() >= 0 && (this.reprint || stale.contains(global)))) {
        anew.add(global);
      }
    }
    printed = new PrintedGlobals(module, anew, newline);
  }

  public static String print(IrModule module) {
    return print(module, false);
  }

  public static String print(IrModule module, boolean reprint) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      write(module, reprint, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8);
  }

  /** With {@code reprint}, every global and metadata node is printed from the model. */
  public static void write(IrModule module, boolean reprint, OutputStream out) throws IOException {
    new IrPrinter(module, reprint, out).write();
  }

  /** One global, printed from the model. */
  public static String print(GlobalValue global) {
    StringBuilder text = new StringBuilder();
    new GlobalPrinter(text, "\n").print(global);
    return new String(text.toString().getBytes(ISO_8859_1), UTF_8);
  }

  /** One placed instruction, printed from the model. */
  public static String print(Instruction instruction) {
    StringBuilder text = new StringBuilder();
    new InstructionPrinter(text, "\n").print(instruction);
    return new String(text.toString().getBytes(ISO_8859_1), UTF_8);
  }

  private static String lineBreak(byte[] source) {
    for (int i = 1; i < source.length; i++) {
      if (source[i] == '\n') {
        return source[i - 1] == '\r' ? "\r\n" : "\n";
      }
    }
    return "\n";
  }

  private void write() throws IOException {
    // LLVM cannot read a byte-order mark, so only an exact copy keeps it.
    done = changed || reprint ? module.source().start() : 0;
    printed.runFor(module);
    List<SourceText.Span> spans = module.spans();
    int lastGlobal = spans.size() - 1;
    while (lastGlobal >= 0 && spans.get(lastGlobal).global() == null) {
      lastGlobal--;
    }
    int globalsEnd = lastGlobal < 0 ? source.length : spans.get(lastGlobal).end();
    boolean addedGlobals = false;
    for (SourceText.Span span : spans) {
      if (!addedGlobals && span.start() >= globalsEnd) {
        addGlobals(globalsEnd);
        addedGlobals = true;
      }
      write(span);
    }
    if (!addedGlobals) {
      addGlobals(globalsEnd);
    }
    copyUpTo(source.length);
    for (MetadataNode node : module.metadata().added()) {
      if (text.length() == 0 && source.length > 0 && source[source.length - 1] != '\n') {
        text.append(newline);
      }
      node.appendContent(text.append('!').append(node.number()).append(" = "));
      text.append(newline);
    }
    flush();
  }

  /** Renumbering a block changes the text of whatever takes its address. */
  private Set<GlobalValue> usersOfStaleBlockAddresses() {
    Set<GlobalValue> stale = new HashSet<>();
    for (Function function : module.definitions()) {
      for (Block block : function.isChanged() ? function.blocks() : List.<Block>of()) {
        reprint |= !block.debugUses().isEmpty();
        if (block.isAddressTaken()) {
          for (Use use : block.uses()) {
            stale.add(
                use.user() instanceof Instruction user
                    ? user.function()
                    : (GlobalValue) use.user());
          }
        }
      }
    }
    return stale;
  }

  private void write(SourceText.Span span) throws IOException {
    GlobalValue global = span.global();
    MetadataNode node = span.node();
    AttributeGroup group = span.group();
    if (span.start() < done) {
      keepInnerDirective(span);
    } else if (global != null) {
      write(global, span);
    } else if (node != null) {
      if (reprint) {
        replace(span.start(), span.end());
        node.appendContent(text);
      }
    } else if (group != null) {
      if (group.isChanged()) {
        replace(span.start(), span.end());
        print(group);
      }
    } else if (changed) {
      replace(span.start(), span.end());
    }
  }

  /** Puts a use-list order back before the brace of a function that was only reprinted. */
  private void keepInnerDirective(SourceText.Span span) {
    if (!changed) {
      String directive = new String(source, span.start(), span.end() - span.start(), ISO_8859_1);
      text.insert(text.length() - 1, "  " + directive + newline);
    }
  }

  private void write(GlobalValue global, SourceText.Span span) throws IOException {
    if (!global.isPlaced()) {
      replace(
          commentStart(span.start()),
          afterLineBreaks(span.end(), global instanceof Function ? 2 : 1));
    } else if (printed.textOf(global) != null) {
      boolean keepComment = !(global instanceof Function function) || !hasChangedGroup(function);
      replace(keepComment ? span.start() : commentStart(span.start()), span.end());
      text.append(printed.textOf(global));
    }
  }

  private static boolean hasChangedGroup(Function function) {
    for (AttributeGroup group : function.attributes().groups()) {
      if (group.isChanged()) {
        return true;
      }
    }
    return false;
  }

  /** Where LLVM's comment on a function's attributes begins; {@code start} if there is none. */
  private int commentStart(int start) {
    int line = Math.max(done, start - 1);
    while (line > done && source[line - 1] != '\n') {
      line--;
    }
    boolean ownLine = start > line && source[start - 1] == '\n';
    return ownLine
            && new String(source, line, start - line, ISO_8859_1).startsWith(ATTRIBUTES_COMMENT)
        ? line
        : start;
  }

  private int afterLineBreaks(int from, int count) {
    int at = from;
    for (int i = 0; i < count; i++) {
      at += at < source.length && source[at] == '\r' ? 1 : 0;
      at += at < source.length && source[at] == '\n' ? 1 : 0;
    }
    return at;
  }

  private void print(AttributeGroup group) {
    text.append("attributes #").append(group.number()).append(" = {");
    for (Attribute attribute : group.attributes()) {
      boolean assigned =
          attribute.text().startsWith("alignstack(") || attribute.text().startsWith("align ");
      text.append(' ')
          .append(assigned ? attribute.name() + "=" + attribute.argument() : attribute.text());
    }
    text.append(" }");
  }

  private void addGlobals(int offset) throws IOException {
    for (GlobalValue global : module.globals()) {
      if (global.sourceStart() < 0 && global.isChanged()) {
        copyUpTo(afterLineBreaks(offset, 1));
        text.append(newline).append(printed.textOf(global)).append(newline);
      }
    }
  }

  /** Copies the source up to {@code start}, and passes over it up to {@code end}. */
  private void replace(int start, int end) throws IOException {
    copyUpTo(start);
    done = end;
  }

  private void copyUpTo(int offset) throws IOException {
    flush();
    if (offset > done) {
      out.write(source, done, offset - done);
      done = offset;
    }
  }

  private void flush() throws IOException {
    if (text.length() > 0) {
      out.write(text.toString().getBytes(ISO_8859_1));
      text.setLength(0);
    }
  }
}
