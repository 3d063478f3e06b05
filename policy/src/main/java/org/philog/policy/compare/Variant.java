package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison: a policy with its parameters, or the compiler alone.
 *
 * @param name of the policy or the compiler
 * @param setting what sets it apart from others of its name, such as {@code growth=2 share=5}
 * @param flags null for a policy; for the compiler alone, those that follow the build's own
 */
public record Variant(
    String name, String setting, Map<String, String> parameters, @Nullable List<String> flags) {
  /** Accepts nothing. Every other variant of a module is measured against it. */
  public static final Variant BASELINE = of("none", Map.of());

  /** For passes of which none asks a policy. */
  public static final Variant PASSES = of("(passes)", Map.of());

  /** The most variants in one comparison. */
  public static final int MOST = 1000;

  public static Variant of(String policy, Map<String, String> parameters) {
    return new Variant(policy, "", new TreeMap<>(parameters), null);
  }

  public static Variant ofCompiler(String name, List<String> flags) {
    return new Variant(name, String.join(" ", flags), Map.of(), flags);
  }

  /** This variant with more parameters, which its setting shows. */
  Variant with(Map<String, String> values) {
    Map<String, String> all = new TreeMap<>(parameters);
    all.putAll(values);
    StringBuilder text = new StringBuilder(setting);
    values.forEach((key, value) -> text.append(' ').append(key).append('=').append(value));
    return new Variant(name, text.toString().strip(), all, flags);
  }

  /** Without the parameters that its policy does not read, which {@code cc} would refuse. */
  public Variant reading(@Nullable Set<String> names) {
    Map<String, String> read = new TreeMap<>(parameters);
    read.keySet().removeIf(key -> names != null && !names.contains(key));
    return new Variant(name, setting, read, flags);
  }

  /** Each variant under every combination of the swept values. */
  public static List<Variant> swept(List<Variant> variants, Map<String, List<String>> sweeps) {
    List<Variant> all = variants;
    for (Map.Entry<String, List<String>> sweep : sweeps.entrySet()) {
      List<Variant> longer = new ArrayList<>();
      for (Variant variant : all) {
        sweep.getValue().forEach(value -> longer.add(variant.with(Map.of(sweep.getKey(), value))));
      }
      all = longer;
    }
    return all;
  }

  public String label() {
    return setting.isEmpty() ? name : name + " " + setting;
  }
}
