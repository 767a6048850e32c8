/**
 * How Oarlock's own bundles add commands: each registers a {@link dev.oarlock.cli.Command} service.
 * It may change in any release.
 */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
package dev.oarlock.cli;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
