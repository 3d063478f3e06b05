package org.philog.analysis.lsr;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.RowWriter;
import org.philog.analysis.lsr.model.Cost;
import org.philog.analysis.lsr.model.CurrentCost;
import org.philog.analysis.lsr.model.Obstacle;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.search.Formula;
import org.philog.analysis.lsr.search.Register;
import org.philog.analysis.lsr.search.Search;
import org.philog.ir.Block;

/** Writes the uses, formulae, solutions and costs of strength reduction as relations. */
public final class SearchProvider implements Provider {
  @Override
  public List<String> gives() {
    return List.of(
        "lsr_operand",
        "lsr_use",
        "lsr_formula",
        "lsr_register",
        "lsr_solution",
        "lsr_cost",
        "lsr_estimate",
        "lsr_narrowed",
        "lsr_declined");
  }

  @Override
  public List<String> needs(String relation) {
    return Reductions.NEEDS;
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    Collection<Reduction> reductions = Reductions.of(facts).all();
    // All searches come first, so that none sees what was proved for another relation's rows.
    for (Reduction reduction : reductions) {
      var unused = reduction.search();
    }
    for (Reduction reduction : reductions) {
      Block header = reduction.loop().header().block();
      Search search = reduction.search();
      Obstacle obstacle = reduction.obstacle();
      if (obstacle != null && relation.equals("lsr_declined")) {
        out.put(header).put(obstacle.text()).end();
      } else if (search != null) {
        new Writer(header, search, out).write(relation);
      }
    }
  }

  private record Writer(Block header, Search search, RowWriter out) {
    void write(String relation) {
      Problem problem = search.problem();
      switch (relation) {
        case "lsr_cost" -> {
          writeCost(-1, CurrentCost.of(problem));
          for (int rank = 0; rank < search.solutions().size(); rank++) {
            writeCost(rank, search.solutions().get(rank).cost());
          }
        }
        case "lsr_estimate" ->
            row(problem.weights().iterations()).put(problem.pressure().spare()).end();
        case "lsr_narrowed" -> {
          if (search.wasNarrowed()) {
            out.put(header).end();
          }
        }
        default -> {
          for (int use = 0; use < search.uses().size(); use++) {
            writeUse(relation, use);
          }
        }
      }
    }

    private RowWriter row(int number) {
      return out.put(header).put(number);
    }

    private void writeUse(String relation, int number) {
      Use use = search.uses().get(number);
      List<Formula> formulae = search.formulae(number);
      switch (relation) {
        case "lsr_use" ->
            row(number)
                .put(use.kind().name().toLowerCase(Locale.ROOT))
                .put(use.value().toString())
                .end();
        case "lsr_operand" -> {
          for (Use.Place place : use.places()) {
            row(number).put(place.user()).put(place.operand()).put(place.offset()).end();
          }
        }
        case "lsr_solution" -> {
          for (int rank = 0; rank < search.solutions().size(); rank++) {
            row(rank)
                .put(number)
                .put(formulae.indexOf(search.solutions().get(rank).formula(number)))
                .end();
          }
        }
        case "lsr_formula" -> {
          for (int i = 0; i < formulae.size(); i++) {
            Formula formula = formulae.get(i);
            row(number).put(i).put(formula.toString()).put(formula.scale()).put(formula.offset());
            out.putFloat(rounded(formula.cost().instructions)).end();
          }
        }
        case "lsr_register" -> {
          for (int i = 0; i < formulae.size(); i++) {
            for (Register base : formulae.get(i).bases()) {
              writeRegister(number, i, "base", base);
            }
            writeRegister(number, i, "scaled", formulae.get(i).scaled());
            writeRegister(number, i, "factor", formulae.get(i).factor());
          }
        }
        default -> {}
      }
    }

    private void writeRegister(int use, int formula, String role, @Nullable Register register) {
      if (register != null) {
        row(use).put(formula).put(role).put(register.value().toString()).end();
      }
    }

    private void writeCost(int rank, Cost cost) {
      Problem problem = search.problem();
      writeMeasure(rank, "registers", cost.registers);
      writeMeasure(rank, "recurrences", cost.recurrences);
      writeMeasure(rank, "multiplies", cost.multiplies);
      writeMeasure(rank, "adds", cost.adds);
      writeMeasure(rank, "scale", cost.scale);
      writeMeasure(rank, "immediates", cost.immediates);
      writeMeasure(rank, "setup", cost.setup);
      writeMeasure(rank, "instructions", cost.instructions);
      writeMeasure(rank, "spills", Cost.spills(cost.registers, problem.pressure().spare()));
      writeMeasure(rank, "total", problem.total(cost));
    }

    private void writeMeasure(int rank, String measure, double amount) {
      row(rank).put(measure).putFloat(rounded(amount)).end();
    }

    private static double rounded(double amount) {
      return Math.rint(amount * 100) / 100;
    }
  }
}
