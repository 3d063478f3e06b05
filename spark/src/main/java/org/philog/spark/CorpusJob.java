package org.philog.spark;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.engine.schema.Declaration;

/**
 * A goal, or some relations, to be derived for every module of a corpus.
 *
 * <pre>{@code
 * CorpusJob job = CorpusJob.builder().goal("loop_depth(l, n)").build();
 * try (CorpusResults results = job.analyze(spark, List.of("corpus"))) {
 *   results.rows().groupBy("n").count().show();
 * }
 * }</pre>
 *
 * <p>An input is a {@code .ll} or {@code .bc} file, or a folder of them, on any Hadoop file system.
 */
public final class CorpusJob {
  /** Spark's default for {@code spark.task.maxFailures}. */
  private static final int MAX_FAILURES = 4;

  private static final Pattern LOCAL_MASTER =
      Pattern.compile("local(?:\\[[\\d*]+\\s*(?:,\\s*(\\d+))?])?");

  private final Question question;
  private final PackedTables packing;
  private final long batchBytes;

  /** Gathers a job's settings. */
  public static final class Builder {
    private final List<Path> files = new ArrayList<>();
    private final Set<String> relations = new LinkedHashSet<>();
    private @Nullable Path facts;
    private @Nullable String goal;
    private @Nullable String target;
    private @Nullable Duration timeout;
    private long batchBytes = 16 << 20;

    private Builder() {}

    /** Asks for the answers to a rule body. Its named variables are the columns. */
    public Builder goal(String body) {
      goal = body;
      return this;
    }

    /** Adds a rule file. It and its includes need be only on this machine. */
    public Builder rules(Path file) {
      files.add(file);
      return this;
    }

    /** Where on this machine the rules' {@code .input} reads. The rows travel with the job. */
    public Builder facts(Path directory) {
      facts = directory;
      return this;
    }

    /** Asks for whole relations. With neither these nor a goal, a job gives the rules' outputs. */
    public Builder relations(Collection<String> names) {
      relations.addAll(names);
      return this;
    }

    /** A built-in target, or a target file on this machine. By default, each module's own. */
    public Builder target(String nameOrFile) {
      target = nameOrFile;
      return this;
    }

    /** Limits the time that the rules may take on each module. */
    public Builder timeout(Duration limit) {
      if (limit.isNegative() || limit.isZero()) {
        throw new IllegalArgumentException("a time limit must be above 0");
      }
      timeout = limit;
      return this;
    }

    /** The most input for one task, 16 MB by default. A larger module is a task by itself. */
    public Builder batchBytes(long bytes) {
      if (bytes <= 0) {
        throw new IllegalArgumentException("a batch's size must be above 0");
      }
      batchBytes = bytes;
      return this;
    }

    /**
     * Reads and checks the rules and the target. A mistake in them is an unchecked exception whose
     * message reads {@code file:line:column: error: cause}.
     *
     * @throws IllegalArgumentException if both a goal and relations are asked for, or nothing is
     */
    public CorpusJob build() {
      if (goal != null && !relations.isEmpty()) {
        throw new IllegalArgumentException("a job has a goal or relations, not both");
      }
      return DeepStack.call(() -> new CorpusJob(question(), batchBytes));
    }

    private Question question() {
      // The files are compiled as they were written, so that errors quote their lines.
      Analyzer.Builder written = Analyzer.builder();
      files.forEach(written::rules);
      if (facts != null) {
        written.facts(facts);
      }
      Analyzer analyzer = written.build();
      List<String> wanted = List.of();
      if (goal != null) {
        analyzer.prepareQuery(goal);
      } else {
        wanted = List.copyOf(relations.isEmpty() ? outputs(analyzer) : relations);
        analyzer.prepare(wanted);
      }
      return new Question(
          PortableRules.of(files, goal),
          analyzer.recordInputs(wanted, goal),
          wanted,
          target == null ? null : PortableTarget.of(target),
          timeout);
    }

