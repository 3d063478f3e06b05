package org.philog.cli.batch;

import java.util.ArrayList;
import java.util.List;
import org.philog.frontend.ModuleFile;

/**
 * The modules that a command line names.
 *
 * @param isSeveral whether it names a folder, a compile database or more than one file, and does
 *     not link them. That changes the output's form.
 */
public record Inputs(List<Input> modules, boolean isSeveral) {
  static List<Input> eachAlone(List<ModuleFile> files) {
    List<Input> inputs = new ArrayList<>();
    for (ModuleFile file : files) {
      inputs.add(Input.of(file));
    }
    return inputs;
  }
}
