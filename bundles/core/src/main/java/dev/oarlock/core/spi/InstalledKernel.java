package dev.oarlock.core.spi;

/**
 * A kernel that some bundle offers.
 *
 * @param serves false if another one outranks it
 */
public record InstalledKernel(
    String operator, String device, int rank, String bundle, boolean serves) {}
