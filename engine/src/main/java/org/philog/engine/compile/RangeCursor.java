package org.philog.engine.compile;

import org.philog.engine.core.Kind;

/** Steps through a {@code range}. It ends rather than wrap around. */
final class RangeCursor {
  private static final Kind[] KINDS = Kind.values();

  /** The value that the last successful {@link #advance()} reached. */
  long value;

  private Kind kind = Kind.NUMBER;
  private long next;
  private long end;
  private long step;
  private int direction;
  private boolean more;

  /** A range with no step goes by one towards its end. */
  void start(int kindOrdinal, long from, long to) {
    kind = KINDS[kindOrdinal];
    boolean down = compare(from, to) > 0;
    long one = down ? -1 : 1;
    begin(
        from,
        to,
        kind == Kind.FLOAT ? Double.doubleToRawLongBits((double) one) : one,
        down ? -1 : 1);
  }

  /** A step of zero gives the start alone, unless that is the end. */
  void start(int kindOrdinal, long from, long to, long stride) {
    kind = KINDS[kindOrdinal];
    begin(from, to, stride, compare(stride, 0));
  }

  private void begin(long from, long to, long stride, int sign) {
    next = from;
    end = to;
    step = stride;
    direction = sign;
    more = sign == 0 ? compare(from, to) != 0 : compare(from, to) == -sign;
  }

  boolean advance() {
    if (!more) {
      return false;
    }
    value = next;
    next =
        kind == Kind.FLOAT
            ? Double.doubleToRawLongBits(
                Double.longBitsToDouble(value) + Double.longBitsToDouble(step))
            : value + step;
    more = direction != 0 && compare(next, value) == direction && compare(next, end) == -direction;
    return true;
  }

  /** -1, 0 or 1. NaN compares as 0, which ends any range. */
  private int compare(long left, long right) {
    if (kind == Kind.FLOAT) {
      double a = Double.longBitsToDouble(left);
      double b = Double.longBitsToDouble(right);
      return a < b ? -1 : a > b ? 1 : 0;
    }
    return kind == Kind.UNSIGNED ? Long.compareUnsigned(left, right) : Long.compare(left, right);
  }

  /** Keeps one of so many equal parts of a range of numbers that goes up by one. */
  void takeShare(int share, int shares) {
    if (shares > 1) {
      long part = (end - next) / shares;
      next += part * share;
      end = share == shares - 1 ? end : next + part;
      more = next < end;
    }
  }
}
