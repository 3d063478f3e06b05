package org.philog.engine.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Token.Sort;

/**
 * The C preprocessor's directives, with {@code .include} and {@code .once}. It works on tokens, so
 * that an error still points to its line and column in the file that the user wrote.
 */
final class Preprocessor {
  private static final int DEEPEST_INCLUDE = 200;

  /** An {@code #if} that is not closed yet. */
  private static final class Choice {
    final Location location;
    boolean active;
    boolean settled;

    Choice(Location location, boolean reachable) {
      this.location = location;
      this.settled = !reachable;
    }

    void enter(boolean holds) {
      active = holds && !settled;
      settled |= active;
    }
  }

  private final FileSnapshot files;
  private final List<Path> includeDirectories;
  private final Diagnostics diagnostics;
  private final Map<String, List<Token>> written;
  private final Macros macros = new Macros();

  /** Files that have passed their {@code .once}, and files with {@code #pragma once}. */
  private final Set<Path> readOnce = new HashSet<>();

  private final Set<Path> skipped = new HashSet<>();

  /** Where the files that are being read were included, innermost first. */
  private final Deque<Location> includes = new ArrayDeque<>();

  /** The tokens of each file that is included are put in {@code written}. */
  Preprocessor(
      FileSnapshot files,
      List<Path> includeDirectories,
      List<String> definitions,
      Diagnostics diagnostics,
      Map<String, List<Token>> written) {
    this.written = written;
    this.files = files;
    this.includeDirectories = includeDirectories;
    this.diagnostics = diagnostics;
    define("RAM_DOMAIN_SIZE=64");
    for (String definition : definitions) {
      define(definition);
    }
  }

  private void define(String definition) {
    String text = definition.contains("=") ? definition.replaceFirst("=", " ") : definition + " 1";
    try {
      macros.define(new Cursor(Lexer.read("--macro", text.getBytes(UTF_8))));
    } catch (SyntaxError e) {
      e.reportTo(diagnostics);
    }
  }

  List<Token> process(List<Token> tokens) {
    List<Token> output = new ArrayList<>();
    try {
      file(tokens, output);
    } catch (SyntaxError e) {
      e.reportTo(diagnostics);
    }
    Token end = tokens.get(tokens.size() - 1);
    Token last = output.isEmpty() ? end : output.get(output.size() - 1);
    // An unfinished rule in an included file is an error there, not at the #include.
    boolean isIncluded = !last.location().file().equals(end.location().file());
    output.add(isIncluded ? last.becoming(Sort.END, end.text()) : end);
    return output;
  }

  private void file(List<Token> tokens, List<Token> output) {
    Deque<Choice> choices = new ArrayDeque<>();
    int at = 0;
    while (tokens.get(at).sort() != Sort.END) {
      int from = at++;
      boolean isDirective = startsDirective(tokens.get(from));
      while (tokens.get(at).sort() != Sort.END
          && !(isDirective ? tokens.get(at).startsLine() : startsDirective(tokens.get(at)))) {
        at++;
      }
      if (!isDirective && isActive(choices)) {
        if (!text(macros.expand(tokens.subList(from, at)), output)) {
          return;
        }
      } else if (isDirective && at > from + 1) {
        List<Token> line = new ArrayList<>(tokens.subList(from + 1, at));
        line.add(tokens.get(at - 1).becoming(Sort.END, "the end of the line"));
        Cursor rest = new Cursor(line);
        Token name = rest.next();
        if (!choice(name, rest, choices) && isActive(choices)) {
          directive(name, rest, output);
        }
      }
    }
    if (!choices.isEmpty()) {
      throw new SyntaxError(choices.element().location, "this #if has no #endif");
    }
  }

  /** Copies text, and tells whether to go on: {@code .once} ends a file that was read before. */
  private boolean text(List<Token> tokens, List<Token> output) {
    Iterator<Token> rest = tokens.iterator();
    while (rest.hasNext()) {
      Token token = rest.next();
      if (token.is(".once")) {
        if (!readOnce.add(FileSnapshot.identity(Path.of(token.location().file())))) {
          return false;
        }
      } else if (token.is(".include")) {
        Token name = rest.hasNext() ? rest.next() : token;
        if (name.sort() != Sort.STRING) {
          throw new SyntaxError(name.location(), "expected a quoted file name");
        }
        include(name.text(), token.location(), true, output);
      } else if (token.afterSpace() && endsInDirective(output)) {
        Token word = output.remove(output.size() - 1);
        output.add(output.remove(output.size() - 1).becoming(Sort.DIRECTIVE, "." + word.text()));
        output.add(token);
      } else {
        output.add(
            token.is("__INCL__")
                ? token.becoming(Sort.STRING, includeChain(token.location()))
                : token);
      }
    }
    return true;
  }

