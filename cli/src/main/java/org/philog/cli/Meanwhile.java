package org.philog.cli;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.philog.ir.IrModule;

/** Reads the first module on another thread, while the caller compiles its rules. */
final class Meanwhile implements Runnable {
  private static final long STACK_BYTES = 64L << 20;

  private final ModuleOptions options;
  private final Input first;
  private final Thread thread = thread(this, "philog-reader");
  private @Nullable IrModule module;
  private @Nullable Throwable failure;

  private Meanwhile(ModuleOptions options, Input first) {
    this.options = options;
    this.first = first;
  }

  static Meanwhile read(ModuleOptions options, Inputs inputs) {
    Meanwhile reader = later(options, inputs);
    if (!reader.first.isLinked()) {
      reader.thread.start();
    }
    return reader;
  }

  /** Reads nothing ahead, for a run that may not need its first module. */
  static Meanwhile later(ModuleOptions options, Inputs inputs) {
    return new Meanwhile(options, inputs.modules().get(0));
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
      module = options.load(first.files().get(0));
    } catch (RuntimeException | Error e) {
      failure = e;
    }
  }

  /** Any of the inputs. */
  IrModule load(Input input, Console console) throws IOException {
    if (!input.name().equals(first.name())) {
      return options.load(input, console);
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
    return read != null ? read : options.load(input, console);
  }
}
