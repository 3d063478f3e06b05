package org.philog.engine.plan;

import java.util.Map;
import org.philog.engine.table.Table;
import org.philog.engine.value.SymbolTable;

/**
 * What a planner knows of a database.
 *
 * @param checkLimits throws if the run has been stopped
 */
public record Catalog(Map<String, Table> tables, SymbolTable symbols, Runnable checkLimits) {}
