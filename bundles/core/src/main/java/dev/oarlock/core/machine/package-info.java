/** What the machine has, and what child processes are told of it. */
@Export
@Version("1.0.0")
package dev.oarlock.core.machine;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
