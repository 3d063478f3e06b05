package org.philog.cli.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.philog.cli.report.Finding;
import org.philog.cli.report.ProjectRoot;
import org.philog.cli.report.SourceFiles;
import org.philog.cli.report.SourcePlace;

/**
 * Gives each finding its fingerprint, and leaves out those that are repeated, in the baseline, or
 * suppressed by a comment.
 */
public final class Triage {
  private static final Pattern SUPPRESSION = Pattern.compile("\\bphilog-ignore\\s*\\(([^)]*)\\)");

  private final Set<String> baseline;
  private final ProjectRoot root;
  private final SourceFiles lines;

  /** A header or a template gives the same finding in many modules or functions. */
  private final Set<List<Object>> seen = new HashSet<>();

  private final Map<String, Integer> occurrences = new HashMap<>();
  private int known;
  private int suppressed;

  public Triage(Set<String> baseline, ProjectRoot root, SourceFiles lines) {
    this.baseline = baseline;
    this.root = root;
    this.lines = lines;
  }

  /** The findings of one module that are to be reported. */
  public List<Finding> select(List<FindingReader.Placed> found) {
    List<Finding> selected = new ArrayList<>();
    for (FindingReader.Placed placed : found) {
      Finding finding = placed.finding();
      SourcePlace place = finding.place();
      String file = root.path(place.file());
      // Without a line, only the function tells two findings apart.
      String owner = place.line() > 0 ? "" : placed.function();
      if (!seen.add(List.of(finding.rule().id(), finding.text(), file, place.line(), owner))) {
        continue;
      }
      String fingerprint = fingerprint(placed, file);
      if (isSuppressed(finding)) {
        suppressed++;
      } else if (baseline.contains(fingerprint)) {
        known++;
      } else {
        selected.add(finding.withFingerprint(fingerprint));
      }
    }
    return selected;
  }

  /** How many findings the baseline had. */
  public int known() {
    return known;
  }

  public int suppressed() {
    return suppressed;
  }

  /** No line number enters it, and neither do the line's spaces and comments. */
  private String fingerprint(FindingReader.Placed placed, String file) {
    Finding finding = placed.finding();
    String code = SourceLine.of(lines.line(finding.place())).code().replaceAll("\\s", "");
    String key =
        String.join("\n", finding.rule().id(), file, placed.function(), finding.text(), code);
    String hash =
        "%016x".formatted(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).getMostSignificantBits());
    return hash + ":" + occurrences.merge(hash, 1, Integer::sum);
  }

  /** The comment is on the finding's line, or alone on the line before. */
  private boolean isSuppressed(Finding finding) {
    SourcePlace place = finding.place();
    SourceLine before =
        SourceLine.of(lines.line(new SourcePlace(place.file(), place.line() - 1, 0)));
    String comments = SourceLine.of(lines.line(place)).comments();
    return SUPPRESSION
        .matcher(before.code().isBlank() ? before.comments() + comments : comments)
        .results()
        .anyMatch(found -> List.of(found.group(1).split("[\\s,]+")).contains(finding.rule().id()));
  }
}
