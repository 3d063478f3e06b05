package org.philog.transforms;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.philog.policy.Choice;

/**
 * One row of {@link Passes}.
 *
 * @param name as written after {@code -p}
 * @param needs the passes that should come before this one, where they are run at all
 * @param choice the kind of choice that the pass puts to a policy, if any
 * @param factory makes a fresh instance, for one module
 */
public record PassDefinition(
    String name,
    List<Need> needs,
    @Nullable Class<? extends Choice> choice,
    Supplier<? extends Pass> factory) {

  /** Another pass, and what goes wrong if it comes only later. */
  public record Need(String pass, String reason) {}

  /**
   * A pass that needs and asks nothing. Its class is named from this package down, and has a public
   * constructor without parameters. So only the passes that run are loaded.
   */
  static PassDefinition of(String name, String className) {
    return new PassDefinition(name, List.of(), null, new Instances(className, null));
  }

  /** A built-in pass that is written as rules, in the library's {@code passes/NAME.dl}. */
  static PassDefinition ofRules(String name) {
    return new PassDefinition(name, List.of(), null, new Instances("edits.RulePass", name));
  }

  /** This row, with one more need. */
  public PassDefinition after(String pass, String reason) {
    List<Need> more = new ArrayList<>(needs);
    more.add(new Need(pass, reason));
    return new PassDefinition(name, List.copyOf(more), choice, factory);
  }

  /** This row, for a pass that puts choices of this kind to a policy. */
  public PassDefinition offering(Class<? extends Choice> kind) {
    return new PassDefinition(name, needs, kind, factory);
  }

  boolean isBuiltInRules() {
    return factory instanceof Instances instances && instances.argument != null;
  }

  public Pass create() {
    return factory.get();
  }

  /** No method reference, since every command line builds the table. */
  private record Instances(String className, @Nullable String argument) implements Supplier<Pass> {
    @Override
    public Pass get() {
      try {
        Class<? extends Pass> type =
            Class.forName(Pass.class.getPackageName() + "." + className).asSubclass(Pass.class);
        return argument == null
            ? type.getConstructor().newInstance()
            : type.getConstructor(String.class).newInstance(argument);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot make " + className, e);
      }
    }
  }
}
