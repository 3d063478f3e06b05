package org.philog.cli.options;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;

/** The options of every command that evaluates rules. */
public final class EngineOptions {
  private enum Engine {
    EMBEDDED,
    SOUFFLE
  }

  private final Option engine;
  private final Option timeout;
  private final Option memory;

  /** Declares the options on {@code command}. */
  EngineOptions(Command command) {
    engine = command.option("NAME", "embedded (the default) or souffle.", "--engine").incidental();
    timeout = command.option("SECONDS", "Stop work on a module after this long.", "--timeout");
    timeout.incidental();
    memory = command.option("SIZE", "Stop past this much memory, such as 300m or 2g.", "--memory");
    memory.incidental();
  }

  public boolean usesSouffle() {
    return engine.choice(Engine.values(), Engine.EMBEDDED) == Engine.SOUFFLE;
  }

  /** Null for no limit. */
  public @Nullable Duration timeout() {
    return seconds(timeout);
  }

  /** The time that an option gives in seconds, or null if it is not set. */
  public static @Nullable Duration seconds(Option timeout) {
    if (!timeout.isSet()) {
      return null;
    }
    double seconds = positive(timeout, timeout.text(), "a number of seconds above 0");
    return Duration.ofNanos(Math.max(1, (long) (Math.min(seconds, 1e9) * 1e9)));
  }

  /** 0 for no limit. */
  public long memoryBytes() {
    if (!memory.isSet()) {
      return 0;
    }
    String size = memory.text().toLowerCase(Locale.ROOT);
    size = size.endsWith("b") ? size.substring(0, size.length() - 1) : size;
    int power = size.isEmpty() ? 0 : "kmgt".indexOf(size.charAt(size.length() - 1)) + 1;
    String number = power == 0 ? size : size.substring(0, size.length() - 1);
    double bytes = positive(memory, number, "a size such as 300m or 2g") * (1L << (10 * power));
    return Math.max(1, (long) bytes);
  }

  private static double positive(Option option, String number, String expected) {
    try {
      double value = new BigDecimal(number).doubleValue();
      if (value > 0) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw option.invalid(expected);
    }
    throw option.invalid(expected);
  }
}
