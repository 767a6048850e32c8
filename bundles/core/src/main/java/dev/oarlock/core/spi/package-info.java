/** How bundles add file formats, devices and operators to the engine. */
@Export
package dev.oarlock.core.spi;

import org.osgi.annotation.bundle.Export;
