package org.philog.frontend.command;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The call of a compiler, found within a command line: past {@code cd dir &&}, settings of the
 * environment, {@code sh -c} and wrappers such as {@code ccache}.
 *
 * @param compiler the program, as the command names it
 * @param directory where it runs
 */
record Invocation(
    String compiler, List<String> arguments, Path directory, Map<String, String> environment) {
  private static final Set<String> OPERATORS = Set.of("&&", "||", ";", "|", "&");
  private static final Pattern SETTING = Pattern.compile("(?s)([A-Za-z_]\\w*)=(.*)");
  private static final Pattern REDIRECTION = Pattern.compile("(?s)[\\d&]?(?:>>?|<)(.*)");
  private static final Pattern SHELL = Pattern.compile("(.*/)?(ba|da|z)?sh");

  /** Programs that only pass a command on, and whose own name says nothing of the target. */
  private static final Pattern WRAPPER =
      Pattern.compile("(.*/)?(env|export|exec|time|nice|s?ccache|buildcache|distcc|icecc)");

  static List<String> split(String command) {
    List<String> words = ShellWords.splitScript(command);
    if (words == null) {
      throw new UnusableCommand("a quote in the command is not closed");
    }
    return words;
  }

  /** Of several commands, takes the one that most looks like a compilation of {@code source}. */
  static Invocation find(List<String> words, Path start, Path source) {
    Path directory = start;
    Map<String, String> exported = new HashMap<>();
    Invocation best = null;
    int bestScore = -1;
    for (List<String> command : commands(words)) {
      String program = command.get(0);
      if (program.equals("cd") || program.equals("pushd")) {
        directory = directory.resolve(command.get(command.size() - 1));
        continue;
      }
      Map<String, String> environment =
          program.equals("export") ? exported : new HashMap<>(exported);
      Invocation found = of(command, directory, environment);
      if (found != null && found.score(source) > bestScore) {
        best = found;
        bestScore = found.score(source);
      }
    }
    if (best == null) {
      throw new UnusableCommand("the command names no compiler");
    }
    return best;
  }

  /** The simple commands, without their redirections. */
  private static List<List<String>> commands(List<String> words) {
    List<List<String>> commands = new ArrayList<>();
    List<String> command = new ArrayList<>();
    commands.add(command);
    Deque<String> rest = new ArrayDeque<>(words);
    while (!rest.isEmpty()) {
      String word = rest.pop();
      Matcher redirection = REDIRECTION.matcher(word);
      if (OPERATORS.contains(word)) {
        command = new ArrayList<>();
        commands.add(command);
      } else if (command.isEmpty() && word.matches("(?s)[({].*")) {
        if (word.length() > 1) {
          rest.push(word.substring(1));
        }
      } else if (SHELL.matcher(word).matches() && "-c".equals(rest.peek()) && rest.size() > 1) {
        rest.pop();
        List<String> script = split(rest.pop());
        for (int at = script.size() - 1; at >= 0; at--) {
          rest.push(script.get(at));
        }
      } else if (!redirection.matches()) {
        command.add(word);
      } else if (redirection.group(1).isEmpty()) {
        rest.poll();
      }
    }
    commands.removeIf(List::isEmpty);
    return commands;
  }

  private static @Nullable Invocation of(
      List<String> command, Path start, Map<String, String> environment) {
    int compiler = compilerIn(command);
    Path directory = start;
    for (int at = 0; at < (compiler < 0 ? command.size() : compiler); at++) {
      Matcher setting = SETTING.matcher(command.get(at));
      if (setting.matches()) {
        environment.put(setting.group(1), setting.group(2));
      } else if (at > 0 && List.of("-C", "--chdir", "chdir").contains(command.get(at - 1))) {
        directory = directory.resolve(command.get(at));
      }
    }
    return compiler < 0
        ? null
        : new Invocation(
            command.get(compiler),
            command.subList(compiler + 1, command.size()),
            directory,
            environment);
  }

  /** The first program that is named like a compiler, or else the first that is no wrapper. */
  private static int compilerIn(List<String> command) {
    int other = -1;
    for (int at = 0; at < command.size(); at++) {
      String word = command.get(at);
      if (word.startsWith("-") || SETTING.matcher(word).matches()) {
        continue;
      }
      // In "-x c++" and "-I cc", the word is a flag's value.
      boolean isValue = at > 0 && command.get(at - 1).matches("-[A-Za-z]+") && other >= 0;
      if (Compiler.isKnown(word) && !isValue) {
        return at;
      }
      if (other < 0 && !WRAPPER.matcher(word).matches()) {
        other = at;
      }
    }
    return other;
  }

  private int score(Path source) {
    String name = String.valueOf(source.getFileName());
    boolean namesSource = arguments.stream().anyMatch(word -> word.endsWith(name));
    return (Compiler.isKnown(compiler) ? 2 : 0) + (namesSource ? 1 : 0);
  }
}
