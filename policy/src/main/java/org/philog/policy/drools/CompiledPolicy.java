package org.philog.policy.drools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Loads the classes of one compiled policy: from the class path, or else from the given files. */
final class CompiledPolicy extends ClassLoader {
  private final String index;
  private final Map<String, byte[]> files;

  CompiledPolicy(String index, Map<String, byte[]> files) {
    super(CompiledPolicy.class.getClassLoader());
    this.index = index;
    this.files = files;
  }

  /** The classes that build the policy's rules. */
  List<Class<?>> models() throws IOException, ClassNotFoundException {
    List<Class<?>> models = new ArrayList<>();
    try (InputStream names = Objects.requireNonNull(getResourceAsStream(index))) {
      for (String name : new String(names.readAllBytes(), UTF_8).split("\n")) {
        models.add(loadClass(name));
      }
    }
    return models;
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    byte[] bytes = files.get(name);
    return bytes == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(bytes);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = files.get(name.replace('.', '/') + ".class");
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }
}
