package org.philog.spark;

import java.io.PrintStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.philog.analysis.targets.TargetException;
import org.philog.engine.source.ProgramException;
import picocli.CommandLine;

/** Internal. What {@code spark-submit} and the {@code philog-spark} script start. */
public final class Main {
  static final String PROGRAM = "philog-spark";

  private static final int DONE = 0;
  private static final int FAILED = 1;
  private static final int BAD_USAGE = 2;
  private static final int BUG = 70;

  private Main() {}

  public static void main(String[] words) {
    int status = run(words, System.out, System.err);
    // In cluster deploy mode, the JVM is the cluster manager's to end.
    if (status != DONE) {
      System.exit(status);
    }
  }

  static int run(String[] words, PrintStream out, PrintStream err) {
    try {
      Arguments arguments = new Arguments();
      CorpusJob job;
      try {
        CommandLine parser = new CommandLine(arguments).setExpandAtFiles(false);
        if (parser.parseArgs(words).isUsageHelpRequested()) {
          parser.usage(out);
          return DONE;
        }
        job = arguments.job();
      } catch (CommandLine.ParameterException | IllegalArgumentException e) {
        err.println(PROGRAM + ": error: " + e.getMessage() + "; --help lists the options");
        return BAD_USAGE;
      }
      submit(job, arguments, out, err);
      return DONE;
    } catch (ProgramException | TargetException | CorpusException e) {
      err.println(String.valueOf(e.getMessage()).stripTrailing());
      return FAILED;
    } catch (Exception e) {
      // Scala throws Spark's checked exceptions without declaring them.
      return report(e, err);
    }
  }

  private static void submit(CorpusJob job, Arguments arguments, PrintStream out, PrintStream err) {
    SparkConf settings = new SparkConf().setIfMissing("spark.app.name", PROGRAM);
    SparkSession spark = SparkSession.builder().config(settings).getOrCreate();
    try (CorpusResults results = job.write(spark, arguments.inputs, arguments.output)) {
      long failed = results.errors().count();
      out.println(
          arguments.output + ": " + (results.modules() - failed) + " done, " + failed + " failed");
      if (results.missesDebugInformation()) {
        err.println(
            PROGRAM
                + ": warning: some modules have no debug information, so their source lines and names are missing; compile them with -g");
      }
    } finally {
      spark.stop();
    }
  }

  private static int report(Exception failure, PrintStream err) {
    boolean isSparks = failure instanceof SparkThrowable;
    String cause =
        isSparks
            ? String.valueOf(failure.getMessage()).lines().findFirst().orElse("")
            : "a bug in philog: " + failure;
    if (System.getenv("PHILOG_TRACE") == null) {
      err.println(PROGRAM + ": error: " + cause + " (PHILOG_TRACE=1 shows where)");
    } else {
      err.println(PROGRAM + ": error: " + cause);
      failure.printStackTrace(err);
    }
    return isSparks ? FAILED : BUG;
  }
}
