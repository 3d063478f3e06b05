package org.philog.engine.demand;

import java.util.List;

/** A relation that demand adds to a program. It has these columns of one that was declared. */
public record Temporary(String original, List<Integer> columns) {}
