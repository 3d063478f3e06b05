package org.philog.transforms;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one pass did to one module, and how long it took. */
public final class PassStatistics {
  private final String pass;
  final Map<String, Long> counts = new LinkedHashMap<>();
  final List<String> warnings = new ArrayList<>();
  int rounds;
  int changedFunctions;
  long nanos;
  long verifyNanos;

  PassStatistics(String pass) {
    this.pass = pass;
  }

  public String pass() {
    return pass;
  }

  public int rounds() {
    return rounds;
  }

  /** How many functions were changed or added, and are still there. */
  public int changedFunctions() {
    return changedFunctions;
  }

  /** The pass's own counts, such as "slots promoted", in the order first counted. */
  public Map<String, Long> counts() {
    return Collections.unmodifiableMap(counts);
  }

  /** Lines for standard error, such as the edits that were refused. */
  public List<String> warnings() {
    return Collections.unmodifiableList(warnings);
  }

  /** The whole time, with analysis and verification. */
  public long nanos() {
    return nanos;
  }

  public long verifyNanos() {
    return verifyNanos;
  }
}
