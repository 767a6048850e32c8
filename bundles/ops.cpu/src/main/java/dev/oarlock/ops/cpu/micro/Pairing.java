package dev.oarlock.ops.cpu.micro;

/**
 * Products with fewer multiplications, for processors whose adders idle while they multiply.
 *
 * <p>By Winograd's identity of 1968, {@code (x0 + w1) (x1 + w0)} is {@code x0 w0 + x1 w1} plus a
 * term of the pixel alone and a term of the weights alone, which are summed once and taken off. It
 * rounds about as well as the plain sum if pixel and weights are of one size, so both are scaled.
 *
 * @param pairs how many pairs of lanes, from the start of each block, are treated so
 * @param pixels the most pixels of a tile
 * @param blocks the most blocks of a tile
 */
public record Pairing(int pairs, int pixels, int blocks) {}
