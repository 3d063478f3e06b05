package org.philog.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Options;
import org.philog.engine.eval.RowSource;
import org.philog.engine.io.Environment;
import org.philog.engine.io.ValueText;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/** Runs programs for tests, and gives rows as sorted lines with spaces between the values. */
final class Programs {
  private Programs() {}

  static CompiledProgram compile(String text) {
    return new ProgramCompiler().text("t.dl", text).compile();
  }

  static List<String> ask(String rules, String goal) {
    return ask(new ProgramCompiler().text("t.dl", rules), goal);
  }

  static List<String> ask(ProgramCompiler compiler, String goal) {
    CompiledProgram program = compiler.goal(goal).compile();
    return rows(program, program.goal(), database(), List.of(), Backend.EMBEDDED);
  }

  static Database database() {
    return new Database(new Values(), Options.defaults());
  }

  static List<String> rows(
      CompiledProgram program,
      Declaration relation,
      Database database,
      List<? extends RowSource> sources,
      Backend backend) {
    program.derive(database, sources, List.of(relation.name()), backend);
    List<String> lines = new ArrayList<>();
    database
        .rows(relation.name())
        .forEach(
            row -> {
              List<String> texts = new ArrayList<>();
              for (int at = 0; at < row.length; at++) {
                texts.add(
                    ValueText.render(
                        relation.columns().get(at).type(), row[at], database.values()));
              }
              lines.add(String.join(" ", texts));
            });
    Collections.sort(lines);
    return lines;
  }

  /** Carries out the directives, with files in {@code folder}, and gives what was printed. */
  static String run(String text, Path folder, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Environment environment =
        new Environment(folder, folder, new ByteArrayInputStream(input.getBytes(UTF_8)), out);
    compile(text).run(database(), List.of(), Backend.EMBEDDED, environment);
    return out.toString(UTF_8);
  }

  /** The message of the refusal that the action must end in. */
  static String refusal(Runnable action) {
    return assertThrows(ProgramException.class, action::run).getMessage();
  }
}
