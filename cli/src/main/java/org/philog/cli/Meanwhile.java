package org.philog.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.philog.ir.IrModule;

/** Reads the first module on another thread, while the caller compiles its rules. */
final class Meanwhile implements Runnable {
  private static final long STACK_BYTES = 64L << 20;

  private final ModuleOptions options;
  private final Path first;
  private final Thread thread = new Thread(null, this, "philog-reader", STACK_BYTES);
  private @Nullable IrModule module;
  private @Nullable Throwable failure;

  private Meanwhile(ModuleOptions options, Path first) {
    this.options = options;
    this.first = first;
  }

  static Meanwhile read(ModuleOptions options, Inputs inputs) {
    Meanwhile reader = new Meanwhile(options, inputs.files().get(0));
    reader.thread.setDaemon(true);
    reader.thread.start();
    return reader;
  }

  @Override
  public void run() {
    try {
      module = options.load(first);
    } catch (RuntimeException | Error e) {
      failure = e;
    }
  }

  /** Any of the inputs, each once. */
  IrModule load(Path input) throws IOException {
    if (!input.equals(first)) {
      return options.load(input);
    }
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
    IrModule read = module;
    module = null;
    if (read != null) {
      return read;
    } else if (failure instanceof Error e) {
      throw e;
    }
    throw failure instanceof RuntimeException e ? e : new IllegalStateException("read twice");
  }
}
