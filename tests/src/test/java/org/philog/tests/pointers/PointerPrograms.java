package org.philog.tests.pointers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Writes C programs that send the addresses of functions and variables along random chains of
 * routes, and print where each one arrived.
 */
final class PointerPrograms {
  /** Functions from {@code void *} to {@code void *}, each of which gives its argument back. */
  private static final Path ROUTES = Path.of("src/test/sources/pointers/routes.c");

  private static final Pattern ROUTE = Pattern.compile("(?m)^ROUTE\\((\\w+)\\)");
  private static final int TARGETS = 4;

  private final String source;
  private final List<String> routes;

  PointerPrograms() throws IOException {
    source = Files.readString(ROUTES);
    routes = ROUTE.matcher(source).results().map(found -> found.group(1)).toList();
  }

  List<String> routes() {
    return routes;
  }

  /** A program in which one route alone carries a function and a variable. */
  String single(String route) {
    return program(List.of(new Trip(0, List.of(route)), new Trip(1, List.of(route))));
  }

  /** A program with a few trips, each over one to three routes. */
  String random(long seed) {
    Random random = new Random(seed);
    return program(
        random
            .ints(4, 1, 4)
            .mapToObj(
                length ->
                    new Trip(
                        random.nextInt(TARGETS),
                        random.ints(length, 0, routes.size()).mapToObj(routes::get).toList()))
            .toList());
  }

  /** Even targets are functions, and odd ones variables. */
  private record Trip(int target, List<String> routes) {}

  /**
   * Trip n ends in the function {@code arrive_n}, which calls or writes through the pointer. A run
   * prints a line for each: that function's name, and the name of what was reached. Routes are
   * static, so those that a program does not use leave no trace in it.
   */
  private static String program(String routes, List<Trip> trips) {
    StringBuilder text = new StringBuilder(routes);
    for (int n = 0; n < TARGETS; n++) {
      text.append(
          n % 2 == 0
              ? "static void target_%d(void) { reached = \"target_%d\"; }\n".formatted(n, n)
              : "static volatile int target_%d;\n".formatted(n));
    }
    StringBuilder main = new StringBuilder("int main(void) {\n");
    for (int n = 0; n < trips.size(); n++) {
      int target = trips.get(n).target();
      String pointer = "(void *)&target_" + target;
      for (String route : trips.get(n).routes()) {
        pointer = route + "(" + pointer + ")";
      }
      String use = target % 2 == 0 ? "((void (*)(void))p)()" : "*(volatile int *)p = 1";
      text.append("APART void arrive_%d(void) { void *p = %s; %s; }\n".formatted(n, pointer, use));
      main.append("  reached = \"nothing\"; arrive_%d();\n".formatted(n));
      if (target % 2 == 1) {
        main.append(
            "  if (target_#) reached = \"target_#\"; target_# = 0;\n".replace("#", "" + target));
      }
      main.append("  printf(\"arrive_%d %%s\\n\", reached);\n".formatted(n));
    }
    return text.append(main).append("}\n").toString();
  }

  private String program(List<Trip> trips) {
    return program(source, trips);
  }
}
