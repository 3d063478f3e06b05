package org.philog.cli.command;

import java.io.IOException;
import java.util.List;
import org.philog.analysis.Table;
import org.philog.cli.batch.Input;
import org.philog.cli.report.Answer;
import org.philog.cli.report.Finding;
import org.philog.cli.report.SarifLog;
import org.philog.cli.report.Selection;

/** Where the rows of {@code query} go. */
interface QueryReport {
  /** Any thread gives it a module's rows. What it returns is run in the order of the inputs. */
  Runnable take(Input input, Table rows);

  void end() throws IOException;

  record AllRows(Answer answer, boolean isSeveral) implements QueryReport {
    @Override
    public Runnable take(Input input, Table rows) {
      // A copy lets the module go while its rows wait.
      List<List<String>> texts = isSeveral ? List.copyOf(answer.texts(rows)) : answer.texts(rows);
      return new Runnable() {
        @Override
        public void run() {
          answer.add(input.name(), texts);
        }
      };
    }

    @Override
    public void end() {
      answer.end();
    }
  }

  final class SomeRows implements QueryReport {
    private record Line(String module, List<String> cells) {}

    private final Answer answer;
    private final Selection selection;
    private final Selection.Best<Line> best;

    SomeRows(Answer answer, Selection selection) {
      this.answer = answer;
      this.selection = selection;
      best = selection.none();
    }

    @Override
    public Runnable take(Input input, Table rows) {
      List<List<String>> texts = answer.texts(rows);
      Selection.Best<Line> own =
          selection.of(input.name(), rows, at -> new Line(input.name(), texts.get(at)));
      return () -> {
        // An answer has a header once any module is done.
        answer.add(input.name(), List.of());
        best.addAll(own);
      };
    }

    @Override
    public void end() {
      best.rows().forEach(line -> answer.add(line.module, List.of(line.cells)));
      answer.end(best.total());
    }
  }

  final class Sarif implements QueryReport {
    private final SarifLog log;
    private final Selection selection;
    private final Selection.Best<Finding> best;
    private final int modules;
    private int answered;

    Sarif(SarifLog log, Selection selection, int modules) {
      this.log = log;
      this.selection = selection;
      this.modules = modules;
      best = selection.none();
    }

    @Override
    public Runnable take(Input input, Table rows) {
      Selection.Best<Finding> own =
          selection.of(input.name(), rows, log.results(input.path(), rows)::get);
      return () -> {
        answered++;
        best.addAll(own);
      };
    }

    @Override
    public void end() throws IOException {
      // The log counts the modules that were answered by its calls.
      for (int done = 0; done < answered; done++) {
        log.add(done == 0 ? best.rows() : List.of());
      }
      log.end(modules);
    }
  }
}
