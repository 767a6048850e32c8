/**
 * What the built-in operators know of their nodes, for the kernels of other devices. It is for
 * Oarlock's own bundles, and may change in any release.
 */
@Export(attribute = "x-friends:=dev.oarlock.ops.gpu")
@Version("1.1.0")
package dev.oarlock.ops.cpu.shared;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
