package org.philog.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The immutable attributes of a function, call, parameter or result. Queries see into groups. */
public final class AttributeSet {
  public static final AttributeSet EMPTY = new AttributeSet(List.of(), List.of());

  private final List<Attribute> direct;
  private final List<AttributeGroup> groups;

  public AttributeSet(List<Attribute> direct, List<AttributeGroup> groups) {
    this.direct = List.copyOf(direct);
    this.groups = List.copyOf(groups);
  }

  /** Whether nothing is written. */
  public boolean isEmpty() {
    return direct.isEmpty() && groups.isEmpty();
  }

  public boolean has(String name) {
    return get(name) != null;
  }

  public @Nullable Attribute get(String name) {
    Attribute found = find(direct, name);
    for (int i = 0; found == null && i < groups.size(); i++) {
      found = find(groups.get(i).attributes(), name);
    }
    return found;
  }

  private static @Nullable Attribute find(List<Attribute> attributes, String name) {
    for (int i = 0; i < attributes.size(); i++) {
      if (attributes.get(i).name().equals(name)) {
        return attributes.get(i);
      }
    }
    return null;
  }

  /** The argument of an attribute, or null if the attribute is absent. */
  public @Nullable String argument(String name) {
    Attribute attribute = get(name);
    return attribute == null ? null : attribute.argument();
  }

  /** Every attribute, those of groups included. */
  public List<Attribute> all() {
    List<Attribute> all = new ArrayList<>(direct);
    for (AttributeGroup group : groups) {
      all.addAll(group.attributes());
    }
    return all;
  }

  /** The attributes written outside groups. */
  public List<Attribute> direct() {
    return direct;
  }

  public List<AttributeGroup> groups() {
    return groups;
  }

  public AttributeSet with(Attribute attribute) {
    AttributeSet others = without(attribute.name());
    List<Attribute> more = new ArrayList<>(others.direct);
    more.add(attribute);
    return new AttributeSet(more, others.groups);
  }

  /** The attributes that have none of these names; this very set if it has none of them. */
  public AttributeSet without(String... names) {
    List<String> unwanted = List.of(names);
    List<Attribute> all = all();
    List<Attribute> kept = new ArrayList<>();
    for (Attribute attribute : all) {
      if (!unwanted.contains(attribute.name())) {
        kept.add(attribute);
      }
    }
    return kept.size() == all.size() ? this : new AttributeSet(kept, List.of());
  }

  /** Appends each attribute and group after a space. */
  public void appendTo(StringBuilder text) {
    for (int i = 0; i < direct.size(); i++) {
      text.append(' ').append(direct.get(i).text());
    }
    for (int i = 0; i < groups.size(); i++) {
      text.append(" #").append(groups.get(i).number());
    }
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    appendTo(text);
    return text.toString().trim();
  }
}
