package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.value.Values;

/** Derives one relation of a program that is given as text. */
final class TextRun {
  private static final Options PROFILED = new Options(2, null, 0, true);

  final Database database;
  private final String program;

  TextRun(String program) {
    this(program, PROFILED);
  }

  TextRun(String program, Options options) {
    this.program = program;
    this.database = new Database(new Values(), options);
  }

  Rows derive(String relation, RowSource... sources) {
    List<RowSource> all = List.of(sources);
    database.derive(
        new ProgramCompiler().text("test.dl", program).compile().link(all, List.of(relation)),
        all,
        List.of(relation));
    return database.rows(relation);
  }

  /** Each row's numbers, with spaces between them. */
  List<String> rows(String relation, RowSource... sources) {
    List<String> rows = new ArrayList<>();
    derive(relation, sources)
        .forEach(
            row ->
                rows.add(
                    Arrays.stream(row).mapToObj(Long::toString).collect(Collectors.joining(" "))));
    return rows;
  }

  /** The profile, without the spaces that lay it out. */
  String plans(String relation) {
    derive(relation);
    return database.profile().lines().map(String::strip).collect(Collectors.joining("\n"));
  }
}
