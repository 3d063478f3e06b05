package org.philog.lsp.program;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.philog.engine.syntax.FileSnapshot;

/**
 * Finds the programs that a file is part of. An included file seldom compiles alone, so it is
 * checked through a file that includes it, and that nothing includes.
 */
final class IncludeGraph {
  /** The search of the workspace stops after so many files and folders, the nearest first. */
  private static final int MOST_ENTRIES = 50_000;

  private static final long LARGEST_BYTES = 16 << 20;
  private static final Set<String> PASSED_FOLDERS = Set.of("node_modules", "target");

  private final Workspace workspace;
  private final List<Path> includeDirectories;
  private final List<Path> rules;

  /** What each rule file includes, and the version of which that was found. */
  private final Map<Path, Node> nodes = new HashMap<>();

  private volatile boolean isStale = true;

  private record Node(SourceFile file, List<Path> includes) {}

  /** {@code rules} are part of every program. */
  IncludeGraph(Workspace workspace, List<Path> includeDirectories, List<Path> rules) {
    this.workspace = workspace;
    this.includeDirectories = includeDirectories;
    this.rules = rules;
  }

  /** Notes that files may have been saved, made or deleted. */
  void invalidate() {
    isStale = true;
  }

  /** The files that may start a program with this one in it, the likeliest first. */
  synchronized List<Path> roots(Path file) {
    if (isStale) {
      isStale = false;
      nodes.clear();
      rules.forEach(this::add);
      search();
    }
    workspace.documents().forEach(document -> add(document.file().path()));
    Map<Path, List<Path>> includers = new HashMap<>();
    nodes.forEach(
        (path, node) ->
            node.includes.forEach(
                included ->
                    includers.computeIfAbsent(included, unused -> new ArrayList<>()).add(path)));
    List<Path> above = reached(file, path -> includers.getOrDefault(path, List.of()));
    List<Path> roots =
        new ArrayList<>(
            above.stream()
                .filter(path -> rules.contains(path) || !includers.containsKey(path))
                .toList());
    roots.sort(
        Comparator.comparing((Path root) -> !rules.contains(root))
            .thenComparing(root -> workspace.document(root) == null));
    return roots;
  }

  /** A file and all that it may include. */
  synchronized List<SourceFile> files(Path root) {
    return reached(root, path -> nodes.containsKey(path) ? nodes.get(path).includes : List.of())
        .stream()
        .map(nodes::get)
        .filter(Objects::nonNull)
        .map(Node::file)
        .toList();
  }

  /** The nearest come first. */
  private static List<Path> reached(Path start, Function<Path, List<Path>> neighbours) {
    List<Path> reached = new ArrayList<>(List.of(start));
    Set<Path> seen = new HashSet<>(reached);
    for (int next = 0; next < reached.size(); next++) {
      neighbours.apply(reached.get(next)).stream().sorted().filter(seen::add).forEach(reached::add);
    }
    return reached;
  }

  private void search() {
    Deque<File> folders = new ArrayDeque<>();
    Set<Path> seen = new HashSet<>();
    for (Workspace.Document document : workspace.documents()) {
      // Of a file outside the workspace, only the neighbours are looked at.
      File[] neighbours =
          document.file().path().resolveSibling("").toFile().listFiles(IncludeGraph::isRules);
      Stream.of(neighbours == null ? new File[0] : neighbours)
          .forEach(each -> add(FileSnapshot.identity(each.toPath())));
    }
    workspace.folders().forEach(folder -> folders.add(folder.toFile()));
    for (int entries = 0; !folders.isEmpty() && entries < MOST_ENTRIES; ) {
      File folder = folders.remove();
      File[] inside = seen.add(FileSnapshot.identity(folder.toPath())) ? folder.listFiles() : null;
      for (File entry : inside == null ? new File[0] : inside) {
        entries++;
        if (isRules(entry)) {
          add(FileSnapshot.identity(entry.toPath()));
        } else if (!entry.getName().startsWith(".")
            && !PASSED_FOLDERS.contains(entry.getName())
            && entry.isDirectory()) {
          folders.add(entry);
        }
      }
    }
  }

  /** Some rule sets call their main files {@code NAME.project}. */
  private static boolean isRules(File file) {
    return file.getName().matches("[^.].*\\.(dl|project)")
        && file.isFile()
        && file.length() <= LARGEST_BYTES;
  }

  /** Adds a file and all that it includes, whatever those are called. */
  private void add(Path first) {
    Deque<Path> work = new ArrayDeque<>(List.of(first));
    while (!work.isEmpty()) {
      Path path = work.remove();
      SourceFile file = workspace.file(path);
      Node known = nodes.get(path);
      if (file != null && (known == null || !known.file.equals(file))) {
        List<Path> includes =
            file.includes().stream().flatMap(name -> included(path, name).stream()).toList();
        nodes.put(path, new Node(file, includes));
        work.addAll(includes);
      }
    }
  }

  /** The file that a name means in an include, as the preprocessor seeks it. */
  Optional<Path> included(Path includer, String name) {
    try {
      return Stream.of(
              Stream.of(includer.resolveSibling(name)),
              includeDirectories.stream().map(folder -> folder.resolve(name)),
              Stream.of(Path.of(name)))
          .flatMap(paths -> paths)
          .map(FileSnapshot::identity)
          .filter(path -> workspace.document(path) != null || Files.isRegularFile(path))
          .findFirst();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
