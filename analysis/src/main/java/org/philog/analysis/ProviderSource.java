package org.philog.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.demand.Role;
import org.philog.engine.demand.SlicedSource;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.extractor.FunctionRoles;

/** Presents a provider to the engine, which knows relations by their full names. */
final class ProviderSource implements SlicedSource {
  /** What a provider's names mean, and how it is run. */
  interface Host {
    String fullName(String name);

    /** Whether the names are the library's, and so mean the same under any rules. */
    boolean isLibrary();

    /** {@code owners} names the functions to visit; null is all. */
    void run(
        Provider provider,
        String relation,
        List<String> needs,
        @Nullable Set<Long> owners,
        RowSink sink);
  }

  private final Provider provider;
  private final Host host;

  /** Each stage of each question asks for these. Null for a user's provider. */
  private final @Nullable List<String> libraryNames;

  ProviderSource(Provider provider, Host host) {
    this.provider = provider;
    this.host = host;
    libraryNames = host.isLibrary() ? List.copyOf(fullNames(provider.gives())) : null;
  }

  @Override
  public List<String> gives() {
    return libraryNames != null ? libraryNames : fullNames(provider.gives());
  }

  @Override
  public List<String> needs(String relation) {
    return fullNames(provider.needs(Names.shortName(relation)));
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    host.run(provider, relation, needs(relation), null, sink);
  }

  @Override
  public List<Role> roles(Declaration relation) {
    return fullNames(provider.perFunction()).contains(relation.name())
        ? FunctionRoles.of(relation)
        : List.of();
  }

  @Override
  public void fillSlice(String relation, Set<Long> owners, Database database, RowSink sink) {
    host.run(provider, relation, needs(relation), owners, sink);
  }

  private List<String> fullNames(List<String> names) {
    List<String> full = new ArrayList<>();
    for (String name : names) {
      full.add(host.fullName(name));
    }
    return full;
  }
}
