package org.philog.cli.report;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Session;
import org.philog.analysis.advice.Identifiers;
import org.philog.analysis.advice.StackSlots;
import org.philog.analysis.advice.Warnings;
import org.philog.cli.console.Console;
import org.philog.engine.CompiledProgram;
import org.philog.engine.source.Diagnostic;
import org.philog.ir.IrModule;

/**
 * Prints the warnings about one program, over one module or several. Of several modules most lack
 * any given identifier, so one is reported only if none has it.
 */
public final class Advice {
  private static final int MOST_SHOWN = 100;

  private final CompiledProgram program;
  private final boolean isSeveral;
  private final Console console;

  /** The relations whose rows the user is after, and those that the user's rules for them name. */
  private final Set<String> asked;

  /** The places of the warnings that hold whatever the module. */
  private final Set<String> general = new HashSet<>();

  /** The other warnings that every module so far has given, by their places. */
  private @Nullable Map<String, Diagnostic> common;

  public Advice(CompiledProgram program, boolean isSeveral, Console console) {
    this.program = program;
    this.isSeveral = isSeveral;
    this.console = console;
    asked = new HashSet<>(program.named());
    if (isSeveral) {
      List<Diagnostic> warnings = Warnings.of(program, null);
      general.addAll(byPlace(warnings).keySet());
      print(warnings, console);
    }
  }

  /** Notes relations, named in full, that an option asks for beside the program's outputs. */
  public Advice asking(List<String> relations) {
    asked.addAll(relations);
    return this;
  }

  /** Warns about a program that runs on this one module. */
  public static void give(CompiledProgram program, Session session, String input, Console console) {
    new Advice(program, false, console).consider(session, input, console);
  }

  /** Looks at a module before its rules run. {@code own} takes what is said of it alone. */
  public void consider(Session session, String input, Console own) {
    List<Diagnostic> warnings = warnings(program, session.module());
    if (isSeveral) {
      keepCommon(byPlace(warnings));
    } else {
      print(warnings, own);
    }
    warnOfSlots(asked, session, input, own);
  }

  private synchronized void keepCommon(Map<String, Diagnostic> found) {
    common = common == null ? found : common;
    common.keySet().retainAll(found.keySet());
    common.keySet().removeAll(general);
  }

  public synchronized void end() {
    if (common != null) {
      console.out().flush();
      print(new ArrayList<>(common.values()), console);
    }
  }

  /** A plain program runs on an empty module, in which no identifier is sought. */
  public static List<Diagnostic> warnings(CompiledProgram program, IrModule module) {
    boolean seeks = !program.constants().isEmpty() && !module.globals().isEmpty();
    return Warnings.of(program, seeks ? new Identifiers(module) : null);
  }

  /** Tells whether it warned. */
  public static boolean warnOfSlots(
      Set<String> asked, Session session, String input, Console console) {
    String relation = StackSlots.spoilt(asked, session.module());
    if (relation != null) {
      console.err().println(input + ": warning: " + StackSlots.advice(relation));
    }
    return relation != null;
  }

  public static void print(List<Diagnostic> warnings, Console console) {
    PrintStream err = console.err();
    for (Diagnostic warning : warnings.subList(0, Math.min(warnings.size(), MOST_SHOWN))) {
      err.println(warning);
    }
    if (warnings.size() > MOST_SHOWN) {
      err.println("and " + (warnings.size() - MOST_SHOWN) + " more warnings");
    }
  }

  private static Map<String, Diagnostic> byPlace(List<Diagnostic> warnings) {
    Map<String, Diagnostic> places = new LinkedHashMap<>();
    for (Diagnostic warning : warnings) {
      places.put(warning.start().toString(), warning);
    }
    return places;
  }
}
