package com.example;

import java.nio.file.Path;
import java.util.List;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.Row;
import org.philog.analysis.RowWriter;
import org.philog.ir.input.ModuleLoader;

/** Prints each function's hottest block. Java weighs the blocks, and rules pick among them. */
public final class HotBlocks {
  private static final String RULES =
      """
      @[provided] .decl weight(b: Block, w: float)
      .decl hottest(f: Function, b: Block)
      hottest(f, b) :- block(b, f), weight(b, w), w = max v : { block(c, f), weight(c, v) }.
      """;

  /** A block's size, ten times over for each loop around it. */
  private static final class Weights implements Provider {
    @Override
    public List<String> gives() {
      return List.of("weight");
    }

    @Override
    public List<String> needs(String relation) {
      return List.of("block_depth");
    }

    @Override
    public void provide(String relation, Facts facts, RowWriter out) {
      for (Row row : facts.relation("block_depth")) {
        double runs = Math.pow(10, (double) row.number(1));
        out.put(row.block(0)).putFloat(runs * row.block(0).size()).end();
      }
    }
  }

  private HotBlocks() {}

  public static void main(String[] arguments) {
    Analyzer analyzer = Analyzer.builder().rules("hot.dl", RULES).provider(new Weights()).build();
    Analysis analysis = analyzer.analyze(ModuleLoader.load(Path.of(arguments[0])));
    for (Row row : analysis.relation("hottest").sorted()) {
      System.out.println(row.function(0).name() + ": " + row.block(1).reference());
    }
  }
}
