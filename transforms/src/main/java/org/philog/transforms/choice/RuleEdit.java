package org.philog.transforms.choice;

import org.philog.policy.Choice;

/** An edit that a rule file asked for, as a row of the decisions. No policy is asked about it. */
public final class RuleEdit extends Choice {
  private final String edit;
  private final String subject;
  private final String detail;

  /** Takes the relation's name, its first column and its others. */
  public RuleEdit(String edit, String subject, String detail) {
    this.edit = edit;
    this.subject = subject;
    this.detail = detail;
  }

  @Override
  public String title() {
    return (edit + " " + subject + " " + detail).strip();
  }
}
