package org.philog.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.CompiledProgram;
import org.philog.engine.Library;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.io.Environment;
import org.philog.engine.io.SharedInputs;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.ProgramException;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.frontend.tool.Fingerprint;
import org.philog.rules.RuleFiles;

/**
 * Internal. One version of the user's rules, compiled against the library. Each file is read once,
 * when it is first needed. Several threads and sessions may share a rule set.
 */
public final class RuleSet {
  /** How many goals stay compiled. */
  static final int KEPT_GOALS = 64;

  private static final Library LIBRARY = newLibrary();

  private final List<Path> files;
  private final Map<String, String> texts;
  private final FileSnapshot snapshot;
  private final Preprocessing preprocessing;
  private final Environment environment;
  private final Map<String, String> recordedInputs;

  /** The goal that was asked longest ago comes first. */
  private final Map<String, CompiledProgram> goals = new LinkedHashMap<>(16, 0.75f, true);

  private @Nullable CompiledProgram withoutGoal;

  RuleSet(
      List<Path> files,
      Map<String, String> texts,
      FileSnapshot snapshot,
      Preprocessing preprocessing,
      Environment environment,
      Map<String, String> recordedInputs) {
    this.files = files;
    this.texts = texts;
    this.snapshot = snapshot;
    this.preprocessing = preprocessing;
    this.environment = environment;
    this.recordedInputs = recordedInputs;
  }

  /** A copy of the library, for work that should not wait for the one that rule sets share. */
  public static Library newLibrary() {
    return new Library(
        RuleFiles.paths(),
        new Library.Reader() {
          @Override
          public byte[] read(String path) throws IOException {
            return RuleFiles.read(path);
          }
        });
  }

  static Library library() {
    return LIBRARY;
  }

  /** These rules and one more file. */
  public RuleSet with(Path file) {
    Set<Path> more = new LinkedHashSet<>(files);
    more.add(file);
    return new RuleSet(
        List.copyOf(more), texts, snapshot, preprocessing, environment, recordedInputs);
  }

  /** These rules with other files in place of their own, as an editor has them. */
  public RuleSet withFiles(List<Path> others, FileSnapshot contents, Preprocessing settings) {
    return new RuleSet(others, texts, contents, settings, environment, recordedInputs);
  }

  /** These rules and more, which errors call {@code name}. */
  public RuleSet with(String name, String text) {
    Map<String, String> more = new LinkedHashMap<>(texts);
    more.put(name, text);
    return new RuleSet(files, more, snapshot, preprocessing, environment, recordedInputs);
  }

  /** These rules without the text of this name. */
  public RuleSet without(String name) {
    Map<String, String> fewer = new LinkedHashMap<>(texts);
    fewer.remove(name);
    return new RuleSet(files, fewer, snapshot, preprocessing, environment, recordedInputs);
  }

  /** These rules as their files are now saved; the same object if none has changed. */
  public RuleSet reread() {
    FileSnapshot now = snapshot.renewed();
    return now.equals(snapshot)
        ? this
        : new RuleSet(files, texts, now, preprocessing, environment, recordedInputs);
  }

  /** Compiles the rules, and throws their errors. So does every method below that needs them. */
  public void check() {
    program();
  }

  /** The user's own relations. */
  public List<Declaration> declarations() {
    return program().declarations();
  }

  /** The relations that are marked {@code .output}. */
  public List<Declaration> outputs() {
    return program().outputs();
  }

  /** The user's relation of this name or, if there is none, the library's. */
  public Declaration relation(String name) {
    return program().relation(name);
  }

  /** The relation of a goal's answers. */
  public Declaration answers(String goal) {
    return program(goal).goal();
  }

  /** The rule files, what they include, and what {@code .input} reads, as far as errors allow. */
  public List<Path> files() {
    if (files.isEmpty() && texts.isEmpty()) {
      return List.of();
    }
    Set<Path> all = new LinkedHashSet<>(files);
    try {
      all.addAll(inputs(program()).files());
    } catch (ProgramException broken) {
      // A question reports it.
    }
    all.addAll(snapshot.paths());
    return List.copyOf(all);
  }

  /** A hash that changes when the rules do, or what they read. */
  public String fingerprint() {
    Fingerprint fingerprint = new Fingerprint();
    for (byte[] text : program().sourceTexts()) {
      fingerprint.add(text);
    }
    SharedInputs inputs = inputs(program());
    for (Map.Entry<String, String> input : inputs.versions().entrySet()) {
      fingerprint.add(inputs.isInPlainFiles() ? input.getValue() : inputs.record(input.getKey()));
    }
    return fingerprint.finish();
  }

  SharedInputs inputs(CompiledProgram program) {
    return new SharedInputs(program.inputs(environment), recordedInputs);
  }

  public synchronized CompiledProgram program() {
    if (withoutGoal == null) {
      withoutGoal = compiler().compile();
    }
    return withoutGoal;
  }

  public synchronized CompiledProgram program(String goal) {
    CompiledProgram program = goals.get(goal);
    if (program == null) {
      program = compiler().goal(goal).compile();
      if (goals.size() == KEPT_GOALS) {
        goals.remove(goals.keySet().iterator().next());
      }
      goals.put(goal, program);
    }
    return program;
  }

  private ProgramCompiler compiler() {
    ProgramCompiler compiler = preprocessing.compiler(snapshot).library(LIBRARY);
    for (Path file : files) {
      compiler.file(file);
    }
    for (Map.Entry<String, String> text : texts.entrySet()) {
      compiler.text(text.getKey(), text.getValue());
    }
    return compiler;
  }
}
