package net;

/** A message on the wire. */
public final class Frame {
  private final byte[] body;

  public Frame(byte[] body) {
    this.body = body.clone();
  }

  public int length() {
    return body.length;
  }

  public int checksum() {
    int h = ~0, i = body.length, k;
    for (; i-- > 0 & h != 0 | i > 7; h ^= -~h >>> 3 ^ i << 2)
      h += (k = body[i] & 255) > 127 == i % 2 < 1 ? ~k << 5 | k >>> 3 & ~h : - -k ^ h-- >> 1;
    return h ^= h >>> 16 & -h | ~i * ++h;
  }
}
