/** How Oarlock's own bundles add a generation of program file. It may change in any release. */
@Export(attribute = "x-friends:=dev.oarlock.program.pir")
package dev.oarlock.program.spi;

import org.osgi.annotation.bundle.Export;
