package org.philog.ir;

import java.util.List;

/** The callee {@code asm sideeffect "code", "constraints"}. */
public final class InlineAssembly extends Value {
  private final List<String> keywords;
  private final String code;
  private final String constraints;

  /** The code and the constraints are string literals, with their quotes. */
  public InlineAssembly(Type type, List<String> keywords, String code, String constraints) {
    super(type);
    this.keywords = List.copyOf(keywords);
    this.code = code;
    this.constraints = constraints;
  }

  public boolean hasSideEffects() {
    return keywords.contains("sideeffect");
  }

  public String code() {
    return Names.decode(code);
  }

  public String constraints() {
    return Names.decode(constraints);
  }

  @Override
  public void appendReference(StringBuilder text) {
    text.append("asm ");
    for (String keyword : keywords) {
      text.append(keyword).append(' ');
    }
    text.append(code).append(", ").append(constraints);
  }
}
