package org.philog.policy.drools;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.ConditionalElementDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.drl.ast.descr.TypeDeclarationDescr;
import org.philog.policy.Choice;

/**
 * Lets an action read {@code $candidate.size} as a condition does, by writing the getter's call.
 */
final class FieldReads {
  /** A string, a comment, or {@code variable.field} that is neither called nor assigned. */
  private static final Pattern READ =
      Pattern.compile(
          "(?s)\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)'|/\\*.*?\\*/|//[^\n]*"
              + "|(?<![\\w$.])([\\w$]++)\\.(\\w++)(?!\\s*(?:\\(|[-+*/]?=[^=]|\\+\\+|--))");

  private FieldReads() {}

  static void rewrite(PackageDescr policy) {
    for (RuleDescr rule : policy.getRules()) {
      Map<String, String> getters = new HashMap<>();
      collect(rule.getLhs(), policy, getters);
      if (rule.getConsequence() instanceof String action) {
        rule.setConsequence(
            READ.matcher(action)
                .replaceAll(
                    read ->
                        Matcher.quoteReplacement(
                            getters.getOrDefault(read.group(), read.group()))));
      }
    }
  }

  /** Maps {@code $candidate.size} to {@code $candidate.getSize()}, for each fact that is bound. */
  private static void collect(
      BaseDescr condition, PackageDescr policy, Map<String, String> getters) {
    if (condition instanceof ConditionalElementDescr group) {
      group.getDescrs().forEach(part -> collect(part, policy, getters));
    } else if (condition instanceof PatternDescr fact && fact.getIdentifier() != null) {
      String variable = fact.getIdentifier() + ".";
      gettersOf(fact.getObjectType(), policy)
          .forEach((field, getter) -> getters.put(variable + field, variable + getter + "()"));
    }
  }

  private static Map<String, String> gettersOf(String type, PackageDescr policy) {
    Map<String, String> getters = new HashMap<>();
    for (TypeDeclarationDescr declared : policy.getTypeDeclarations()) {
      if (declared.getTypeName().equals(type)) {
        declared
            .getFields()
            .forEach(
                (field, about) -> {
                  String verb = about.getPattern().getObjectType().equals("boolean") ? "is" : "get";
                  getters.put(
                      field, verb + Character.toUpperCase(field.charAt(0)) + field.substring(1));
                });
        return getters;
      }
    }
    String name = type.contains(".") ? type : Choice.class.getPackageName() + "." + type;
    try {
      for (Method method : Class.forName(name, false, Choice.class.getClassLoader()).getMethods()) {
        String field = method.getName().replaceFirst("^(get|is)(?=\\p{Lu})", "");
        if (method.getParameterCount() == 0 && !field.equals(method.getName())) {
          getters.put(
              Character.toLowerCase(field.charAt(0)) + field.substring(1), method.getName());
        }
      }
      return getters;
    } catch (ClassNotFoundException notOurs) {
      return Map.of();
    }
  }
}