    private static Set<String> outputs(Analyzer analyzer) {
      Set<String> names = new LinkedHashSet<>();
      for (Declaration output : analyzer.rules().outputs()) {
        // A library relation goes by its short name, unless that is private or the user's own.
        boolean needsFullName =
            output.isPrivate() || !analyzer.rules().relation(output.shortName()).equals(output);
        names.add(needsFullName ? output.name() : output.shortName());
      }
      if (names.isEmpty()) {
        throw new IllegalArgumentException("give a goal, relations, or rules with an .output");
      }
      return names;
    }
  }

  private CorpusJob(Question question, long batchBytes) {
    this.question = question;
    this.batchBytes = batchBytes;
    List<TableShape> tables = new ArrayList<>();
    for (Declaration answer : question.declarations(question.compile(Analyzer.builder()))) {
      String folder =
          relations().isEmpty()
              ? TableShape.ROWS
              : TableShape.folderOf(relations().get(tables.size()));
      tables.add(TableShape.of(folder, answer));
    }
    packing = PackedTables.of(tables);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The relations that the job derives; none if it has a goal. */
  public List<String> relations() {
    return question.relations();
  }

  /**
   * Lists the modules now, and analyses them when a table is first used. The results are kept on
   * the executors' disks until they are closed, and Spark computes again what a lost executor held.
   *
   * @throws CorpusException if an input is missing, or holds no module
   */
  public CorpusResults analyze(SparkSession spark, List<String> inputs) {
    List<ModuleFile> modules = list(spark, inputs);
    LongAccumulator bare = spark.sparkContext().longAccumulator();
    Dataset<Row> packed = plan(spark, modules, bare).persist(StorageLevel.DISK_ONLY());
    return new CorpusResults(
        modules.size(),
        packing.tables(),
        table -> packing.unpack(packed, table),
        bare,
        packed::unpersist);
  }

  /**
   * Analyses the modules now, and writes Parquet below a folder: {@code rows} for a goal or {@code
   * relations/NAME} for each relation, {@code errors}, and last an empty file {@code _SUCCESS}.
   *
   * @throws CorpusException as {@link #analyze} does, or if the folder exists and is not empty
   */
  public CorpusResults write(SparkSession spark, List<String> inputs, String folder) {
    OutputFolder output = OutputFolder.unused(folder, hadoop(spark));
    List<ModuleFile> modules = list(spark, inputs);
    LongAccumulator bare = spark.sparkContext().longAccumulator();
    return new CorpusResults(
        modules.size(),
        packing.tables(),
        output.write(packing, plan(spark, modules, bare)),
        bare,
        () -> {});
  }

  private static List<ModuleFile> list(SparkSession spark, List<String> inputs) {
    if (inputs.isEmpty()) {
      throw new IllegalArgumentException("a job needs an input");
    }
    return Corpus.list(inputs, hadoop(spark));
  }

  private Dataset<Row> plan(
      SparkSession spark, List<ModuleFile> modules, LongAccumulator withoutDebugInformation) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    List<List<ModuleFile>> batches = Batches.of(modules, batchBytes, context.defaultParallelism());
    BatchTask task =
        new BatchTask(
            question,
            packing,
            context.broadcast(new SerializableConfiguration(hadoop(spark))),
            attempts(context.getConf()),
            withoutDebugInformation);
    return spark.createDataFrame(
        context.parallelize(batches, batches.size()).flatMap(task), packing.schema());
  }

  /** How often Spark tries a task. Local mode takes that from the master's name. */
  private static int attempts(SparkConf settings) {
    Matcher local = LOCAL_MASTER.matcher(settings.get("spark.master", ""));
    if (local.matches()) {
      return local.group(1) == null ? 1 : Integer.parseInt(local.group(1));
    }
    return settings.getInt("spark.task.maxFailures", MAX_FAILURES);
  }

  private static Configuration hadoop(SparkSession spark) {
    return spark.sparkContext().hadoopConfiguration();
  }
}
