package org.philog.engine.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.ProgramException;

/** Reads the files of one program, which share their macros. */
public final class RuleReader {
  private final FileSnapshot files;
  private final List<Path> includeDirectories;
  private final List<String> definitions;
  private final Diagnostics diagnostics;

  /** Each file's tokens, before preprocessing. */
  private final Map<String, List<Token>> written = new HashMap<>();

  private @Nullable Preprocessor preprocessor;
  private boolean allowsLoneVariables;

  /** Each definition of a macro reads {@code NAME} or {@code NAME=TEXT}. */
  public RuleReader(
      FileSnapshot files,
      List<Path> includeDirectories,
      List<String> definitions,
      Diagnostics diagnostics) {
    this.files = files;
    this.includeDirectories = includeDirectories;
    this.definitions = definitions;
    this.diagnostics = diagnostics;
  }

  /** Gives no warning of a variable that is used only once. */
  public void allowLoneVariables() {
    allowsLoneVariables = true;
  }

  /** The bytes of a rule file. */
  static byte[] bytes(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return bytes(in);
    } catch (IOException e) {
      throw ProgramException.of(file.toString(), "read", e);
    }
  }

  /** Not {@code readAllBytes}, which on a file seeks, and so fails on a pipe. */
  public static byte[] bytes(InputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    in.transferTo(bytes);
    return bytes.toByteArray();
  }

  public List<Statement> statements(String file, byte[] utf8) {
    return parser(file, utf8).statements(false);
  }

  /** The alternatives of a body. */
  public List<List<Condition>> goal(String name, String text) {
    return parser(name, text.getBytes(UTF_8)).goal();
  }

  /** Preprocesses a text that is known to compile. */
  public Expansion expand(String file, byte[] utf8) {
    return Expansion.of(tokens(file, utf8));
  }

  /** Text that could not be preprocessed is read for what it declares, and not for its errors. */
  private Parser parser(String file, byte[] utf8) {
    int errors = diagnostics.errorCount();
    List<Token> tokens = tokens(file, utf8);
    Diagnostics heard = diagnostics.errorCount() == errors ? diagnostics : Diagnostics.unheard();
    return new Parser(
        tokens,
        heard,
        new LoneVariables(written, allowsLoneVariables ? Diagnostics.unheard() : heard));
  }

  private List<Token> tokens(String file, byte[] utf8) {
    diagnostics.addSource(file, utf8);
    List<Token> tokens = Lexer.read(file, utf8);
    written.put(file, tokens);
    if (preprocessor == null && (!definitions.isEmpty() || needsPreprocessor(tokens))) {
      preprocessor = new Preprocessor(files, includeDirectories, definitions, diagnostics, written);
    }
    return preprocessor == null ? tokens : preprocessor.process(tokens);
  }

  private static boolean needsPreprocessor(List<Token> tokens) {
    for (Token token : tokens) {
      switch (token.text()) {
        case "#",
            ".include",
            ".once",
            "RAM_DOMAIN_SIZE",
            "__FILE__",
            "__LINE__",
            "__INCL__",
            "__COUNTER__" -> {
          return true;
        }
        default -> {}
      }
    }
    return false;
  }
}
