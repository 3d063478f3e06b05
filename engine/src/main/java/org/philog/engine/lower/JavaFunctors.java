package org.philog.engine.lower;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Namespace;
import org.philog.engine.core.ExternalFunction;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Type;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.FunctorFailure;
import org.philog.engine.value.Values;

/** Finds a user's functors: public static methods of the same name, in the jars that they name. */
final class JavaFunctors {
  private final Namespace namespace;
  private final boolean hasJars;
  private final Map<String, List<Method>> methods = new HashMap<>();
  private final Map<String, ExternalFunction> found = new HashMap<>();

  JavaFunctors(List<Path> jars, Namespace namespace) {
    this.namespace = namespace;
    this.hasJars = !jars.isEmpty();
    Path current = Path.of("");
    try {
      URL[] urls = new URL[jars.size()];
      for (int at = 0; at < urls.length; at++) {
        urls[at] = jars.get(at).toUri().toURL();
      }
      // The loader lives as long as the program, whose rules call into it.
      ClassLoader loader = new URLClassLoader(urls, JavaFunctors.class.getClassLoader());
      for (Path jar : jars) {
        current = jar;
        index(jar, loader);
      }
    } catch (IOException e) {
      throw ProgramException.of(current.toString(), "read this jar", e);
    }
  }

  private void index(Path jar, ClassLoader loader) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      for (JarEntry entry : Collections.list(file.entries())) {
        String name = entry.getName();
        if (name.endsWith(".class") && !name.contains("-")) {
          index(
              name.substring(0, name.length() - ".class".length()).replace('/', '.'), jar, loader);
        }
      }
    }
  }

  private void index(String className, Path jar, ClassLoader loader) {
    try {
      Class<?> owner = Class.forName(className, false, loader);
      for (Method method :
          Modifier.isPublic(owner.getModifiers()) ? owner.getDeclaredMethods() : new Method[0]) {
        if (Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers())) {
          methods.computeIfAbsent(method.getName(), name -> new ArrayList<>()).add(method);
        }
      }
    } catch (ClassNotFoundException | LinkageError e) {
      namespace
          .diagnostics()
          .warning(new Location(jar.toString(), 1, 1), "cannot load " + className + ": " + e);
    }
  }

  /** The declared functor {@code name}. If no one method fits, a call of it fails. */
  ExternalFunction find(String name, Location use) {
    return found.computeIfAbsent(name, key -> bind(name, use));
  }

  private ExternalFunction bind(String name, Location use) {
    List<Type> signature = namespace.signature(requireNonNull(namespace.functors().get(name)));
    List<Class<?>> parameters = new ArrayList<>();
    signature.forEach(type -> parameters.add(JavaValues.classOf(type)));
    Class<?> result = parameters.remove(parameters.size() - 1);
    List<Method> fitting =
        methods.getOrDefault(name, List.of()).stream()
            .filter(
                method ->
                    method.getReturnType() == result
                        && List.of(method.getParameterTypes()).equals(parameters))
            .toList();
    if (fitting.size() == 1) {
      return (values, arguments) -> call(fitting.get(0), signature, values, arguments);
    }
    String wanted =
        "public static "
            + result.getSimpleName()
            + " "
            + name
            + "("
            + String.join(", ", parameters.stream().map(Class::getSimpleName).toList())
            + ")";
    String cause =
        hasJars
            ? "@"
                + name
                + " needs one method "
                + wanted
                + " in a public class, and the jars have "
                + fitting.size()
            : "@" + name + " needs a jar with the method " + wanted + "; name it with -l";
    // As in Soufflé, a functor that is never called need not exist.
    namespace.diagnostics().warning(use, cause);
    return (values, arguments) -> {
      throw new FunctorFailure(cause);
    };
  }

  private static long call(Method method, List<Type> signature, Values values, long[] arguments) {
    @Nullable Object[] given = new Object[method.getParameterCount()];
    for (int at = 0; at < given.length; at++) {
      given[at] = JavaValues.toJava(signature.get(at), arguments[at], values, 0);
    }
    try {
      return JavaValues.fromJava(
          signature.get(given.length), method.invoke(null, given), values, 0);
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      throw new FunctorFailure("@" + method.getName() + " threw " + e.getCause());
    } catch (IllegalAccessException | IllegalArgumentException e) {
      throw new FunctorFailure("@" + method.getName() + " failed: " + e.getMessage());
    }
  }
}
