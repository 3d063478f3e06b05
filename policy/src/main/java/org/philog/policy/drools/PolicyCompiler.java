package org.philog.policy.drools;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.expr.MethodCallExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.drools.codegen.common.GeneratedFile;
import org.drools.compiler.builder.impl.KnowledgeBuilderConfigurationImpl;
import org.drools.drl.ast.descr.ImportDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.parser.DrlParser;
import org.drools.drl.parser.DroolsParserException;
import org.drools.io.DescrResource;
import org.drools.model.codegen.execmodel.JavaParserCompiler;
import org.drools.model.codegen.execmodel.ModelBuilderImpl;
import org.drools.model.codegen.execmodel.PackageSources;
import org.kie.api.KieServices;
import org.kie.api.io.ResourceType;
import org.kie.internal.builder.KnowledgeBuilderFactory;
import org.kie.memorycompiler.CompilationResult;
import org.kie.memorycompiler.resources.MemoryResourceReader;
import org.kie.memorycompiler.resources.MemoryResourceStore;
import org.philog.transforms.choice.PolicyException;

/**
 * Compiles a policy to Drools' executable model: rules to Java, then Java to classes. It takes
 * seconds, so its result is kept. The steps are run one by one, to mend the Java between them.
 */
final class PolicyCompiler {
  private final PolicySource source;
  private final String javaPackage;
  private final Diagnostics diagnostics;
  private final Map<String, String> java = new TreeMap<>();
  private final List<String> models = new ArrayList<>();

  private PolicyCompiler(PolicySource source) {
    this.source = source;
    this.javaPackage = source.javaPackage();
    this.diagnostics = new Diagnostics(source);
  }

  /** Gives the files of the compiled policy, by their paths on a class path. */
  static Map<String, byte[]> compile(PolicySource source) {
    PolicyCompiler compiler = new PolicyCompiler(source);
    compiler.generate(compiler.parse());
    compiler.dropJoinIndexes();
    return compiler.compileJava();
  }

  private PackageDescr parse() {
    DrlParser parser = new DrlParser();
    try {
      PackageDescr rules = parser.parse(false, source.text());
      diagnostics.check(parser.getErrors());
      if (rules == null || rules.getRules().isEmpty()) {
        throw new PolicyException(source.error(1, 1, "the policy has no rule"));
      }
      rules.setName(javaPackage);
      rules.getRules().forEach(rule -> rule.setNamespace(javaPackage));
      rules.getFunctions().forEach(function -> function.setNamespace(javaPackage));
      rules.addImport(new ImportDescr("org.philog.policy.*"));
      FieldReads.rewrite(rules);
      return rules;
    } catch (DroolsParserException e) {
      diagnostics.check(parser.getErrors());
      throw diagnostics.unplaced(e);
    }
  }

  private void generate(PackageDescr rules) {
    ModelBuilderImpl<PackageSources> builder =
        new ModelBuilderImpl<>(
            PackageSources::dumpSources,
            KnowledgeBuilderFactory.newKnowledgeBuilderConfiguration(getClass().getClassLoader())
                .as(KnowledgeBuilderConfigurationImpl.KEY),
            KieServices.get().newReleaseId("org.philog", "policy", "1"),
            false);
    try {
      builder.batch().add(new DescrResource(rules), ResourceType.DESCR).build();
    } catch (RuntimeException e) {
      diagnostics.check(builder.getErrors());
      throw diagnostics.unplaced(e);
    }
    diagnostics.check(builder.getErrors());
    List<GeneratedFile> files = new ArrayList<>();
    for (PackageSources sources : builder.getPackageSources()) {
      sources.collectGeneratedFiles(files);
      models.addAll(sources.getModelNames());
    }
    files.forEach(file -> java.put(file.relativePath(), new String(file.contents(), UTF_8)));
  }

  /**
   * Drools indexes a join such as {@code bonus > cost + $margin} by its right side, in a class that
   * does not compile if that side reads the fact itself. An index is only a short cut, so these go,
   * and with them the range indexes, which do not expect a long beside a double.
   */
  private void dropJoinIndexes() {
    List<String> broken = new ArrayList<>();
    java.forEach(
        (path, text) -> {
          if (path.contains("/LambdaExtractor") && readsUndeclaredFact(text)) {
            broken.add(path);
          }
        });
    java.keySet().removeAll(broken);
    java.replaceAll(
        (path, text) -> text.contains("betaIndexedBy") ? withoutIndexes(text, broken) : text);
  }

  private static boolean readsUndeclaredFact(String extractor) {
    return extractor.contains("_this")
        && !extractor.matches("(?s).*apply\\([^)]*\\b_this\\b[^)]*\\).*");
  }

  private static String withoutIndexes(String text, List<String> broken) {
    ParserConfiguration java17 =
        new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_17);
    CompilationUnit unit = new JavaParser(java17).parse(text).getResult().orElseThrow();
    for (MethodCallExpr call : unit.findAll(MethodCallExpr.class)) {
      if (call.getNameAsString().equals("betaIndexedBy") && !isSoundIndex(call, broken)) {
        call.remove();
      }
    }
    return unit.toString();
  }

  private static boolean isSoundIndex(MethodCallExpr index, List<String> broken) {
    String text = index.toString();
    return index.getArgument(1).toString().matches(".*\\.(EQUAL|FORALL_SELF_JOIN)")
        && broken.stream()
            .noneMatch(path -> text.contains(path.replace(".java", "").replace('/', '.')));
  }

  private Map<String, byte[]> compileJava() {
    MemoryResourceReader sources = new MemoryResourceReader();
    java.forEach((path, text) -> sources.add(path, text.getBytes(UTF_8)));
    MemoryResourceStore classes = new MemoryResourceStore();
    var compiler = JavaParserCompiler.getCompiler();
    compiler.setSourceFolder("");
    CompilationResult result =
        compiler.compile(
            java.keySet().toArray(new String[0]), sources, classes, getClass().getClassLoader());
    diagnostics.checkJava(result.getErrors(), java);
    Map<String, byte[]> files = new TreeMap<>();
    classes.getResources().forEach((path, bytes) -> files.put(path.asString(), bytes));
    files.put(PolicyStore.index(javaPackage), String.join("\n", models).getBytes(UTF_8));
    return files;
  }
}
