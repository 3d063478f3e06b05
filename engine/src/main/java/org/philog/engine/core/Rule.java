package org.philog.engine.core;

import java.util.List;

/** Derives {@code head} for each match of {@code body}. A fact has an empty body. */
public record Rule(Literal.Atom head, List<Literal> body, Location location) {}
