/** Files that several bundles read and write. */
@Export
package dev.oarlock.core.io;

import org.osgi.annotation.bundle.Export;
