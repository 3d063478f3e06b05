package org.philog.cli.cc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.frontend.driver.Processes;
import org.philog.frontend.tool.ScratchFolder;

/**
 * Serves the commands of builds. A new JVM spends several times clang's time on a file, mostly to
 * load and compile rules and the policy.
 *
 * <p>The launcher starts the server, and names a folder with a file {@code request} on the pipe
 * {@code requests}. It repeats that until the file is gone, so a server may end at any time, and
 * the one that removes the file is the one that serves it.
 */
public final class Server {
  /** The system property by which the launcher names a server's folder. */
  public static final String FOLDER = "philog.server";

  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** So what a policy prints reaches the command for which it ran. */
  private static final InheritableThreadLocal<OutputStream> PRINTED =
      new InheritableThreadLocal<>();

  /** Carries out the arguments that follow {@code cc}. */
  public interface Work {
    int run(List<String> arguments, Processes processes, Console console) throws IOException;
  }

  private final Path folder;
  private final String jar = System.getProperty("java.class.path");
  private final String jarStamp = Cache.stampOf(jar);
  private final Work work;

  private int active;
  private long lastActive = System.nanoTime();
  private boolean isRetired;

  public Server(Path folder, Work work) {
    this.folder = folder;
    this.work = work;
  }

  /** Returns when there has been no work for a while, or philog has been built anew. */
  public void run() throws IOException {
    PrintStream routed = new PrintStream(new Routed(), true, UTF_8);
    System.setOut(routed);
    System.setErr(routed);
    RandomAccessFile requests = new RandomAccessFile(folder.resolve("requests").toFile(), "rw");
    Runtime.getRuntime().addShutdownHook(new Thread(this::retire));
    inBackground(() -> listen(requests));
    awaitEnd();
    // The JVM waits a while for a thread that is in a read.
    requests.write('\n');
  }

  private synchronized void awaitEnd() {
    try {
      while (active > 0 || (!isRetired && System.nanoTime() - lastActive < IDLE_NANOS)) {
        wait(500);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    retire();
  }

  private void listen(RandomAccessFile requests) {
    try {
      for (String line = requests.readLine(); !line.isEmpty(); line = requests.readLine()) {
        accept(Path.of(new String(line.getBytes(ISO_8859_1), UTF_8)));
      }
    } catch (IOException | RuntimeException broken) {
      retire();
    }
  }

  /** A request is whether errors go to a screen, the working directory, and the arguments. */
  private synchronized void accept(Path scratch) {
    Path request = scratch.resolve("request");
    try {
      List<String> words = List.of(new String(Files.readAllBytes(request), UTF_8).split("\0", -1));
      if (isRetired || !Cache.stampOf(jar).equals(jarStamp)) {
        retire();
        return;
      }
      Client client =
          new Client(scratch, Path.of(words.get(1)).toRealPath(), !words.get(0).isEmpty());
      if (!Files.deleteIfExists(request)) {
        client.close();
        return;
      }
      active++;
      inBackground(() -> serve(client, words.subList(3, words.size() - 1)));
    } catch (IOException gone) {
      // It was taken before, or its launcher has ended.
    }
  }

  private void serve(Client client, List<String> arguments) {
    PRINTED.set(client.messages());
    Console console =
        new Console(InputStream.nullInputStream(), client.messages(), client.messages());
    try (client) {
      int status;
      try {
        status = work.run(arguments, client, console);
      } catch (IOException | RuntimeException | VirtualMachineError | LinkageError failure) {
        status = Failures.report(failure, Failures.PROGRAM, console);
      }
      client.finish(status);
    } catch (IOException gone) {
      // Nobody is left to tell.
    } finally {
      synchronized (this) {
        active--;
        lastActive = System.nanoTime();
        notifyAll();
      }
    }
  }

  /** Takes no more requests, and makes room for another server. */
  private synchronized void retire() {
    if (!isRetired) {
      isRetired = true;
      Path aside = folder.resolveSibling("ended-" + ProcessHandle.current().pid());
      if (folder.toFile().renameTo(aside.toFile())) {
        ScratchFolder.remove(aside);
      }
      notifyAll();
    }
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }

  private static final class Routed extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      OutputStream target = PRINTED.get();
      if (target != null) {
        target.write(bytes, from, length);
      }
    }
  }
}
