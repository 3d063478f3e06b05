package org.philog.policy.drools;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.tool.UserCache;
import org.philog.policy.Choice;
import org.philog.policy.Parameter;
import org.philog.policy.Round;
import org.philog.policy.Row;
import org.philog.policy.Verdict;
import org.philog.transforms.choice.Policy;
import org.philog.transforms.choice.PolicyException;

/**
 * A policy written in Drools' rule language. Drools is loaded only once a pass announces a choice,
 * and then on another thread. A policy is code: it runs with the user's rights.
 */
public final class DroolsPolicy implements Policy {
  /** A round may take this long, and a millisecond more for each fact. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final PolicySource source;
  private final Map<String, String> parameters;
  private final Path cache;
  private final Duration patience;
  private @Nullable FutureTask<RuleBase> loading;

  /** Kept so that a batch does not wait again for a policy that is broken or never ends. */
  private @Nullable PolicyException fatal;

  public DroolsPolicy(PolicySource source, Map<String, String> parameters) {
    this(source, parameters, UserCache.folder("policies"), PATIENCE);
  }

  DroolsPolicy(PolicySource source, Map<String, String> parameters, Path cache, Duration patience) {
    this.source = source;
    this.parameters = new TreeMap<>(parameters);
    this.cache = cache;
    this.patience = patience;
  }

  /** A built-in policy by its name, or else the policy in a file, without parameters. */
  public static DroolsPolicy of(String nameOrFile) throws IOException {
    return new DroolsPolicy(PolicySource.find(nameOrFile), Map.of());
  }

  /**
   * Compiles a user's policy unless it is cached, and loads nothing.
   *
   * @throws PolicyException if it has an error
   */
  public synchronized void check() {
    if (!source.isBuiltIn()) {
      var unused = compile();
    }
  }

  @Override
  public void prepare() {
    var unused = load();
  }

  @Override
  public List<Verdict> choose(List<? extends Choice> candidates, List<Row> rows) {
    Round round = new Round(candidates);
    List<Object> facts = new ArrayList<>();
    for (Map.Entry<String, String> parameter : parameters.entrySet()) {
      facts.add(new Parameter(parameter.getKey(), parameter.getValue()));
    }
    facts.addAll(rows);
    facts.addAll(candidates);
    try {
      fire(load().get(), round, facts);
      return round.verdicts();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof PolicyException failure) {
        throw failure;
      }
      throw new PolicyException(source.error(0, 0, "the policy failed: " + e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new PolicyException(source.error(0, 0, "interrupted"));
    }
  }

  /** Rules fire on a thread of their own, since an action may hold an endless loop. */
  private void fire(RuleBase rules, Round round, List<Object> facts)
      throws ExecutionException, InterruptedException {
    FutureTask<Round> firing =
        inBackground(
            new Callable<>() {
              @Override
              public Round call() {
                rules.fire(round, facts);
                return round;
              }
            });
    long millis = patience.toMillis() + facts.size();
    try {
      firing.get(millis, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      String subject = round.rule().isEmpty() ? "a condition" : "rule \"" + round.rule() + "\"";
      String cause = subject + " runs without end: stopped after " + millis / 1000 + " s";
      PolicyException endless = source.errorInRule(round.rule(), cause);
      synchronized (this) {
        fatal = endless;
      }
      throw endless;
    } finally {
      firing.cancel(true);
    }
  }

  private synchronized FutureTask<RuleBase> load() {
    if (fatal != null) {
      throw fatal;
    }
    if (loading == null) {
      // A user's policy is compiled at once, so that its errors show even if nothing is offered.
      CompiledPolicy users = source.isBuiltIn() ? null : compile();
      loading =
          inBackground(
              new Callable<>() {
                @Override
                public RuleBase call() throws IOException, ReflectiveOperationException {
                  return new RuleBase(
                      source, users == null ? PolicyStore.obtain(source, cache) : users);
                }
              });
    }
    return loading;
  }

  private CompiledPolicy compile() {
    try {
      return PolicyStore.obtain(source, cache);
    } catch (PolicyException e) {
      fatal = e;
      throw e;
    }
  }

  private static <T> FutureTask<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "policy");
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
