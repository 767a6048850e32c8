package dev.oarlock.master.recordio;

/** How the chunks of a file are compressed. */
public enum Compressor {
  NONE,
  SNAPPY,
  GZIP
}
