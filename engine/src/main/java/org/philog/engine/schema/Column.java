package org.philog.engine.schema;

/** A column of a relation, or a field of a record or branch. */
public record Column(String name, Type type) {}
