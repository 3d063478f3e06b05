package org.philog.cli;

/** Colours text on a terminal, unless {@code NO_COLOR} is set. */
final class Paint {
  private final boolean enabled;

  Paint(Console console) {
    String refusal = System.getenv("NO_COLOR");
    enabled =
        console.isTerminal()
            && (refusal == null || refusal.isEmpty())
            && !"dumb".equals(System.getenv("TERM"));
  }

  String red(String text) {
    return styled("31", text);
  }

  String faint(String text) {
    return styled("2", text);
  }

  private String styled(String code, String text) {
    return enabled && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
