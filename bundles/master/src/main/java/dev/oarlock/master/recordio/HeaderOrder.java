package dev.oarlock.master.recordio;

/** Paddle has written the fields of a chunk's header in two orders, under the same magic number. */
public enum HeaderOrder {
  /** The Go library's, of 2017. */
  GO,
  /** Fluid's, of 2018. */
  CPP
}
