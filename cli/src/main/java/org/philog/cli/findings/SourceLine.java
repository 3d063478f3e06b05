package org.philog.cli.findings;

/** A line of C or C++, split into its code and its comments. */
record SourceLine(String code, String comments) {
  /** A line is read alone, so a comment that began above shows only by how it ends. */
  static SourceLine of(String line) {
    StringBuilder code = new StringBuilder();
    StringBuilder comments = new StringBuilder();
    for (int at = 0; at < line.length(); ) {
      int end = endOfToken(line, at);
      if (line.startsWith("*/", at) && !line.startsWith("*/*", at)) {
        comments.append(code);
        code.setLength(0);
        end = at + 2;
      } else {
        boolean isComment = line.startsWith("//", at) || line.startsWith("/*", at);
        (isComment ? comments : code).append(line, at, end);
      }
      at = end;
    }
    return new SourceLine(code.toString(), comments.toString());
  }

  /** Where a comment, a quoted literal or a single character ends. */
  private static int endOfToken(String line, int start) {
    if (line.startsWith("//", start)) {
      return line.length();
    } else if (line.startsWith("/*", start)) {
      int close = line.indexOf("*/", start + 2);
      return close < 0 ? line.length() : close + 2;
    }
    char quote = line.charAt(start);
    for (int at = start + 1; (quote == '"' || quote == '\'') && at < line.length(); at++) {
      if (line.charAt(at) == quote) {
        return at + 1;
      } else if (line.charAt(at) == '\\') {
        at++;
      }
    }
    return start + 1;
  }
}
