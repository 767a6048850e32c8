/**
 * How an operator is differentiated. Only the train bundle uses it; it lies here so that an
 * operator bundle with a gradient rule resolves without that one.
 */
@Export
@Version("1.0.0")
package dev.oarlock.core.gradient;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
