package org.philog.engine.compile;

import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Loads generated classes. Rules of the same shape get the same class, and so share the JIT's work.
 */
final class KernelClasses {
  private static final int KEPT = 4096;
  private static final Map<ByteBuffer, Class<? extends Kernel>> RECENT =
      new LinkedHashMap<>(64, 0.75f, true);

  private KernelClasses() {}

  static synchronized Class<? extends Kernel> load(byte[] classFile) {
    ByteBuffer key = ByteBuffer.wrap(classFile);
    Class<? extends Kernel> loaded = RECENT.get(key);
    if (loaded == null) {
      try {
        loaded =
            MethodHandles.lookup()
                .defineHiddenClass(classFile, true)
                .lookupClass()
                .asSubclass(Kernel.class);
      } catch (IllegalAccessException impossible) {
        throw new LinkageError("a generated class is in another package", impossible);
      }
      if (RECENT.size() == KEPT) {
        RECENT.remove(RECENT.keySet().iterator().next());
      }
      RECENT.put(key, loaded);
    }
    return loaded;
  }
}
