package org.philog.ir;

/** A floating-point type. */
public final class FloatType extends Type {
  /** The formats that LLVM knows. */
  public enum Format {
    HALF("half", 16),
    BFLOAT("bfloat", 16),
    FLOAT("float", 32),
    DOUBLE("double", 64),
    X86_FP80("x86_fp80", 80),
    FP128("fp128", 128),
    PPC_FP128("ppc_fp128", 128);

    private final String keyword;
    private final int bits;

    Format(String keyword, int bits) {
      this.keyword = keyword;
      this.bits = bits;
    }
  }

  private final Format format;

  FloatType(Types table, Format format) {
    super(table, format.keyword, 0);
    this.format = format;
  }

  public Format format() {
    return format;
  }

  public int bits() {
    return format.bits;
  }
}
