package org.philog.policy.drools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.drools.model.Model;
import org.drools.modelcompiler.KieBaseBuilder;
import org.kie.api.KieBase;
import org.kie.api.event.rule.AfterMatchFiredEvent;
import org.kie.api.event.rule.BeforeMatchFiredEvent;
import org.kie.api.event.rule.DefaultAgendaEventListener;
import org.kie.api.runtime.KieSession;
import org.philog.policy.Round;
import org.philog.transforms.choice.PolicyException;

/** A policy loaded into Drools. Each round has a session of its own. */
final class RuleBase {
  private static final int FIRINGS = 1_000_000;
  private static final int FIRINGS_PER_FACT = 100;

  private final PolicySource source;
  private final KieBase rules;

  RuleBase(PolicySource source, CompiledPolicy compiled)
      throws IOException, ReflectiveOperationException {
    this.source = source;
    // Drools looks for the types that a policy declares through this thread's loader.
    Thread.currentThread().setContextClassLoader(compiled);
    List<Model> models = new ArrayList<>();
    for (Class<?> model : compiled.models()) {
      models.add(model.asSubclass(Model.class).getConstructor().newInstance());
    }
    this.rules = KieBaseBuilder.createKieBaseFromModel(models);
    rules.newKieSession().dispose(); // Loads the runtime now, while the pass is busy.
  }

  /** Fires rules until none is left, or the thread is interrupted. */
  void fire(Round round, List<Object> facts) {
    KieSession session = rules.newKieSession();
    Watcher watcher = new Watcher(round, session);
    int limit = (int) Math.min(1 << 30, FIRINGS + (long) FIRINGS_PER_FACT * facts.size());
    try {
      session.addEventListener(watcher);
      for (Object fact : facts) {
        session.insert(fact);
      }
      if (session.fireAllRules(limit) >= limit) {
        String rule = watcher.busiest();
        throw source.errorInRule(
            rule, "rule \"" + rule + "\" fires without end: stopped after " + limit + " firings");
      }
    } catch (PolicyException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw failure(e, watcher.acting ? round.rule() : "");
    } finally {
      session.dispose();
    }
  }

  private PolicyException failure(Throwable failure, String acting) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    // For a condition that throws, Drools names the rule only in its message.
    String message = String.valueOf(failure.getMessage());
    int name = message.indexOf("[Rule \"") + "[Rule \"".length();
    int end = message.indexOf('"', name);
    String rule = message.contains("[Rule \"") && end > 0 ? message.substring(name, end) : acting;
    String subject = rule.isEmpty() ? "a condition" : "rule \"" + rule + "\"";
    return source.errorInRule(rule, subject + " failed: " + root);
  }

  private static final class Watcher extends DefaultAgendaEventListener {
    private final Round round;
    private final KieSession session;
    private final Map<String, Integer> firings = new HashMap<>();
    private boolean acting;

    Watcher(Round round, KieSession session) {
      this.round = round;
      this.session = session;
    }

    @Override
    public void beforeMatchFired(BeforeMatchFiredEvent event) {
      String rule = event.getMatch().getRule().getName();
      round.firing(rule);
      firings.put(rule, firings.getOrDefault(rule, 0) + 1);
      acting = true;
    }

    @Override
    public void afterMatchFired(AfterMatchFiredEvent event) {
      acting = false;
      if (Thread.currentThread().isInterrupted()) {
        session.halt();
      }
    }

    String busiest() {
      return Collections.max(firings.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
  }
}
