package org.philog.policy.drools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.philog.transforms.Passes;
import org.philog.transforms.choice.PolicyException;

/**
 * The text of a policy.
 *
 * @param name a built-in policy's name, or the path of a file
 */
public record PolicySource(String name, String text, boolean isBuiltIn) {
  public static final List<String> BUILT_IN = List.of("default", "classic", "all", "size");

  /** The package under which each compiled policy has one of its own. */
  static final String COMPILED = "org.philog.policy.compiled";

  /** What generated code depends on, besides the text and the facts. */
  private static final List<String> LINKED =
      List.of(
          "/org/philog/policy/Choice.class",
          "/org/philog/policy/Parameter.class",
          "/org/philog/policy/Row.class",
          "/org/philog/policy/drools/PolicyCompiler.class",
          "/org/philog/policy/drools/FieldReads.class",
          "/META-INF/maven/org.drools/drools-canonical-model/pom.properties");

  /** Finds a built-in policy by its name, or else reads a file. */
  public static PolicySource find(String name) throws IOException {
    if (BUILT_IN.contains(name)) {
      return new PolicySource(name, new String(resource(name + ".drl"), UTF_8), true);
    }
    Path file = Path.of(name);
    if (!Files.isRegularFile(file)) {
      String known = String.join(", ", BUILT_IN);
      throw new PolicyException(name + ": error: no such file, and not one of " + known);
    }
    try {
      String text = Files.readString(file).replace("\r\n", "\n").replace('\r', '\n');
      return new PolicySource(name, text.startsWith("\uFEFF") ? text.substring(1) : text, false);
    } catch (CharacterCodingException e) {
      throw new PolicyException(name + ": error: not UTF-8 text");
    }
  }

  /** The Java package of the compiled policy, named after a hash of all that went into it. */
  String javaPackage() {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(text.getBytes(UTF_8));
      for (String linked : linked()) {
        digest.update(resource(linked));
      }
      return COMPILED + ".p" + HexFormat.of().formatHex(digest.digest(), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The resources whose change makes a cached policy stale. */
  private List<String> linked() {
    List<String> linked = new ArrayList<>(LINKED);
    for (Class<?> fact : Passes.choices()) {
      linked.add("/" + fact.getName().replace('.', '/') + ".class");
    }
    return linked;
  }

  /** An error message placed in the policy. A line or column below 1 is unknown. */
  String error(int line, int column, String cause) {
    String place = line < 1 ? "" : ":" + line + ":" + Math.max(1, column);
    return name + place + ": error: " + cause;
  }

  /** An error placed at the heading of a rule. */
  PolicyException errorInRule(String rule, String cause) {
    String[] lines = text.split("\n");
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i].strip();
      if (line.startsWith("rule") && isHeadingOf(rule, line.substring(4).strip())) {
        return new PolicyException(error(i + 1, 1, cause));
      }
    }
    return new PolicyException(error(0, 0, cause));
  }

  private static boolean isHeadingOf(String rule, String heading) {
    return heading.startsWith('"' + rule + '"')
        || heading.startsWith("'" + rule + "'")
        || (heading + " ").startsWith(rule + " ");
  }

  private static byte[] resource(String name) {
    try (InputStream in = PolicySource.class.getResourceAsStream(name)) {
      return Objects.requireNonNull(in, name).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
