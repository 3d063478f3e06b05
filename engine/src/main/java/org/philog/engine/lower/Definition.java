package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.Diagnostics;

/** A relation with its lowered clauses: first as written, and then with views expanded. */
public final class Definition {
  private final Declaration declaration;
  private final Relation relation;
  private final List<Draft> drafts;
  private final boolean expandable;
  private final List<Draft> expanded = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Subsumption> subsumptions = new ArrayList<>();
  private final Map<String, Boolean> reads = new LinkedHashMap<>();
  private boolean storable = true;
  private boolean started;
  private boolean complete;
  private int helpers;

  Definition(Declaration declaration, Relation relation, List<Draft> drafts, boolean expandable) {
    this.declaration = declaration;
    this.relation = relation;
    this.drafts = drafts;
    this.expandable = expandable;
  }

  static Definition plain(Declaration declaration, List<Draft> drafts) {
    return new Definition(
        declaration,
        Relation.plain(declaration.name(), kinds(declaration), declaration.location()),
        drafts,
        false);
  }

  static List<Kind> kinds(Declaration declaration) {
    List<Kind> kinds = new ArrayList<>();
    for (Column column : declaration.columns()) {
      kinds.add(column.type().kind());
    }
    return kinds;
  }

  /** Expands the views in its clauses and checks what results, unless that has been done. */
  void complete(Lowerer lowerer) {
    if (started) {
      return;
    }
    started = true;
    List<Draft> clauses = new ArrayList<>();
    for (Draft draft : drafts) {
      clauses.addAll(ViewExpansion.expand(draft, lowerer, this));
    }
    accept(clauses, lowerer.diagnostics());
  }

  /** Takes its clauses, in which no view is left to expand. */
  void accept(List<Draft> clauses, Diagnostics diagnostics) {
    started = true;
    expanded.addAll(clauses);
    for (Draft draft : clauses) {
      storable &= expandable ? Grounding.holds(draft) : Grounding.check(draft, diagnostics);
      Terms.addRelations(draft.body(), false, reads);
      if (draft.dominating() == null) {
        rules.add(new Rule(draft.head(), draft.body(), draft.location()));
      } else {
        subsumptions.add(
            new Subsumption(draft.head(), draft.dominating(), draft.body(), draft.location()));
      }
    }
    complete = true;
  }

  public Declaration declaration() {
    return declaration;
  }

  Relation relation() {
    return relation;
  }

  List<Draft> drafts() {
    return drafts;
  }

  List<Draft> expanded() {
    return expanded;
  }

  List<Rule> rules() {
    return rules;
  }

  List<Subsumption> subsumptions() {
    return subsumptions;
  }

  /** The relations that its expanded clauses read. */
  Set<String> reads() {
    return reads.keySet();
  }

  /** Whether its rules may replace its uses. */
  boolean isExpandable() {
    return expandable;
  }

  boolean isComplete() {
    return complete;
  }

  /** Whether its rules give every column a value, without help from a use. */
  boolean isStorable() {
    return storable;
  }

  /** Whether it is merely inline, so that where expanding it is awkward it can be stored. */
  boolean prefersStorage() {
    return storable && !declaration.isView();
  }

  String nextHelperName() {
    return declaration.name() + Variables.MARK + ++helpers;
  }
}
