/** Paddle's RecordIO files. */
@Export
@Version("1.0.0")
package dev.oarlock.master.recordio;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
