package org.philog.transforms.choice;

import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Table;
import org.philog.ir.IrModule;
import org.philog.ir.Value;
import org.philog.policy.Row;

/** The rows that a user's rules output for a module, as it is whenever they are asked for. */
final class UserRows {
  private final Analyzer rules;
  private final IrModule module;
  private final InputNames names;

  UserRows(Analyzer rules, IrModule module, InputNames names) {
    this.names = names;
    this.rules = rules;
    this.module = module;
  }

  List<Row> get() {
    Analysis analysis = rules.analyze(module);
    analysis.derive(rules.outputs());
    List<Row> rows = new ArrayList<>();
    for (String output : rules.outputs()) {
      Table table = analysis.relation(output);
      int arity = table.columns().size();
      for (org.philog.analysis.Row row : table) {
        List<Object> values = new ArrayList<>();
        for (int column = 0; column < arity; column++) {
          values.add(value(row, column, table));
        }
        rows.add(new Row(table.name(), values));
      }
    }
    return rows;
  }

  private Object value(org.philog.analysis.Row row, int index, Table table) {
    if (!table.isNumeric(index)) {
      Value named = table.isSymbol(index) ? row.valueOrNull(index) : null;
      return named != null && names.has(named) ? names.of(named) : row.text(index);
    }
    return table.isFloat(index) ? (Object) row.real(index) : (Object) row.number(index);
  }
}
