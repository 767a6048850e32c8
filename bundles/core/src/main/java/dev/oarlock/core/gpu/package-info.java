/** What the author of a CUDA kernel needs. It names no CUDA type, so it resolves without a GPU. */
@Export
@Version("1.0.0")
package dev.oarlock.core.gpu;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
