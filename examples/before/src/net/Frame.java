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
}
