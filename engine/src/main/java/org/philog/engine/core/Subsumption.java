package org.philog.engine.core;

import java.util.List;

/**
 * Removes a row that matches {@code dominated} where another matches {@code dominating} and the
 * body holds.
 */
public record Subsumption(
    Literal.Atom dominated, Literal.Atom dominating, List<Literal> body, Location location) {}
