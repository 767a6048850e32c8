/** What Oarlock's own picture tasks have in common. It may change in any release. */
@Export(attribute = "x-internal:=true")
@Version("1.1.0")
package dev.oarlock.vision.shared;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
