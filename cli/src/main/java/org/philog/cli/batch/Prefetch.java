package org.philog.cli.batch;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.philog.cli.console.Console;
import org.philog.ir.IrModule;

/** Reads the first module on another thread, while the caller compiles its rules. */
public final class Prefetch implements Runnable {
  private static final long STACK_BYTES = 64L << 20;

  private final InputLoader loader;
  private final Input first;
  private final Thread thread = thread(this, "philog-reader");
  private @Nullable IrModule module;
  private @Nullable Throwable failure;

  private Prefetch(InputLoader loader, Input first) {
    this.loader = loader;
    this.first = first;
  }

  public static Prefetch read(InputLoader loader, Inputs inputs) {
    Prefetch reader = later(loader, inputs);
    if (!reader.first.isLinked()) {
      reader.thread.start();
    }
    return reader;
  }

  /** Reads nothing ahead, for a run that may not need its first module. */
  public static Prefetch later(InputLoader loader, Inputs inputs) {
    return new Prefetch(loader, inputs.modules().get(0));
  }

  /** A thread with the stack that deeply nested IR needs, which does not keep the process alive. */
  static Thread thread(Runnable work, String name) {
    Thread thread = new Thread(null, work, name, STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void run() {
    try {
      module = loader.load(first.files().get(0));
    } catch (RuntimeException | Error e) {
      failure = e;
    }
  }

  /** Any of the inputs. */
  public IrModule load(Input input, Console console) throws IOException {
    if (!input.name().equals(first.name())) {
      return loader.load(input, console);
    }
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
    IrModule read = module;
    Throwable failed = failure;
    module = null;
    failure = null;
    if (failed instanceof Error e) {
      throw e;
    } else if (failed instanceof RuntimeException e) {
      throw e;
    }
    return read != null ? InputLoader.checked(input, read, console) : loader.load(input, console);
  }
}