  /** Whether a macro has put a directive's name after a dot. */
  private static boolean endsInDirective(List<Token> tokens) {
    int last = tokens.size() - 1;
    return last > 0
        && tokens.get(last - 1).is(".")
        && !tokens.get(last).afterSpace()
        && tokens.get(last).isWord()
        && Lexer.DIRECTIVES.contains("." + tokens.get(last).text());
  }

  private String includeChain(Location innermost) {
    StringBuilder chain = new StringBuilder(innermost.file() + ":" + innermost.line());
    for (Location location : includes) {
      chain.append(';').append(location.file()).append(':').append(location.line());
    }
    return chain.toString();
  }

  private boolean choice(Token name, Cursor rest, Deque<Choice> choices) {
    switch (name.text()) {
      case "if", "ifdef", "ifndef" -> choices.push(new Choice(name.location(), isActive(choices)));
      case "elif", "else", "endif" -> {
        if (choices.isEmpty()) {
          throw new SyntaxError(name.location(), "this #" + name.text() + " has no #if");
        }
      }
      default -> {
        return false;
      }
    }
    if (name.is("endif")) {
      choices.pop();
    } else {
      choices.element().enter(!choices.element().settled && holds(name, rest));
    }
    return true;
  }

  private boolean holds(Token name, Cursor rest) {
    return switch (name.text()) {
      case "else" -> true;
      case "ifdef" -> macros.isDefined(Macros.name(rest));
      case "ifndef" -> !macros.isDefined(Macros.name(rest));
      default -> IfExpression.holds(rest, macros);
    };
  }

  private void directive(Token name, Cursor rest, List<Token> output) {
    switch (name.text()) {
      case "define" -> macros.define(rest);
      case "undef" -> macros.undefine(Macros.name(rest));
      case "include" -> {
        List<Token> path = rest.remaining();
        path = rest.sees("<") ? path : macros.expand(path);
        if (path.size() == 1 && path.get(0).sort() == Sort.STRING) {
          include(path.get(0).text(), name.location(), true, output);
        } else if (path.size() > 2 && path.get(0).is("<") && path.get(path.size() - 1).is(">")) {
          include(
              Macros.spelling(path.subList(1, path.size() - 1)), name.location(), false, output);
        } else {
          throw rest.expected("a file name in quotes or angle brackets");
        }
      }
      case "pragma" -> {
        if (rest.sees("once")) {
          skipped.add(FileSnapshot.identity(Path.of(name.location().file())));
        }
      }
      case "error" ->
          throw new SyntaxError(name.location(), "#error " + Macros.spelling(rest.remaining()));
      case "warning" -> diagnostics.warning(name.location(), Macros.spelling(rest.remaining()));
      default -> {
        // Line markers, which another preprocessor leaves, say nothing about the program.
        if (!name.is("line") && name.sort() != Sort.NUMERAL) {
          throw new SyntaxError(
              name.location(), "unknown directive #" + name.text() + "; a comment starts with //");
        }
      }
    }
  }

  private void include(String name, Location location, boolean besideIncluder, List<Token> output) {
    // Files that each include the next twice take exponential time, and an editor must get out.
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    if (includes.size() == DEEPEST_INCLUDE) {
      throw new SyntaxError(location, "includes are nested more than " + DEEPEST_INCLUDE + " deep");
    }
    List<File> candidates = new ArrayList<>();
    if (besideIncluder && !new File(name).isAbsolute()) {
      candidates.add(new File(new File(location.file()).getParentFile(), name));
    }
    for (Path directory : new File(name).isAbsolute() ? List.<Path>of() : includeDirectories) {
      candidates.add(new File(directory.toFile(), name));
    }
    candidates.add(new File(name));
    for (File candidate : candidates) {
      if (files.has(candidate)) {
        if (!skipped.contains(FileSnapshot.identity(candidate.toPath()))) {
          List<Token> tokens = written.get(candidate.getPath());
          if (tokens == null) {
            byte[] utf8 = files.read(candidate.toPath());
            diagnostics.addSource(candidate.getPath(), utf8);
            tokens = Lexer.read(candidate.getPath(), utf8);
            written.put(candidate.getPath(), tokens);
          }
          includes.push(location);
          file(tokens, output);
          includes.pop();
        }
        return;
      }
    }
    diagnostics.error(location, "cannot find " + name + " to include; add its directory with -I");
  }

  private static boolean isActive(Deque<Choice> choices) {
    return choices.isEmpty() || choices.element().active;
  }

  private static boolean startsDirective(Token token) {
    return token.startsLine() && token.is("#");
  }
}
