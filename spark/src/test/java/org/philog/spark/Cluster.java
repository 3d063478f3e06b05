package org.philog.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A standalone master and two workers of one core, on loopback. Their class path has only Spark, so
 * philog reaches the executors as it does for users: in the submitted jar.
 */
final class Cluster implements AutoCloseable {
  /** These JVMs spend their short lives loading classes. */
  static final String QUICK_START =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -XX:-PrintWarnings"
          + " -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Xms300m";

  private static final String LOOPBACK = "127.0.0.1";
  private static final Path TARGET = Path.of("target").toAbsolutePath();

  private final Path home;
  private final List<Child> children = new ArrayList<>();
  private final List<Child> workers = new ArrayList<>();
  private final List<Path> links = new ArrayList<>();
  private String url;

  Cluster(Path home) {
    this.home = home;
  }

  void start() throws IOException, InterruptedException {
    Path jars = Files.createDirectories(home.resolve("jars"));
    for (String jar :
        Files.readString(TARGET.resolve("spark.classpath")).split(File.pathSeparator)) {
      links.add(Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar)));
    }
    // Port 0 asks for any free one.
    String listen = "--host " + LOOPBACK + " --port 0 --webui-port 0";
    Child master = java(home, words("org.apache.spark.deploy.master.Master " + listen));
    url = master.awaitLog("Starting Spark master at (spark://\\S+)\\s").group(1);
    for (String name : List.of("one", "two")) {
      String worker =
          "org.apache.spark.deploy.worker.Worker --cores 1 --memory 1g --work-dir work ";
      workers.add(
          java(Files.createDirectory(home.resolve(name)), words(worker + listen + " " + url)));
    }
    master.awaitLog("(?s)Registering worker.*Registering worker");
  }

  List<Child> workers() {
    return workers;
  }

  /** Starts what the script {@code spark-submit} starts. No task runs until both workers can. */
  Child submit(Path folder, List<String> arguments) throws IOException {
    List<String> words = words("org.apache.spark.deploy.SparkSubmit --master " + url);
    for (String setting :
        List.of(
            "spark.driver.host=" + LOOPBACK,
            "spark.ui.enabled=false",
            "spark.cores.max=2",
            "spark.executor.memory=600m",
            "spark.executor.extraJavaOptions=" + QUICK_START + " '-Djava.io.tmpdir=" + home + "'",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=300s")) {
      words.addAll(List.of("--conf", setting));
    }
    words.add(TARGET.resolve("philog-spark.jar").toString());
    words.addAll(arguments);
    return java(folder, words);
  }

  private Child java(Path folder, List<String> arguments) throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.add("@" + Path.of("src/launcher/java.options").toAbsolutePath());
    words.addAll(words(QUICK_START + " -Xmx600m -Dspark.master.rest.enabled=false"));
    words.addAll(List.of("-Djava.io.tmpdir=" + home, "-cp", home.resolve("jars") + "/*"));
    words.addAll(arguments);
    ProcessBuilder command = new ProcessBuilder(words);
    command.environment().keySet().removeIf(name -> name.matches("(SPARK|HADOOP|YARN)_.*"));
    command.environment().put("SPARK_HOME", home.toString());
    command.environment().put("SPARK_SCALA_VERSION", "2.13");
    command.environment().put("SPARK_LOCAL_IP", LOOPBACK);
    Child child = new Child(command, folder);
    children.add(child);
    return child;
  }

  private static List<String> words(String line) {
    return new ArrayList<>(List.of(line.split(" ")));
  }

  /** The master goes first, so that it starts no executor in place of those that are killed. */
  @Override
  public void close() throws IOException {
    children.forEach(Child::close);
    // JUnit would warn of each link that it had to delete.
    for (Path link : links) {
      Files.delete(link);
    }
  }
}
