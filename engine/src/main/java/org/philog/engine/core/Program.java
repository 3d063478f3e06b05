package org.philog.engine.core;

import java.util.List;

/** A program that is well typed, whose variables are all grounded, and that can be stratified. */
public record Program(List<Relation> relations, List<Rule> rules, List<Subsumption> subsumptions) {}
