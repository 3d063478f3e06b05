package org.philog.engine.eval;

import java.util.List;

/** Relations that depend on each other, and so are derived together. */
record Stratum(List<Definition> definitions) {}
