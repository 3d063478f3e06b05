package org.philog.cli.findings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.philog.cli.console.BadInputException;
import org.philog.cli.report.SarifWriter;

/** The log of an earlier scan. */
public final class Baseline {
  private Baseline() {}

  /** The fingerprints of its results. */
  public static Set<String> read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file, "a baseline is a SARIF log, not a folder");
    }
    Set<String> fingerprints = new HashSet<>();
    boolean hasRuns = false;
    try (JsonParser json = new JsonFactory().createParser(Files.newInputStream(file))) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        hasRuns |= token == JsonToken.START_ARRAY && "runs".equals(json.currentName());
        if (token == JsonToken.VALUE_STRING && SarifWriter.FINGERPRINT.equals(json.currentName())) {
          fingerprints.add(json.getText());
        }
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new BadInputException(
          at == null ? file : file + ":" + at.getLineNr() + ":" + at.getColumnNr(),
          "the baseline is not JSON: "
              + e.getOriginalMessage().replaceFirst("(?s)(:| \\(for ).*", ""));
    }
    if (!hasRuns) {
      throw new BadInputException(
          file, "the baseline is not a SARIF log; write one with 'philog scan --format sarif'");
    }
    return fingerprints;
  }
}
