/**
 * The flags that Oarlock's own commands share for reaching a master. It may change in any release.
 */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
package dev.oarlock.master.flags;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
