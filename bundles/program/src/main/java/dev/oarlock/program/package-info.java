/**
 * Paddle's programs and weights, to read, edit and write. Start at {@link
 * dev.oarlock.program.Programs}.
 */
@Export
package dev.oarlock.program;

import org.osgi.annotation.bundle.Export;
