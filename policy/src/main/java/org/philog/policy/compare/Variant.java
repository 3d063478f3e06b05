package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.philog.policy.drools.DroolsPolicy;
import org.philog.policy.drools.PolicySource;
import org.philog.transforms.choice.Policy;

/**
 * A policy with one setting of the swept parameters.
 *
 * @param setting such as {@code growth=2 share=5}; empty if nothing is swept
 */
public record Variant(String name, String setting, Policy policy) {
  /** Accepts nothing. Every other variant is measured against it. */
  public static final Variant BASELINE = new Variant("none", "", Policy.NOTHING);

  /** The most variants in one comparison. */
  public static final int MOST = 1000;

  /** Each policy under every combination of the swept values, over the fixed parameters. */
  public static List<Variant> all(
      List<PolicySource> policies, Map<String, String> fixed, Map<String, List<String>> sweeps) {
    List<Map<String, String>> settings = List.of(Map.of());
    for (Map.Entry<String, List<String>> sweep : sweeps.entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> setting : settings) {
        for (String value : sweep.getValue()) {
          Map<String, String> extended = new LinkedHashMap<>(setting);
          extended.put(sweep.getKey(), value);
          longer.add(extended);
        }
      }
      settings = longer;
    }
    List<Variant> variants = new ArrayList<>();
    for (PolicySource source : policies) {
      for (Map<String, String> setting : settings) {
        Map<String, String> parameters = new HashMap<>(fixed);
        parameters.putAll(setting);
        StringJoiner text = new StringJoiner(" ");
        setting.forEach((name, value) -> text.add(name + "=" + value));
        variants.add(
            new Variant(source.name(), text.toString(), new DroolsPolicy(source, parameters)));
      }
    }
    return variants;
  }

  public String label() {
    return setting.isEmpty() ? name : name + " " + setting;
  }
}
