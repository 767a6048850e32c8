package dev.oarlock.cli;

/** The command has failed, and has said why already. It ends with status 1. */
public final class ReportedFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
}
