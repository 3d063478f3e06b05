package org.philog.engine.check;

/** A statement, with the scope in which its names are looked up. */
public record Scoped<T>(T statement, Scope scope) {}
