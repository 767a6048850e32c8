/** Image classification. */
@Export
@Version("1.0.0")
package dev.oarlock.vision;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
