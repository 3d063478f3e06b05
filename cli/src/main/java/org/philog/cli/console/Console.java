package org.philog.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** The standard streams of one run, in UTF-8. Tests give their own. */
public final class Console {
  private final InputStream in;
  private final PrintStream out;
  private final PrintStream err;
  private final boolean system;

  /** Null unless standard error is a terminal. Java cannot tell, so the launcher does. */
  private final @Nullable Screen screen;

  public Console(InputStream in, OutputStream out, OutputStream err) {
    this(in, out, err, false);
  }

  private Console(InputStream in, OutputStream out, OutputStream err, boolean system) {
    this.in = in;
    this.system = system;
    screen = system && Boolean.getBoolean("philog.errorOnScreen") ? new Screen(err) : null;
    OutputStream shown = screen != null && outputIsOnScreen() ? screen.share(out) : out;
    this.out = new PrintStream(new BufferedOutputStream(new Watched(shown), 1 << 16), false, UTF_8);
    this.err = new PrintStream(screen == null ? err : screen.share(err), true, UTF_8);
  }

  private Console(InputStream in, Console rest) {
    this.in = in;
    out = rest.out;
    err = rest.err;
    system = rest.system;
    screen = rest.screen;
  }

  public static Console system() {
    return new Console(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        true);
  }

  /** This console, for work that must leave standard input alone. Reading fails for this reason. */
  public Console withoutInput(String reason) {
    InputStream taken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException(reason);
          }

          @Override
          public int read(byte[] bytes, int from, int length) throws IOException {
            return read();
          }
        };
    return new Console(taken, this);
  }

  public InputStream in() {
    return in;
  }

  /** Buffered, and flushed when the command ends. A write that fails throws {@link OutputLost}. */
  public PrintStream out() {
    return out;
  }

  public PrintStream err() {
    return err;
  }

  /** Whether a person is at the other end of both input and output. */
  @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal.
  public boolean isTerminal() {
    return system && System.console() != null;
  }

  boolean showsProgress() {
    return screen != null;
  }

  void showStatus(String line) {
    if (screen != null) {
      screen.showStatus(line);
    }
  }

  public boolean outputIsOnScreen() {
    return system && Boolean.getBoolean("philog.outputOnScreen");
  }

  /** Passes on the first failure, which a PrintStream would swallow, and then drops all output. */
  private static final class Watched extends OutputStream {
    private final OutputStream target;
    private boolean lost;

    Watched(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      try {
        if (!lost && length > 0) {
          target.write(bytes, from, length);
        }
      } catch (IOException e) {
        lost = true;
        throw new OutputLost(e);
      }
    }
  }
}
