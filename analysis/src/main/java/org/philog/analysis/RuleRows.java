package org.philog.analysis;

/**
 * Internal. The rows that one rule gives to a relation.
 *
 * @param rule where it stands, as {@code file:line:column}
 */
public record RuleRows(String rule, Table rows) {}
