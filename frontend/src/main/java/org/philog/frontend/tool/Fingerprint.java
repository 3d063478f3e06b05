package org.philog.frontend.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** A hash of a sequence of parts, which also tells where each part ends. */
public final class Fingerprint {
  private final MessageDigest digest;

  public Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  public Fingerprint add(long number) {
    digest.update(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    return this;
  }

  public Fingerprint add(byte[] bytes) {
    add(bytes.length).digest.update(bytes);
    return this;
  }

  /** Adds what a file holds, which may be more than memory does. */
  public Fingerprint add(Path file) throws IOException {
    add(Files.size(file));
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return this;
  }

  public Fingerprint add(String text) {
    return add(text.getBytes(UTF_8));
  }

  public Fingerprint add(List<String> texts) {
    add(texts.size());
    for (String text : texts) {
      add(text);
    }
    return this;
  }

  /** Ends the sequence, and gives its hash in hexadecimal. */
  public String finish() {
    return HexFormat.of().formatHex(digest.digest());
  }
}
