package org.philog.cli.report;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The folder that reported paths are relative to. Any thread may use it. */
public final class ProjectRoot {
  private final File folder;
  private final Map<File, URI> references = new ConcurrentHashMap<>();

  public ProjectRoot(File folder) {
    this.folder = real(folder);
  }

  public static ProjectRoot workingDirectory() {
    return new ProjectRoot(new File(""));
  }

  /** The Git checkout around the working directory, or else that directory. */
  public static ProjectRoot checkout() {
    for (File at = real(new File("")); at != null; at = at.getParentFile()) {
      if (new File(at, ".git").exists()) {
        return new ProjectRoot(at);
      }
    }
    return workingDirectory();
  }

  /** A path that is relative if the file is in the project, by whatever links it was reached. */
  public String path(File file) {
    return reference(file).getPath();
  }

  /** The same, as a URI reference. */
  public String uri(File file) {
    URI uri = reference(file);
    // A colon in a relative reference would be read as the end of a scheme.
    return uri.isAbsolute() ? uri.toASCIIString() : uri.toASCIIString().replace(":", "%3A");
  }

  private URI reference(File file) {
    return references.computeIfAbsent(file, this::relativize);
  }

  /** A link that leads out of the project keeps its name, as that is what the project has. */
  private URI relativize(File file) {
    URI resolved = folder.toURI().relativize(real(file).toURI());
    URI given = file.toURI().normalize();
    for (File at = new File(given); resolved.isAbsolute() && at != null; at = at.getParentFile()) {
      if (real(at).equals(folder)) {
        return at.toURI().relativize(given);
      }
    }
    return resolved;
  }

  private static File real(File file) {
    try {
      return file.getCanonicalFile();
    } catch (IOException e) {
      return file.getAbsoluteFile();
    }
  }
}
