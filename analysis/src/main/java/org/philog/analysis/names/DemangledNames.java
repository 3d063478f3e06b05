package org.philog.analysis.names;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.RowWriter;
import org.philog.frontend.tool.LlvmTool;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.MetadataNode;

/** Gives {@code demangled_name}: by {@code llvm-cxxfilt}, or else from debug information. */
public final class DemangledNames implements Provider {
  private static final String TOOL = "llvm-cxxfilt";

  /** Keeps a command line, and so any one name, within what every system allows. */
  private static final int CHARACTERS_PER_RUN = 30_000;

  /** Bounds the walk over scopes, which in bad IR may form a cycle. */
  private static final int DEEPEST_SCOPE = 1000;

  @Override
  public List<String> gives() {
    return List.of("demangled_name");
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    // Only such names go on the tool's command line, where others might read as options.
    Pattern mangled = Pattern.compile("_[ZR][\\w.$]{1," + CHARACTERS_PER_RUN + "}");
    // The tool leaves the escapes of Rust's older scheme, which ends a name with a hash.
    Pattern olderRust = Pattern.compile("_ZN.*17h\\p{XDigit}{16}E(\\..*)?");
    List<String> symbols = new ArrayList<>();
    for (GlobalValue global : facts.module().globals()) {
      if (global.hasName() && mangled.matcher(global.name()).matches()) {
        symbols.add(global.name());
      }
    }
    Map<String, String> demangled = demangle(symbols);
    for (GlobalValue global : facts.module().globals()) {
      if (global.hasName()) {
        String symbol = global.name();
        String name = demangled.getOrDefault(symbol, symbol);
        boolean toolFellShort =
            name.equals(symbol)
                ? mangled.matcher(symbol).matches()
                : olderRust.matcher(symbol).matches();
        String described = toolFellShort ? qualifiedName(global) : null;
        out.put(global).put(described == null ? name : described).end();
      }
    }
  }

  private static Map<String, String> demangle(List<String> symbols) {
    Map<String, String> names = new HashMap<>();
    if (symbols.isEmpty() || LlvmTool.find(TOOL) == null) {
      return names;
    }
    for (int from = 0, to = 0; from < symbols.size(); from = to) {
      List<String> arguments = new ArrayList<>(List.of("--no-strip-underscore"));
      for (int length = 0; to < symbols.size() && length < CHARACTERS_PER_RUN; to++) {
        arguments.add(symbols.get(to));
        length += symbols.get(to).length() + 1;
      }
      List<String> lines =
          new String(LlvmTool.run(TOOL, arguments, null, TOOL), UTF_8).lines().toList();
      for (int at = 0; lines.size() == to - from && at < lines.size(); at++) {
        names.put(symbols.get(from + at), lines.get(at));
      }
    }
    return names;
  }

  /** A function's name after those of the namespaces and types around it. */
  private static @Nullable String qualifiedName(GlobalValue global) {
    MetadataNode scope = global instanceof Function function ? function.subprogram() : null;
    List<String> path = new ArrayList<>();
    for (int depth = 0; scope != null && depth < DEEPEST_SCOPE; depth++) {
      String name = scope.text("name");
      if (name != null && !name.isEmpty()) {
        path.add(0, name);
      }
      scope = scope.node("scope");
    }
    return path.isEmpty() ? null : String.join("::", path);
  }
}
