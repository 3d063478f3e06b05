package org.philog.cli.console;

/** Colours text on a terminal, unless {@code NO_COLOR} is set. */
public final class Colours {
  private final boolean enabled;

  public Colours(Console console) {
    String refusal = System.getenv("NO_COLOR");
    enabled =
        console.isTerminal()
            && (refusal == null || refusal.isEmpty())
            && !"dumb".equals(System.getenv("TERM"));
  }

  public String red(String text) {
    return styled("31", text);
  }

  public String faint(String text) {
    return styled("2", text);
  }

  private String styled(String code, String text) {
    return enabled && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
