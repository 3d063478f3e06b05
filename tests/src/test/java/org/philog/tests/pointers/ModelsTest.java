package org.philog.tests.pointers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** File tests of the library's models, on the declarations that the system's headers give. */
class ModelsTest {
  @ParameterizedTest
  @ValueSource(strings = {"models.c", "strings.cpp"})
  void headersGetTheirModels(String file) {
    Tools.require("clang-22");
    assertThat(Philog.run("test", Path.of("src/test/sources/pointers", file)).succeeded())
        .contains("1 passed");
  }

  @Test
  void souffleGivesTheSameRows() {
    Tools.optional("souffle");
    assertThat(
            Philog.run("test", "--engine", "souffle", "src/test/files/pointers/budget.ll")
                .succeeded())
        .contains("1 passed");
  }
}
