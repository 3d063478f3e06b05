package org.philog.policy.drools;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds which parameters a policy reads, from its text. */
public final class ParameterNames {
  private static final Pattern STRING_OR_COMMENT =
      Pattern.compile("(?s)(\"(?:[^\"\\\\]|\\\\.)*+\")|/\\*.*?\\*/|//[^\n]*");

  /**
   * A use of the fact that neither makes nor imports one. The group is the name that it asks for.
   */
  private static final Pattern USE =
      Pattern.compile(
          "(?<!new )\\bParameter\\b(?!\\s*;|\\s*\\n)"
              + "(?:\\s*\\(\\s*name\\s*==\\s*[\"']([^\"']*)[\"']\\s*(?=[,)]|&&))?");

  private ParameterNames() {}

  /** Null if a rule may read any, as {@code Parameter($name : name)} does. */
  public static @Nullable Set<String> of(PolicySource policy) {
    Set<String> names = new HashSet<>();
    Matcher use = USE.matcher(STRING_OR_COMMENT.matcher(policy.text()).replaceAll("$1"));
    while (use.find()) {
      if (use.group(1) == null) {
        return null;
      }
      names.add(use.group(1));
    }
    return names;
  }
}
