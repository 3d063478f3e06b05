package org.philog.cli.findings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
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
    Set<String> tools = new TreeSet<>();
    boolean hasResults = false;
    try (JsonParser json = new JsonFactory().createParser(Files.newInputStream(file))) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        hasRuns |= token == JsonToken.START_ARRAY && "runs".equals(json.currentName());
        if (token != JsonToken.VALUE_STRING) {
          continue;
        }
        hasResults |= "ruleId".equals(json.currentName());
        if (SarifWriter.FINGERPRINT.equals(json.currentName())) {
          fingerprints.add(json.getText());
        } else if ("name".equals(json.currentName())
            && "driver".equals(json.getParsingContext().getParent().getCurrentName())) {
          tools.add(json.getText());
        }
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new BadInputException(
          at == null ? file : file + ":" + at.getLineNr() + ":" + at.getColumnNr(),
          "the baseline is not JSON: "
              + e.getOriginalMessage().replaceFirst("(?s)(:| \\(for ).*", ""));
    } catch (CharConversionException e) {
      throw refusal(file, "is not text");
    }
    if (!hasRuns) {
      throw refusal(file, "is not a SARIF log");
    } else if (!tools.isEmpty() && !tools.contains(SarifWriter.TOOL)) {
      throw refusal(file, "is a log of " + String.join(" and ", tools));
    } else if (hasResults && fingerprints.isEmpty()) {
      throw refusal(file, "has results without fingerprints");
    }
    return fingerprints;
  }

  /** Such a log would match no finding, and every known one would come back as new. */
  private static BadInputException refusal(Path file, String reason) {
    return new BadInputException(
        file, "the baseline " + reason + "; write one with 'philog scan --format sarif'");
  }
}
