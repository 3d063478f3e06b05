package org.philog.analysis;

import java.util.List;
import org.philog.ir.Function;
import org.philog.ir.IrModule;

/** What is known of one module, as providers and rewrites see it. */
public interface Facts {
  /** Makes the one instance of something that several users of a module's facts share. */
  interface Factory<T> {
    T make(Facts facts);
  }

  IrModule module();

  /** The functions whose bodies are analysed. */
  List<Function> functions();

  /**
   * The rows of a relation, derived first if need be. A provider may ask only for what it declared
   * that it needs.
   */
  Table relation(String name);

  /**
   * This analysis's one instance of {@code type}: the one given to {@link Analyzer.Builder#share},
   * or else what the factory makes on the first call. The factory's facts are the library's,
   * whatever names the user's rules shadow.
   */
  <T> T shared(Class<T> type, Factory<? extends T> factory);
}
