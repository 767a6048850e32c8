/** How Oarlock's own bundles add a generation of program file. It may change in any release. */
@Export(attribute = "x-friends:=dev.oarlock.program.pir")
@Version("1.0.0")
package dev.oarlock.program.spi;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
