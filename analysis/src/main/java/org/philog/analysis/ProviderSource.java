package org.philog.analysis;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.schema.Names;

/** Presents a provider to the engine, which knows relations by their full names. */
final class ProviderSource implements RowSource {
  /** What a provider's names mean, and how it is run. */
  interface Host {
    String fullName(String name);

    void run(Provider provider, String relation, List<String> needs, RowSink sink);
  }

  private final Provider provider;
  private final Host host;

  ProviderSource(Provider provider, Host host) {
    this.provider = provider;
    this.host = host;
  }

  @Override
  public List<String> gives() {
    return fullNames(provider.gives());
  }

  @Override
  public List<String> needs(String relation) {
    return fullNames(provider.needs(Names.shortName(relation)));
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    host.run(provider, relation, needs(relation), sink);
  }

  private List<String> fullNames(List<String> names) {
    List<String> full = new ArrayList<>();
    for (String name : names) {
      full.add(host.fullName(name));
    }
    return full;
  }
}
