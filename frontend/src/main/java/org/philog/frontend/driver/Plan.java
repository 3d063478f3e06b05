package org.philog.frontend.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What clang's driver says under {@code -###}.
 *
 * @param diagnostics its own warnings and errors
 * @param banner its version and installation, which only {@code -v} shows
 */
record Plan(List<Job> jobs, List<String> diagnostics, List<String> banner) {
  private static final Pattern DIAGNOSTIC = Pattern.compile("(warning|error|note|remark): ");

  /** These record the user's command line in the output. */
  private static final List<String> RECORDS = List.of("-dwarf-debug-flags", "-record-command-line");

  /** {@code added} are the words that were put into the user's command to get this text. */
  static Plan read(String text, List<String> added) {
    Plan plan = new Plan(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    int at = 0;
    while (at < text.length()) {
      List<String> words = new ArrayList<>();
      while (text.startsWith(" \"", at)) {
        at = readWord(text, at + 2, words);
      }
      int newline = text.indexOf('\n', at);
      int end = newline < 0 ? text.length() : newline;
      String line = text.substring(at, end);
      if (!words.isEmpty()) {
        plan.jobs.add(new Job(withoutRecordOf(added, words)));
      } else if (DIAGNOSTIC.matcher(line).find()) {
        plan.diagnostics.add(line);
      } else if (!line.equals(" (in-process)")) {
        plan.banner.add(line);
      }
      at = end + 1;
    }
    return plan;
  }

  /** Reads up to the closing quote, and gives the place after it. */
  private static int readWord(String text, int start, List<String> words) {
    StringBuilder word = new StringBuilder();
    int at = start;
    for (; at < text.length() && text.charAt(at) != '"'; at++) {
      word.append(text.charAt(text.charAt(at) == '\\' && at + 1 < text.length() ? ++at : at));
    }
    words.add(word.toString());
    return Math.min(at + 1, text.length());
  }

  private static List<String> withoutRecordOf(List<String> added, List<String> words) {
    for (int at = 1; at < words.size(); at++) {
      if (RECORDS.contains(words.get(at - 1))) {
        words.set(at, words.get(at).replace(" " + String.join(" ", added), ""));
      }
    }
    return words;
  }

  boolean isClang() {
    return banner.stream().anyMatch(line -> line.contains("clang version"))
        || jobs.stream().anyMatch(Job::isClang);
  }

  /** Older drivers report an error under {@code -###}, and still exit with 0. */
  boolean hasError() {
    return diagnostics.stream().anyMatch(line -> line.contains("error: "));
  }

  /**
   * The jobs that optimize. Under {@code -save-temps} or {@code -fembed-bitcode}, a source has
   * another job that makes code, which runs no passes.
   */
  List<Job> compilations() {
    List<Job> all = jobs.stream().filter(Job::makesCode).toList();
    List<Job> optimizing = all.stream().filter(job -> !job.has("-disable-llvm-passes")).toList();
    return optimizing.isEmpty() ? all : optimizing;
  }
}
