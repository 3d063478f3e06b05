package org.philog.transforms.choice;

import java.util.List;

/** A row that a user's rules derive for a policy. Its values are strings, longs and doubles. */
public record RelationRow(String relation, List<Object> values) {}
